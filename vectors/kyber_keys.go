package vectors

import (
	"crypto/sha3"
	"fmt"
	"slices"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/golden/bitpack"
	"github.com/pqbench/pqbench/golden/kyber"
)

const (
	keyBits      = 12
	greatestCode = 1<<keyBits - 1
)

// edited changes the first count 12-bit values of a key.
func edited(key []byte, count int, edit func(values []uint16)) []byte {
	values := make([]uint16, count)
	rest := bitpack.Unpack(values, key, keyBits)
	edit(values)
	return append(bitpack.Append(nil, values, keyBits), rest...)
}

func withCoefficient(key []byte, i int, value uint16) []byte {
	return edited(key, (i/4+1)*4, func(values []uint16) { values[i] = value })
}

// unreduce adds q to every value that has room for it.
func unreduce(values []uint16) {
	for i, value := range values {
		if value+kyber.Q <= greatestCode {
			values[i] += kyber.Q
		}
	}
}

// withPK puts another pk into the exchange: into sk with its hash, and under ct.
func (e exchange) withPK(pk []byte) exchange {
	e.pk, e.sk = pk, slices.Clone(e.sk)
	hash := sha3.Sum256(pk)
	copy(e.sk[len(e.sk)-len(pk)-2*len(hash):], slices.Concat(pk, hash[:]))
	// Round 3 takes a key that ML-KEM's encapsulation refuses, and its ciphertexts are valid in both.
	round3 := kyber.KEM{Params: e.scheme.KyberParams, Ring: kyber.Software{}}
	round3.Round3 = true
	e.ct, _, _ = round3.Encaps(pk, e.random)
	return e
}

// unreducedKeys have 12-bit values of q or more, which only ML-KEM's encapsulation refuses.
func unreducedKeys(e exchange, op *golden.Op) []Vector {
	count := e.scheme.Rank * kyber.N
	unreduced := e.withPK(edited(e.pk, count, unreduce))
	switch op.Name {
	case golden.Encaps:
		return []Vector{
			e.withPK(withCoefficient(e.pk, 0, kyber.Q-1)).vector("pk starts with q-1", op),
			e.withPK(withCoefficient(e.pk, 0, kyber.Q)).vector("pk starts with q", op),
			e.withPK(withCoefficient(e.pk, count-1, kyber.Q)).vector("pk ends with q", op),
			unreduced.vector("unreduced pk", op),
		}
	case golden.Decaps:
		return []Vector{
			unreduced.vector("valid ct, unreduced pk in sk", op),
			Make("valid ct, unreduced secret", op, [][]byte{edited(e.sk, count, unreduce), e.ct}),
			Make("secret ends with 4095", op, [][]byte{withCoefficient(e.sk, count-1, greatestCode), e.ct}),
		}
	}
	return nil
}

// RefusedKeys returns keys that fail the checks of FIPS 203 in one place each. It is empty for
// other schemes and for key generation.
func RefusedKeys(s *golden.Scheme, op *golden.Op) (refused []Vector) {
	if s.Family != golden.Kyber || s.KyberParams.Round3 {
		return nil
	}
	e := randomExchange(s, 0, -1)
	switch op.Name {
	case golden.Encaps:
		var places []int
		for poly := range s.Rank {
			places = append(places, poly*kyber.N, (poly+1)*kyber.N-1)
		}
		for lane := range 16 { // sixteen values fill whole beats of 64 bits, and some straddle two
			places = append(places, 16*s.Rank*lane+lane)
		}
		// Each value is above q-1 by another bit.
		values := []uint16{kyber.Q, greatestCode, 0xd02, 0xd04, 0xd08, 0xd10, 0xd20, 0xd40, 0xd80, 0xe00}
		for i, place := range places {
			value := values[i%len(values)]
			label := fmt.Sprintf("coefficient %d of pk's t%d is %d", place%kyber.N, place/kyber.N+1, value)
			refused = append(refused, Make(label, op, [][]byte{withCoefficient(e.pk, place, value), e.random}))
		}
	case golden.Decaps:
		field, at := op.Operands[0], 0
		for part := range field.Split(e.sk) {
			bits := []int{0, 8*part.Bytes - 1}
			if part.Name == golden.KeyHash {
				bits = append(bits, 100, 150) // one in each lane of the digest
			}
			for _, bit := range bits {
				if !part.Secret {
					label := fmt.Sprintf("bit %d of %s flipped", bit, field.Title(part))
					refused = append(refused, Make(label, op, [][]byte{flipped(e.sk, 8*at+bit), e.ct}))
				}
			}
			at += part.Bytes
		}
	}
	return refused
}
