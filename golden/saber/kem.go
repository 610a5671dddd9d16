package saber

import (
	"crypto/sha3"
	"crypto/subtle"
	"slices"

	"github.com/pqbench/pqbench/golden/bitpack"
	"github.com/pqbench/pqbench/golden/phase"
)

// PBits is the width of a rounded coefficient, in R_p.
const PBits = 10

const (
	seedBytes = 32
	h1        = 1 << (qBits - PBits - 1)
)

// Params is one parameter set.
type Params struct {
	Rank      int // ℓ
	SecretMax int // μ/2
	TBits     int // ε_T, the width of the ciphertext's second part
}

func (p Params) vectorBytes(width int) int { return p.Rank * bitpack.Bytes(N, width) }

// PublicKeyBytes is the length of pk.
func (p Params) PublicKeyBytes() int { return p.vectorBytes(PBits) + seedBytes }

// SecretKeyBytes is the length of sk, which is s ‖ pk ‖ H(pk) ‖ z.
func (p Params) SecretKeyBytes() int { return p.vectorBytes(qBits) + p.PublicKeyBytes() + 2*seedBytes }

// CiphertextBytes is the length of ct.
func (p Params) CiphertextBytes() int { return p.vectorBytes(PBits) + bitpack.Bytes(N, p.TBits) }

// KEM is the scheme over a Ring. Its caller checks the lengths of all inputs.
type KEM struct {
	Params
	Ring  Ring
	Clock *phase.Clock
}

func (k KEM) hashH(parts ...[]byte) []byte {
	k.Clock.Enter(phase.Hashing)
	digest := sha3.Sum256(slices.Concat(parts...))
	return digest[:]
}

func (k KEM) hashG(m, pkHash []byte) (key, sigma []byte) {
	k.Clock.Enter(phase.Hashing)
	digest := sha3.Sum512(slices.Concat(m, pkHash))
	return digest[:seedBytes], digest[seedBytes:]
}

func (k KEM) expand(seed []byte, length int) []byte {
	k.Clock.Enter(phase.Hashing)
	return sha3.SumSHAKE128(seed, length)
}

// sampleMatrix fills A, or its transpose, from ρ.
func (k KEM) sampleMatrix(matrix []Poly, rho []byte, transposed bool) {
	stream := k.expand(rho, k.Rank*k.vectorBytes(qBits))
	k.Clock.Enter(phase.Sampling)
	for entry := range k.Rank * k.Rank {
		if transposed {
			entry = entry%k.Rank*k.Rank + entry/k.Rank
		}
		stream = bitpack.Unpack(matrix[entry][:], stream, qBits)
	}
}

func (k KEM) sampleSecret(sigma []byte) []Poly {
	stream := k.expand(sigma, k.vectorBytes(2*k.SecretMax))
	k.Clock.Enter(phase.Sampling)
	s := make([]Poly, k.Rank)
	for i := range s {
		stream = bitpack.Binomial(s[i][:], stream, k.SecretMax, Q)
	}
	return s
}

func (k KEM) unpackVector(vector []Poly, data []byte, width int) (rest []byte) {
	k.Clock.Enter(phase.Packing)
	for i := range vector {
		data = bitpack.Unpack(vector[i][:], data, width)
	}
	return data
}

// appendRounded rounds a vector from R_q to R_p, in place, and packs it.
func appendRounded(data []byte, vector []Poly) []byte {
	for i := range vector {
		p := &vector[i]
		for j, c := range p {
			p[j] = (c + h1) >> (qBits - PBits)
		}
		data = bitpack.Append(data, p[:], PBits)
	}
	return data
}

func (k KEM) matVec(matrix, s []Poly) ([]Poly, error) {
	k.Clock.Enter(phase.Ring)
	defer k.Clock.Enter(phase.Packing)
	return k.Ring.MatVec(matrix, s)
}

