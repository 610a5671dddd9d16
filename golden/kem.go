package golden

import (
	"errors"
	"fmt"

	"github.com/pqbench/pqbench/golden/kyber"
	"github.com/pqbench/pqbench/golden/ntru"
	"github.com/pqbench/pqbench/golden/phase"
	"github.com/pqbench/pqbench/golden/saber"
)

// SharedSecretBytes is the length of every scheme's shared secret.
const SharedSecretBytes = 32

// An Engine runs an operation somewhere: in software, on a core, or split between the two.
// Like Op.Eval, it wraps ErrRefused for a refused input.
type Engine func(op *Op, operands [][]byte) ([][]byte, error)

// Software is the Engine of the golden model itself.
func Software(op *Op, operands [][]byte) ([][]byte, error) { return op.Eval(operands) }

// Rings holds the arithmetic for each family's KEM. Where one is nil, software does it.
type Rings struct {
	Kyber kyber.Ring
	Saber saber.Ring
	NTRU  ntru.Ring
}

// kem is what the families' KEMs have in common.
type kem interface {
	PublicKeyBytes() int
	SecretKeyBytes() int
	CiphertextBytes() int
	PublicKey(sk []byte) []byte
	KeyGen(random []byte) (pk, sk []byte, err error)
	Encaps(pk, random []byte) (ct, ss []byte, err error)
	Decaps(sk, ct []byte) (ss []byte, err error)
}

// KEMOps returns the scheme's key generation, encapsulation and decapsulation.
func (s *Scheme) KEMOps() (keyGen, encaps, decaps *Op) {
	ops := s.Ops[len(s.Ops)-3:]
	return ops[0], ops[1], ops[2]
}

// Engine returns the scheme's KEM over the given ring. A clock, if any, is told of each phase.
func (s *Scheme) Engine(rings Rings, clock *phase.Clock) Engine {
	k := s.newKEM(rings, clock)
	return func(op *Op, in [][]byte) (out [][]byte, err error) {
		if err := op.CheckLengths(in); err != nil {
			return nil, err
		}
		out = make([][]byte, len(op.Results))
		switch op.Name {
		case KeyGen:
			out[0], out[1], err = k.KeyGen(in[0])
		case Encaps:
			out[0], out[1], err = k.Encaps(in[0], in[1])
		case Decaps:
			out[0], err = k.Decaps(in[0], in[1])
		default:
			err = fmt.Errorf("%s is not an operation of a KEM", op.Name)
		}
		if errors.Is(err, kyber.ErrKey) {
			return nil, fmt.Errorf("%w: %w", ErrRefused, err)
		} else if err != nil {
			return nil, err
		}
		return out, nil
	}
}

// withKEM completes a scheme with its sizes and its last three operations.
func (s *Scheme) withKEM(parts layout, encapsRandom int, newKEM func(Rings, *phase.Clock) kem) *Scheme {
	s.newKEM = newKEM
	sizes, software := newKEM(Rings{}, nil), s.Engine(Rings{}, nil)
	s.PublicKeyBytes, s.SecretKeyBytes = sizes.PublicKeyBytes(), sizes.SecretKeyBytes()
	s.CiphertextBytes = sizes.CiphertextBytes()
	var (
		seed   = Field{Name: "random", Secret: true, Parts: parts.keyGenRandom}
		random = Field{Name: "random", Bytes: encapsRandom, Secret: true, Parts: parts.encapsRandom}
		pk     = Field{Name: "pk", Bytes: s.PublicKeyBytes, Parts: parts.pk}
		sk     = Field{Name: "sk", Bytes: s.SecretKeyBytes, Secret: true, Parts: parts.sk}
		ct     = Field{Name: "ct", Bytes: s.CiphertextBytes, Parts: parts.ct}
		ss     = Field{Name: "ss", Bytes: SharedSecretBytes, Secret: true}
	)
	for _, bytes := range s.KeyGenDraws {
		seed.Bytes += bytes
	}
	for _, op := range []*Op{
		newOp(KeyGen, []Field{seed}, []Field{pk, sk}),
		newOp(Encaps, []Field{pk, random}, []Field{ct, ss}),
		newOp(Decaps, []Field{sk, ct}, []Field{ss}),
	} {
		op.Eval = func(in [][]byte) ([][]byte, error) { return software(op, in) }
		s.Ops = append(s.Ops, op)
	}
	return s
}

// PublicKey returns the public key that belongs to a secret key of the right length.
func (s *Scheme) PublicKey(sk []byte) []byte { return s.newKEM(Rings{}, nil).PublicKey(sk) }
