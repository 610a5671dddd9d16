package golden

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

// The names of the operations.
const (
	Mul     = "mul"
	Dot     = "dot"
	NTT     = "ntt"
	INTT    = "intt"
	BaseMul = "basemul"
	MulQ    = "mulq"
	MatVec  = "matvec"
	Inv3    = "inv3"
	InvQ    = "invq"
	RowVec  = "rowvec"
	KeyGen  = "keygen"
	Encaps  = "encaps"
	Decaps  = "decaps"
)

const firstKEMCode = 16

// An operation's code is its index here.
var opNames = []string{
	1: Mul, Dot, NTT, INTT, BaseMul, MulQ, MatVec, Inv3, InvQ, RowVec,
	firstKEMCode: KeyGen, Encaps, Decaps,
}

// ErrRefused marks an input that a core must answer with status 1.
var ErrRefused = errors.New("input refused")

// An Op is one operation of one scheme.
type Op struct {
	Name              string
	Code              uint8
	Operands, Results []Field
	// Eval is the golden function. It leaves its operands alone and is safe for concurrent use.
	Eval func(operands [][]byte) ([][]byte, error)
}

// A Field is one operand or result.
type Field struct {
	Name    string
	Bytes   int
	Secret  bool
	Poly    bool   // N coefficients of 16 bits
	Small   int    // coefficients lie in ±Small; 0 means all of [0, q)
	NTT     bool   // in the NTT domain
	Reduced bool   // reduced by NTRU's Φ, so its last coefficient is zero
	Parts   []Part // of a KEM's field that has several
}

// OpNames lists the operations of all schemes, by code.
func OpNames() []string {
	return slices.DeleteFunc(slices.Clone(opNames), func(name string) bool { return name == "" })
}

// IsKEM tells a whole key generation, encapsulation or decapsulation from ring arithmetic.
func (op *Op) IsKEM() bool { return op.Code >= firstKEMCode }

// CheckLengths refuses operands of the wrong number or length.
func (op *Op) CheckLengths(operands [][]byte) error {
	if len(operands) != len(op.Operands) {
		return fmt.Errorf("%w: %s takes %d operands, not %d", ErrRefused, op.Name, len(op.Operands), len(operands))
	}
	for i, field := range op.Operands {
		if len(operands[i]) != field.Bytes {
			return fmt.Errorf("%w: %s has %d bytes, not %d", ErrRefused, field.Name, len(operands[i]), field.Bytes)
		}
	}
	return nil
}

// Lengths lists the fields' lengths in bytes.
func Lengths(fields []Field) []int {
	lengths := make([]int, len(fields))
	for i, field := range fields {
		lengths[i] = field.Bytes
	}
	return lengths
}

func newOp(name string, operands, results []Field) *Op {
	return &Op{Name: name, Code: uint8(slices.Index(opNames, name)), Operands: operands, Results: results}
}

func ringOp(name string, operands, results []Field, eval func([][]byte) [][]byte) *Op {
	op := newOp(name, operands, results)
	op.Eval = func(operands [][]byte) ([][]byte, error) {
		if err := op.CheckLengths(operands); err != nil {
			return nil, err
		}
		return eval(operands), nil
	}
	return op
}

func (f Field) named(name string, indices ...int) Field {
	f.Name = name
	for _, i := range indices {
		f.Name += fmt.Sprint(i + 1)
	}
	return f
}

func (f Field) vector(name string, k int) []Field {
	fields := make([]Field, k)
	for i := range fields {
		fields[i] = f.named(name, i)
	}
	return fields
}

func (f Field) matrix(name string, k int) (fields []Field) {
	for i := range k {
		fields = append(fields, f.vector(f.named(name, i).Name, k)...)
	}
	return fields
}

// pairs lists a1, b1, a2, b2 and so on.
func pairs(a, b Field, k int) (fields []Field) {
	for i := range k {
		fields = append(fields, a.named("a", i), b.named("b", i))
	}
	return fields
}

// unzip undoes the order of pairs.
func unzip[T any](zipped []T) (a, b []T) {
	for pair := range slices.Chunk(zipped, 2) {
		a, b = append(a, pair[0]), append(b, pair[1])
	}
	return a, b
}

// Encode lays out coefficients as the core contract does: 16 bits each, little-endian.
func Encode(coefficients []uint16) []byte { return AppendEncoded(nil, coefficients) }

// AppendEncoded is Encode onto the end of data.
func AppendEncoded(data []byte, c []uint16) []byte {
	start := len(data)
	data = slices.Grow(data, 2*len(c))[:start+2*len(c)]
	rest := data[start:]
	for ; len(c) >= 4 && len(rest) >= 8; rest, c = rest[8:], c[4:] {
		binary.LittleEndian.PutUint64(rest, uint64(c[0])|uint64(c[1])<<16|uint64(c[2])<<32|uint64(c[3])<<48)
	}
	for i := range c {
		binary.LittleEndian.PutUint16(rest[2*i:], c[i])
	}
	return data
}

// Decode undoes Encode.
func Decode(data []byte) []uint16 {
	coefficients := make([]uint16, len(data)/2)
	decodeInto(coefficients, data)
	return coefficients
}

func decodeInto(c []uint16, data []byte) {
	for ; len(c) >= 4 && len(data) >= 8; data, c = data[8:], c[4:] {
		four := binary.LittleEndian.Uint64(data)
		c[0], c[1], c[2], c[3] = uint16(four), uint16(four>>16), uint16(four>>32), uint16(four>>48)
	}
	for i := range c {
		c[i] = binary.LittleEndian.Uint16(data[2*i:])
	}
}

// EncodeVector encodes each polynomial of Kyber's or Saber's ring as one field.
func EncodeVector[P ~[256]uint16](vector ...P) [][]byte {
	fields := make([][]byte, len(vector))
	for i := range vector {
		fields[i] = Encode(vector[i][:])
	}
	return fields
}

// DecodeVector undoes EncodeVector.
func DecodeVector[P ~[256]uint16](fields [][]byte) []P {
	vector := make([]P, len(fields))
	for i, field := range fields {
		decodeInto(vector[i][:], field)
	}
	return vector
}