func (k KEM) encrypt(pk, m, sigma []byte) (ct []byte, err error) {
	// As p divides q, b can be one more row under A, and a single product gives both b′ and v′.
	matrix := make([]Poly, k.Rank*k.Rank+k.Rank)
	rho := k.unpackVector(matrix[k.Rank*k.Rank:], pk, PBits)
	k.sampleMatrix(matrix, rho, false)
	product, err := k.matVec(matrix, k.sampleSecret(sigma))
	if err != nil {
		return nil, err
	}
	var c Poly
	bitpack.Unpack(c[:], m, 1)
	for i, v := range &product[k.Rank] {
		c[i] = (v + h1 - c[i]<<(PBits-1)) >> (PBits - k.TBits)
	}
	ct = appendRounded(make([]byte, 0, k.CiphertextBytes()), product[:k.Rank])
	return bitpack.Append(ct, c[:], k.TBits), nil
}

func (k KEM) decrypt(s []Poly, ct []byte) (m []byte, err error) {
	var c Poly
	b := make([]Poly, k.Rank)
	bitpack.Unpack(c[:], k.unpackVector(b, ct, PBits), k.TBits)
	product, err := k.matVec(b, s)
	if err != nil {
		return nil, err
	}
	h2 := uint16(1)<<(PBits-2) - 1<<(PBits-1-k.TBits) + h1
	for i, v := range &product[0] {
		c[i] = (v + h2 - c[i]<<(PBits-k.TBits)) >> (PBits - 1)
	}
	return bitpack.Append(nil, c[:], 1), nil
}

// KeyGen makes a key pair from 96 random bytes: the seed of ρ, then σ, then z.
func (k KEM) KeyGen(random []byte) (pk, sk []byte, err error) {
	rho, sigma, z := k.expand(random[:seedBytes], seedBytes), random[seedBytes:2*seedBytes], random[2*seedBytes:]
	matrix := make([]Poly, k.Rank*k.Rank)
	k.sampleMatrix(matrix, rho, true)
	s := k.sampleSecret(sigma)
	b, err := k.matVec(matrix, s)
	if err != nil {
		return nil, nil, err
	}
	pk = append(appendRounded(make([]byte, 0, k.PublicKeyBytes()), b), rho...)
	sk = make([]byte, 0, k.SecretKeyBytes())
	for i := range s {
		sk = bitpack.Append(sk, s[i][:], qBits)
	}
	return pk, append(append(append(sk, pk...), k.hashH(pk)...), z...), nil
}

// Encaps makes a ciphertext and its shared secret from 32 random bytes.
func (k KEM) Encaps(pk, random []byte) (ct, ss []byte, err error) {
	m := k.hashH(random)
	key, sigma := k.hashG(m, k.hashH(pk))
	if ct, err = k.encrypt(pk, m, sigma); err != nil {
		return nil, nil, err
	}
	return ct, k.hashH(key, k.hashH(ct)), nil
}

// Decaps returns the shared secret of ct, or the rejection secret if ct was altered.
func (k KEM) Decaps(sk, ct []byte) (ss []byte, err error) {
	s := make([]Poly, k.Rank)
	k.unpackVector(s, sk, qBits)
	pk, pkHash, z := k.PublicKey(sk), sk[len(sk)-2*seedBytes:][:seedBytes], sk[len(sk)-seedBytes:]
	m, err := k.decrypt(s, ct)
	if err != nil {
		return nil, err
	}
	key, sigma := k.hashG(m, pkHash)
	again, err := k.encrypt(pk, m, sigma)
	if err != nil {
		return nil, err
	}
	subtle.ConstantTimeCopy(1-subtle.ConstantTimeCompare(ct, again), key, z)
	return k.hashH(key, k.hashH(ct)), nil
}

// PublicKey returns the pk that sk holds.
func (p Params) PublicKey(sk []byte) []byte { return sk[p.vectorBytes(qBits):][:p.PublicKeyBytes()] }
