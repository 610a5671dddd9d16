package kyber

import (
	"bytes"
	"crypto/sha3"
	"crypto/subtle"
	"errors"
	"fmt"
	"slices"

	"github.com/pqbench/pqbench/golden/phase"
)

const seedBytes = 32

// ErrKey marks a key that fails the checks of FIPS 203, sections 7.2 and 7.3.
var ErrKey = errors.New("malformed key")

// Params is one parameter set.
type Params struct {
	Rank, Eta1, Du, Dv int
	Round3             bool // Kyber as submitted, rather than ML-KEM
}

// PublicKeyBytes is the length of pk.
func (p Params) PublicKeyBytes() int { return p.Rank*polyBytes + seedBytes }

// SecretKeyBytes is the length of sk, which is ŝ ‖ pk ‖ H(pk) ‖ z.
func (p Params) SecretKeyBytes() int { return p.Rank*polyBytes + p.PublicKeyBytes() + 2*seedBytes }

// CiphertextBytes is the length of ct.
func (p Params) CiphertextBytes() int { return (p.Rank*p.Du + p.Dv) * N / 8 }

// KEM is the scheme over a Ring. Its caller checks the lengths of all inputs.
type KEM struct {
	Params
	Ring  Ring
	Clock *phase.Clock
}

func (k KEM) hashH(data []byte) []byte {
	k.Clock.Enter(phase.Hashing)
	digest := sha3.Sum256(data)
	return digest[:]
}

func (k KEM) hashG(a, b []byte) (first, second []byte) {
	k.Clock.Enter(phase.Hashing)
	digest := sha3.Sum512(slices.Concat(a, b))
	return digest[:seedBytes:seedBytes], digest[seedBytes:]
}

func (k KEM) hashJ(a, b []byte) []byte {
	k.Clock.Enter(phase.Hashing)
	return sha3.SumSHAKE256(slices.Concat(a, b), seedBytes)
}

// Seeds expands d into the seeds of the matrix and of the noise.
func (k KEM) Seeds(d []byte) (rho, sigma []byte) {
	if k.Round3 {
		return k.hashG(d, nil)
	}
	return k.hashG(d, []byte{byte(k.Rank)})
}

// KeyGen is Algorithm 16, with d ‖ z as its random bytes.
func (k KEM) KeyGen(random []byte) (pk, sk []byte, err error) {
	d, z := random[:seedBytes], random[seedBytes:]
	rho, sigma := k.Seeds(d)
	matrix := make([]NTTPoly, k.Rank*k.Rank)
	k.sampleMatrix(matrix, rho, false)
	noise := k.sampleNoise(sigma, 0, 2*k.Rank, k.Eta1)

	k.Clock.Enter(phase.Ring)
	sHat, tHat, err := k.Ring.KeyVectors(matrix, noise[:k.Rank], noise[k.Rank:])
	if err != nil {
		return nil, nil, err
	}
	k.Clock.Enter(phase.Packing)
	pk = append(appendVector(make([]byte, 0, k.PublicKeyBytes()), tHat), rho...)
	sk = append(appendVector(make([]byte, 0, k.SecretKeyBytes()), sHat), pk...)
	return pk, append(append(sk, k.hashH(pk)...), z...), nil
}

// Encaps is Algorithm 17, with the key check of section 7.2.
func (k KEM) Encaps(pk, random []byte) (ct, ss []byte, err error) {
	m := random
	if k.Round3 {
		m = k.hashH(random)
	}
	ss, r := k.hashG(m, k.hashH(pk))
	ct, canonical, err := k.encrypt(pk, m, r)
	switch {
	case err != nil:
		return nil, nil, err
	case k.Round3:
		return ct, k.hashJ(ss, k.hashH(ct)), nil
	case !canonical:
		return nil, nil, fmt.Errorf("%w: pk has a coefficient of %d or more", ErrKey, Q)
	}
	return ct, ss, nil
}

// Decaps is Algorithm 18, with the key check of section 7.3.
func (k KEM) Decaps(sk, ct []byte) (ss []byte, err error) {
	pk, tail := k.PublicKey(sk), sk[len(sk)-2*seedBytes:]
	h, z := tail[:seedBytes], tail[seedBytes:]
	if !k.Round3 && !bytes.Equal(h, k.hashH(pk)) {
		return nil, fmt.Errorf("%w: the hash in sk is not that of its pk", ErrKey)
	}
	m, err := k.decrypt(sk, ct)
	if err != nil {
		return nil, err
	}
	ss, r := k.hashG(m, h)
	again, _, err := k.encrypt(pk, m, r)
	if err != nil {
		return nil, err
	}
	rejected := 1 - subtle.ConstantTimeCompare(ct, again)
	if k.Round3 {
		subtle.ConstantTimeCopy(rejected, ss, z)
		return k.hashJ(ss, k.hashH(ct)), nil
	}
	subtle.ConstantTimeCopy(rejected, ss, k.hashJ(z, ct))
	return ss, nil
}

// PublicKey returns the pk that sk holds.
func (p Params) PublicKey(sk []byte) []byte { return sk[p.Rank*polyBytes:][:p.PublicKeyBytes()] }
