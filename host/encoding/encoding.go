// Package encoding converts between the contract's form of a polynomial and the form that a core
// declares for itself: scaled by a constant, signed, unreduced or in bit-reversed order.
package encoding

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"slices"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/vectors"
)

// An Encoding is how a core takes and gives the polynomials of one operation.
// The zero value converts nothing.
type Encoding struct {
	Input  Form `json:"input,omitzero"`
	Output Form `json:"output,omitzero"`
}

// A Form says how a core holds a polynomial. Where the contract has x, the core has
// x · Factor / Divisor mod q; zero stands for 1 in both.
type Form struct {
	Factor    int   `json:"factor,omitzero"`
	Divisor   int   `json:"divisor,omitzero"`
	Signed    bool  `json:"signed,omitzero"`    // two's complement: centred going in, in (−q, q) coming out
	Unreduced bool  `json:"unreduced,omitzero"` // any 16-bit value of the right residue may come out
	Order     Order `json:"order,omitzero"`
}

// An Order is a permutation of the coefficients. Each is its own inverse.
type Order string

// The orders.
const (
	Natural          Order = ""
	BitReversed      Order = "bit-reversed"
	BitReversedPairs Order = "bit-reversed-pairs" // pairs stay together, as in Kyber's NTT
)

// Place tells where coefficient i of n lies. Except in natural order, n is a power of two.
func (o Order) Place(i, n int) int {
	switch o {
	case BitReversed:
		return int(bits.Reverse32(uint32(i)) >> (33 - bits.Len(uint(n))))
	case BitReversedPairs:
		return 2*BitReversed.Place(i/2, n/2) + i%2
	default:
		return i
	}
}

// Check tells whether the encoding can serve an operation. Apply and Decode need one that can.
func (e Encoding) Check(s *golden.Scheme, op *golden.Op) error {
	if e != (Encoding{}) && !slices.ContainsFunc(op.Results, func(f golden.Field) bool { return f.Poly }) {
		return fmt.Errorf("%s works on bytes, and only polynomials can be converted", op.Name)
	}
	if e.Input.Unreduced {
		return errors.New("only an output can be unreduced: the host sends reduced operands")
	}
	for _, form := range []Form{e.Input, e.Output} {
		for _, constant := range []int{form.Factor, form.Divisor} {
			if inverse(orOne(constant), s.Q) == 0 {
				return fmt.Errorf("%d has no inverse modulo %d, the q of %s", constant, s.Q, s.Name)
			}
		}
		if form.Order != Natural && bits.OnesCount(uint(s.N)) != 1 {
			return fmt.Errorf("the %d coefficients of %s have no %s order", s.N, s.Name, form.Order)
		}
	}
	return nil
}

// Apply gives the vector with its operands as the core takes them. Want keeps the contract's form.
func (e Encoding) Apply(s *golden.Scheme, v vectors.Vector) vectors.Vector {
	v.Operands = convert(s, e.Input, v.Op.Operands, v.Operands, Form.encode)
	return v
}

// Decode gives the core's results in the contract's form. A coefficient outside the declared
// range stays at q or above, so that it cannot pass for a right one.
func (e Encoding) Decode(s *golden.Scheme, op *golden.Op, results [][]byte) [][]byte {
	return convert(s, e.Output, op.Results, results, Form.decode)
}

// Results is the inverse of Decode: the results as a core of this encoding may give them.
func (e Encoding) Results(s *golden.Scheme, op *golden.Op, results [][]byte) [][]byte {
	return convert(s, e.Output, op.Results, results, Form.encode)
}

func convert(
	s *golden.Scheme, form Form, fields []golden.Field, values [][]byte, poly func(Form, []byte, int) []byte,
) [][]byte {
	if form == (Form{}) {
		return values
	}
	converted := slices.Clone(values)
	for i, value := range values {
		if fields[i].Poly && len(value) == fields[i].Bytes {
			converted[i] = poly(form, value, s.Q)
		}
	}
	return converted
}

func (f Form) encode(poly []byte, q int) []byte {
	n, scale := len(poly)/2, f.Scale(q)
	encoded := make([]byte, len(poly))
	for i := range n {
		value := int(binary.LittleEndian.Uint16(poly[2*i:])) * scale % q
		if f.Signed && 2*value >= q {
			value -= q
		}
		binary.LittleEndian.PutUint16(encoded[2*f.Order.Place(i, n):], uint16(value))
	}
	return encoded
}

func (f Form) decode(poly []byte, q int) []byte {
	n, scale := len(poly)/2, inverse(f.Scale(q), q)
	decoded := make([]byte, len(poly))
	for i := range n {
		raw := binary.LittleEndian.Uint16(poly[2*f.Order.Place(i, n):])
		value := int(raw)
		if f.Signed {
			value = int(int16(raw))
		}
		if f.Unreduced || -q < value && value < q {
			raw = uint16(residue(value*scale, q))
		}
		binary.LittleEndian.PutUint16(decoded[2*i:], raw)
	}
	return decoded
}

// Scale is Factor / Divisor in [0, q).
func (f Form) Scale(q int) int {
	return residue(orOne(f.Factor), q) * inverse(orOne(f.Divisor), q) % q
}

func orOne(constant int) int {
	if constant == 0 {
		return 1
	}
	return constant
}

func residue(x, q int) int { return (x%q + q) % q }

// inverse is 1/x mod q, or 0 if there is none.
func inverse(x, q int) int {
	result := new(big.Int)
	result.ModInverse(big.NewInt(int64(residue(x, q))), big.NewInt(int64(q)))
	return int(result.Int64())
}
