package vectors

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/pqbench/pqbench/golden"
)

func repeated(value byte, length int) []byte { return bytes.Repeat([]byte{value}, length) }

func kemCorners(s *golden.Scheme, op *golden.Op) []Vector {
	e := randomExchange(s, 0, -1)
	corners := plainCorners(e, op)
	if s.Family == golden.Kyber {
		corners = slices.Concat(corners, unreducedKeys(e, op), unluckySeeds(e, op))
	}
	return corners
}

// plainCorners are those that every family has.
func plainCorners(e exchange, op *golden.Op) (corners []Vector) {
	add := func(label string, operands ...[]byte) { corners = append(corners, Make(label, op, operands)) }
	pk, sk, random, ct := e.pk, e.sk, e.random, e.ct
	switch op.Name {
	case golden.KeyGen:
		extremes := []byte{0x00, 0xff}
		if e.scheme.Family == golden.NTRU {
			extremes = []byte{0x01, 0xfe} // a multiple of 3 would give f = 0, which is no key
		}
		for _, value := range extremes {
			add(fmt.Sprintf("random bytes all %02x", value), repeated(value, len(e.seed)))
		}
		if e.scheme.NTRUParams.HRSS {
			seed := make([]byte, len(e.seed))
			copy(op.Operands[0].Part(seed, "f"), []byte{1, 1, 2})
			copy(op.Operands[0].Part(seed, "g"), []byte{1, 2})
			add("f has a correlation of 0, and g of -1", seed)
		}
	case golden.Encaps:
		add("random bytes all 00", pk, repeated(0x00, len(random)))
		add("random bytes all ff", pk, repeated(0xff, len(random)))
		add("pk all 00", repeated(0x00, len(pk)), random)
		add("pk all ff", repeated(0xff, len(pk)), random)
	case golden.Decaps:
		add("valid ct", sk, ct)
		add("first bit of ct flipped", sk, flipped(ct, 0))
		add("last bit of ct flipped", sk, flipped(ct, 8*len(ct)-1))
		add("ct all 00", sk, repeated(0x00, len(ct)))
		add("ct all ff", sk, repeated(0xff, len(ct)))
		add("ct ends in 40 zero bytes", sk, slices.Concat(ct[:len(ct)-40], make([]byte, 40)))
		if e.scheme.Family == golden.NTRU {
			break
		}
		hash := len(sk) - 2*golden.SharedSecretBytes
		add("hash in sk altered", flipped(sk, 8*hash), ct)
		add("pk in sk altered", flipped(sk, 8*hash-1), ct)
		// A comparison of strings would stop at the zero byte.
		ct = startingWithZero(e)
		add("valid ct that starts with a zero byte", sk, ct)
		add("ct altered behind a zero byte", sk, flipped(ct, 8*len(ct)-8))
	}
	return corners
}

// startingWithZero searches for a valid ciphertext whose first byte is zero.
func startingWithZero(e exchange) []byte {
	for try := uint32(0); e.ct[0] != 0; try++ {
		e = e.encapsulated(numbered(e.random, try))
	}
	return e.ct
}

// numbered gives the bytes of one try of a search.
func numbered(data []byte, try uint32) []byte {
	return append(binary.LittleEndian.AppendUint32(nil, try), data[4:]...)
}
