// Package vectors makes stimulus for cores, each vector with the golden model's answer, and reads
// and writes known-answer files.
package vectors

import (
	"encoding/binary"
	"fmt"
	"hash/crc64"
	"math/bits"
	"math/rand/v2"
	"strconv"

	"github.com/pqbench/pqbench/golden"
)

// A Vector is one request and the right response to it.
type Vector struct {
	Label          string
	Op             *golden.Op
	Operands, Want [][]byte
	Refused        bool // the right response is status 1, and Want is empty
	ExtraBeats     int  // a malformed request has this many beats too many, or too few if negative
}

// Make asks the golden model for the answer to operands.
func Make(label string, op *golden.Op, operands [][]byte) Vector {
	want, err := op.Eval(operands)
	return Vector{Label: label, Op: op, Operands: operands, Want: want, Refused: err != nil}
}

// WithExtraBeats is the vector's request at a wrong length, which a KEM core must refuse.
func (v Vector) WithExtraBeats(beats int) Vector {
	label := fmt.Sprintf("a request with %+d beats", beats)
	return Vector{Label: label, Op: v.Op, Operands: v.Operands, Refused: true, ExtraBeats: beats}
}

// Random returns vector number index of a seed's sequence. Each is independent of the others.
func Random(s *golden.Scheme, op *golden.Op, seed uint64, index int) Vector {
	return Make("random "+strconv.Itoa(index), op, RandomOperands(s, op, seed, index))
}

// RandomOperands returns the operands of Random without working out the answer.
func RandomOperands(s *golden.Scheme, op *golden.Op, seed uint64, index int) [][]byte {
	source := newSource(s, op, seed, index)
	if op.IsKEM() {
		return randomKEMOperands(s, op, source, index)
	}
	operands := make([][]byte, len(op.Operands))
	for i, field := range op.Operands {
		operands[i] = randomPoly(s, field, source)
	}
	return operands
}

var crcTable = crc64.MakeTable(crc64.ECMA)

func newSource(s *golden.Scheme, op *golden.Op, seed uint64, index int) *rand.ChaCha8 {
	var key [32]byte
	for i, word := range []uint64{seed, uint64(index), uint64(op.Code), crc64.Checksum([]byte(s.Name), crcTable)} {
		binary.LittleEndian.PutUint64(key[8*i:], word)
	}
	return rand.NewChaCha8(key)
}

// randomPoly draws coefficients from all of the field's range.
func randomPoly(s *golden.Scheme, field golden.Field, source *rand.ChaCha8) []byte {
	values := uint64(s.Q)
	if field.Small > 0 {
		values = uint64(2*field.Small + 1)
	}
	data := make([]byte, field.Bytes)
	var fraction, digit uint64
	for i := range s.N {
		// Four digits use up at most 52 of the 64 bits, which leaves them close to uniform.
		if i%4 == 0 {
			fraction = source.Uint64()
		}
		digit, fraction = bits.Mul64(fraction, values)
		c := int(digit) - field.Small
		binary.LittleEndian.PutUint16(data[2*i:], uint16(c+s.Q&(c>>31)))
	}
	return fit(field, data)
}

// fit clears the last coefficient where the field has none.
func fit(field golden.Field, data []byte) []byte {
	if field.Reduced {
		clear(data[len(data)-2:])
	}
	return data
}
