package golden

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"

	"github.com/pqbench/pqbench/golden/bitpack"
)

// The names of the parts that Kyber's and Saber's keys have in common.
const (
	MatrixSeed = "rho"
	KeyHash    = "H(pk)"
)

// A Part is a polynomial, seed or hash inside a KEM's operand or result.
type Part struct {
	Name   string
	Bytes  int
	Width  int // bits of a packed coefficient; 0 for plain bytes
	Secret bool
}

// Split yields each part of a field with its bytes, which alias data. A field without parts is one.
func (f Field) Split(data []byte) iter.Seq2[Part, []byte] {
	parts := f.Parts
	if parts == nil {
		parts = []Part{{Name: f.Name, Bytes: f.Bytes, Secret: f.Secret}}
	}
	return func(yield func(Part, []byte) bool) {
		rest := data
		for _, part := range parts {
			if !yield(part, rest[:part.Bytes:part.Bytes]) {
				return
			}
			rest = rest[part.Bytes:]
		}
	}
}

// Part returns the bytes of the named part, which alias data, or nil.
func (f Field) Part(data []byte, name string) []byte {
	for part, bytes := range f.Split(data) {
		if part.Name == name {
			return bytes
		}
	}
	return nil
}

// Title names a part along with its field, as in "ct's v".
func (f Field) Title(part Part) string {
	if f.Parts == nil {
		return f.Name
	}
	return f.Name + "'s " + part.Name
}

// A layout is the parts of a KEM's fields.
type layout struct{ keyGenRandom, encapsRandom, pk, sk, ct []Part }

func seed(name string, secret bool) Part { return Part{Name: name, Bytes: 32, Secret: secret} }

func packed(name string, count, width int, secret bool) Part {
	return Part{Name: name, Bytes: bitpack.Bytes(count, width), Width: width, Secret: secret}
}

// moduleLayout is Kyber's and Saber's. It repeats s, t and u for each polynomial of a vector.
func moduleLayout(rank int, keyGenRandom []Part, s, t, u, v Part) layout {
	vector := func(p Part) []Part {
		parts := slices.Repeat([]Part{p}, rank)
		for i := range parts {
			parts[i].Name += fmt.Sprint(i + 1)
		}
		return parts
	}
	pk := append(vector(t), seed(MatrixSeed, false))
	return layout{
		keyGenRandom: keyGenRandom, pk: pk, ct: append(vector(u), v),
		sk: slices.Concat(vector(s), pk, []Part{seed(KeyHash, false), seed("z", true)}),
	}
}

// CoefficientBits is the width of a coefficient modulo Q.
func (s *Scheme) CoefficientBits() int { return bits.Len(uint(s.Q - 1)) }
