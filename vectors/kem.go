package vectors

import (
	"math/rand/v2"
	"slices"

	"github.com/pqbench/pqbench/golden"
)

// altered says which random ciphertexts have a bit flipped, so that both outcomes of decapsulation
// are tried: one in four, and every second of the negative numbers, which short trials draw from.
func altered(index int) bool { return index%4 == 3 || index%2 == -1 }

func randomBytes(field golden.Field, source *rand.ChaCha8) []byte {
	data := make([]byte, field.Bytes)
	_, _ = source.Read(data)
	return data
}

// randomKEMOperands gives valid keys, and ciphertexts made for them.
func randomKEMOperands(s *golden.Scheme, op *golden.Op, source *rand.ChaCha8, index int) [][]byte {
	keyGen, encaps, _ := s.KEMOps()
	seed := randomBytes(keyGen.Operands[0], source)
	if op == keyGen {
		return [][]byte{seed}
	}
	e := newExchange(s, seed, randomBytes(encaps.Operands[1], source))
	if altered(index) {
		e.ct = flipped(e.ct, rand.New(source).IntN(8*len(e.ct)))
	}
	return e.operands(op)
}

// An exchange is the operands of a KEM's three operations.
type exchange struct {
	scheme                   *golden.Scheme
	seed, pk, sk, random, ct []byte
}

func newExchange(s *golden.Scheme, seed, random []byte) exchange {
	keyGen, _, _ := s.KEMOps()
	keys := Make("", keyGen, [][]byte{seed}).Want
	return exchange{scheme: s, seed: seed, pk: keys[0], sk: keys[1]}.encapsulated(random)
}

// randomExchange is number index of a seed's sequence.
func randomExchange(s *golden.Scheme, seed uint64, index int) exchange {
	keyGen, encaps, _ := s.KEMOps()
	source := newSource(s, keyGen, seed, index)
	return newExchange(s, randomBytes(keyGen.Operands[0], source), randomBytes(encaps.Operands[1], source))
}

// encapsulated is the same keys with the ciphertext of other random bytes.
func (e exchange) encapsulated(random []byte) exchange {
	_, encaps, _ := e.scheme.KEMOps()
	e.random, e.ct = random, Make("", encaps, [][]byte{e.pk, random}).Want[0]
	return e
}

func (e exchange) operands(op *golden.Op) [][]byte {
	switch op.Name {
	case golden.KeyGen:
		return [][]byte{e.seed}
	case golden.Encaps:
		return [][]byte{e.pk, e.random}
	}
	return [][]byte{e.sk, e.ct}
}

func (e exchange) vector(label string, op *golden.Op) Vector { return Make(label, op, e.operands(op)) }

// decaps is the decapsulation of another ciphertext under the exchange's key.
func (e exchange) decaps(label string, ct []byte) Vector {
	_, _, decaps := e.scheme.KEMOps()
	return Make(label, decaps, [][]byte{e.sk, ct})
}

func flipped(data []byte, bit int) []byte {
	data = slices.Clone(data)
	data[bit/8] ^= 1 << (bit % 8)
	return data
}
