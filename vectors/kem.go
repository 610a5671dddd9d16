package vectors

import (
	"bytes"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/golden/bitpack"
)

// One random ciphertext in this many is altered, so that both outcomes of decapsulation are tried.
const alterEvery = 4

func randomBytes(field golden.Field, source *rand.ChaCha8) []byte {
	data := make([]byte, field.Bytes)
	_, _ = source.Read(data)
	return data
}

// randomKEMOperands gives valid keys, and ciphertexts made for them.
func randomKEMOperands(s *golden.Scheme, op *golden.Op, source *rand.ChaCha8, index int) [][]byte {
	keyGen, encaps, _ := s.KEMOps()
	operands := [][]byte{randomBytes(keyGen.Operands[0], source)}
	if op == keyGen {
		return operands
	}
	keys := Make("", keyGen, operands).Want
	operands = [][]byte{keys[0], randomBytes(encaps.Operands[1], source)}
	if op == encaps {
		return operands
	}
	ct := Make("", encaps, operands).Want[0]
	if index%alterEvery == alterEvery-1 {
		ct = flipped(ct, rand.New(source).IntN(8*len(ct)))
	}
	return [][]byte{keys[1], ct}
}

func flipped(data []byte, bit int) []byte {
	data = slices.Clone(data)
	data[bit/8] ^= 1 << (bit % 8)
	return data
}

// withCoefficient sets one of the 12-bit values at the start of a Kyber key.
func withCoefficient(key []byte, i int, value uint16) []byte {
	values := make([]uint16, (i/4+1)*4)
	rest := bitpack.Unpack(values, key, 12)
	values[i] = value
	return append(bitpack.Append(nil, values, 12), rest...)
}

// plusThreeH turns an NTRU ciphertext r·h + m into that of r + 3, which is no longer ternary.
func plusThreeH(s *golden.Scheme, ct, pk []byte) []byte {
	width, c, h := bits.Len(uint(s.Q-1)), make([]uint16, s.N-1), make([]uint16, s.N-1)
	bitpack.Unpack(c, ct, width)
	bitpack.Unpack(h, pk, width)
	for i := range c {
		c[i] += 3 * h[i]
	}
	return bitpack.Append(nil, c, width)
}

func kemCorners(s *golden.Scheme, op *golden.Op) (corners []Vector) {
	add := func(label string, operands ...[]byte) { corners = append(corners, Make(label, op, operands)) }
	all := func(value byte, length int) []byte { return bytes.Repeat([]byte{value}, length) }
	keyGen, encaps, decaps := s.KEMOps()
	keys := Random(s, keyGen, 0, -1).Want
	pk, sk, random := keys[0], keys[1], RandomOperands(s, encaps, 0, -1)[1]
	ct := Make("", encaps, [][]byte{pk, random}).Want[0]
	lastCoefficient := s.Rank*s.N - 1

	switch op {
	case keyGen:
		extremes := []byte{0x00, 0xff}
		if s.Family == golden.NTRU {
			extremes = []byte{0x01, 0xfe} // a multiple of 3 would give f = 0, which is no key
		}
		for _, value := range extremes {
			add(fmt.Sprintf("random bytes all %02x", value), all(value, op.Operands[0].Bytes))
		}
	case encaps:
		add("random bytes all 00", pk, all(0x00, len(random)))
		add("random bytes all ff", pk, all(0xff, len(random)))
		add("pk all 00", all(0x00, len(pk)), random)
		add("pk all ff", all(0xff, len(pk)), random)
		if s.Family == golden.Kyber {
			add("pk starts with q-1", withCoefficient(pk, 0, uint16(s.Q-1)), random)
			add("pk starts with q", withCoefficient(pk, 0, uint16(s.Q)), random)
			add("pk ends with q", withCoefficient(pk, lastCoefficient, uint16(s.Q)), random)
		}
	case decaps:
		add("valid ct", sk, ct)
		add("first bit of ct flipped", sk, flipped(ct, 0))
		add("middle bit of ct flipped", sk, flipped(ct, 4*len(ct)))
		add("last byte of ct altered", sk, flipped(ct, 8*len(ct)-4))
		add("last bit of ct flipped", sk, flipped(ct, 8*len(ct)-1))
		add("ct all 00", sk, all(0x00, len(ct)))
		add("ct all ff", sk, all(0xff, len(ct)))
		if s.Family == golden.NTRU {
			add("r is not ternary", sk, plusThreeH(s, ct, pk))
			add("m has no weight", sk, pk)
			break
		}
		hash := len(sk) - 2*golden.SharedSecretBytes
		add("hash in sk altered", flipped(sk, 8*hash), ct)
		add("pk in sk altered", flipped(sk, 8*hash-1), ct)
		if s.Family == golden.Kyber {
			add("secret ends with 4095", withCoefficient(sk, lastCoefficient, 4095), ct)
		}
	}
	return corners
}
