// Package pqkem offers each of pqbench's schemes as a circl kem.Scheme, in software or on a core.
//
// It is for measuring, and must not guard real secrets: the software is not constant-time, wipes
// nothing and is unaudited, and a core is sent the secret key in the clear.
package pqkem

import (
	"bytes"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"

	"github.com/cloudflare/circl/kem"

	"github.com/pqbench/pqbench/golden"
)

// Scheme is a kem.Scheme, and is safe for concurrent use. Its keys serve the same scheme wherever
// that runs. An ML-KEM key is checked when it is used, not when it is unmarshalled.
type Scheme struct {
	scheme                 *golden.Scheme
	keyGen, encaps, decaps *golden.Op
	engine                 golden.Engine
	close                  func() error
}

var _ kem.Scheme = (*Scheme)(nil)

// Software returns the golden model of a scheme.
func Software(scheme *golden.Scheme) *Scheme {
	s := &Scheme{scheme: scheme, engine: golden.Software, close: func() error { return nil }}
	s.keyGen, s.encaps, s.decaps = scheme.KEMOps()
	return s
}

// Close releases the device, if there is one.
func (s *Scheme) Close() error { return s.close() }

// Name implements kem.Scheme.
func (s *Scheme) Name() string { return s.scheme.Name }

// PublicKeySize implements kem.Scheme.
func (s *Scheme) PublicKeySize() int { return s.scheme.PublicKeyBytes }

// PrivateKeySize implements kem.Scheme.
func (s *Scheme) PrivateKeySize() int { return s.scheme.SecretKeyBytes }

// CiphertextSize implements kem.Scheme.
func (s *Scheme) CiphertextSize() int { return s.scheme.CiphertextBytes }

// SharedKeySize implements kem.Scheme.
func (s *Scheme) SharedKeySize() int { return golden.SharedSecretBytes }

// SeedSize implements kem.Scheme. A seed is all the random bytes of key generation.
func (s *Scheme) SeedSize() int { return s.keyGen.Operands[0].Bytes }

// EncapsulationSeedSize implements kem.Scheme.
func (s *Scheme) EncapsulationSeedSize() int { return s.encaps.Operands[1].Bytes }

func randomSeed(size int) []byte {
	seed := make([]byte, size)
	rand.Read(seed)
	return seed
}

// GenerateKeyPair implements kem.Scheme.
func (s *Scheme) GenerateKeyPair() (kem.PublicKey, kem.PrivateKey, error) {
	return s.DeriveKeys(randomSeed(s.SeedSize()))
}

// DeriveKeyPair implements kem.Scheme, which leaves it no error to return: it panics on a seed of
// the wrong size, or if the device fails.
func (s *Scheme) DeriveKeyPair(seed []byte) (kem.PublicKey, kem.PrivateKey) {
	pk, sk, err := s.DeriveKeys(seed)
	if err != nil {
		panic(err)
	}
	return pk, sk
}

// DeriveKeys is DeriveKeyPair with an error in place of the panic.
func (s *Scheme) DeriveKeys(seed []byte) (kem.PublicKey, kem.PrivateKey, error) {
	if len(seed) != s.SeedSize() {
		return nil, nil, kem.ErrSeedSize
	}
	keys, err := s.engine(s.keyGen, [][]byte{seed})
	if err != nil {
		return nil, nil, err
	}
	return &publicKey{key{s, keys[0]}}, &privateKey{key{s, keys[1]}}, nil
}

// Encapsulate implements kem.Scheme.
func (s *Scheme) Encapsulate(pk kem.PublicKey) (ct, ss []byte, err error) {
	return s.EncapsulateDeterministically(pk, randomSeed(s.EncapsulationSeedSize()))
}

// EncapsulateDeterministically implements kem.Scheme.
func (s *Scheme) EncapsulateDeterministically(pk kem.PublicKey, seed []byte) (ct, ss []byte, err error) {
	public, ok := pk.(*publicKey)
	switch {
	case !ok || public.owner.scheme != s.scheme:
		return nil, nil, kem.ErrTypeMismatch
	case len(seed) != s.EncapsulationSeedSize():
		return nil, nil, kem.ErrSeedSize
	}
	results, err := s.engine(s.encaps, [][]byte{public.data, seed})
	if err != nil {
		return nil, nil, refusalAs(kem.ErrPubKey, err)
	}
	return results[0], results[1], nil
}

// Decapsulate implements kem.Scheme.
func (s *Scheme) Decapsulate(sk kem.PrivateKey, ct []byte) ([]byte, error) {
	private, ok := sk.(*privateKey)
	switch {
	case !ok || private.owner.scheme != s.scheme:
		return nil, kem.ErrTypeMismatch
	case len(ct) != s.CiphertextSize():
		return nil, kem.ErrCiphertextSize
	}
	results, err := s.engine(s.decaps, [][]byte{private.data, ct})
	if err != nil {
		return nil, refusalAs(kem.ErrPrivKey, err)
	}
	return results[0], nil
}

func refusalAs(kind, err error) error {
	if errors.Is(err, golden.ErrRefused) {
		return fmt.Errorf("%w: %w", kind, err)
	}
	return err
}

// UnmarshalBinaryPublicKey implements kem.Scheme.
func (s *Scheme) UnmarshalBinaryPublicKey(data []byte) (kem.PublicKey, error) {
	if len(data) != s.PublicKeySize() {
		return nil, kem.ErrPubKeySize
	}
	return &publicKey{key{s, bytes.Clone(data)}}, nil
}

// UnmarshalBinaryPrivateKey implements kem.Scheme.
func (s *Scheme) UnmarshalBinaryPrivateKey(data []byte) (kem.PrivateKey, error) {
	if len(data) != s.PrivateKeySize() {
		return nil, kem.ErrPrivKeySize
	}
	return &privateKey{key{s, bytes.Clone(data)}}, nil
}

type (
	key struct {
		owner *Scheme
		data  []byte
	}
	publicKey  struct{ key }
	privateKey struct{ key }
)

func (k key) Scheme() kem.Scheme { return k.owner }

func (k key) MarshalBinary() ([]byte, error) { return bytes.Clone(k.data), nil }

func (k key) equal(other key) bool {
	return k.owner.scheme == other.owner.scheme && subtle.ConstantTimeCompare(k.data, other.data) == 1
}

func (k *publicKey) Equal(other kem.PublicKey) bool {
	public, ok := other.(*publicKey)
	return ok && k.equal(public.key)
}

func (k *privateKey) Equal(other kem.PrivateKey) bool {
	private, ok := other.(*privateKey)
	return ok && k.equal(private.key)
}

func (k *privateKey) Public() kem.PublicKey {
	return &publicKey{key{k.owner, k.owner.scheme.PublicKey(k.data)}}
}
