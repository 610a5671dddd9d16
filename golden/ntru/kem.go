package ntru

import (
	"crypto/sha3"

	"github.com/pqbench/pqbench/golden/phase"
)

const seedBytes = 32

// Params is one parameter set.
type Params struct {
	Rq
	HRSS bool // rather than HPS
}

// SampleBytes is how many random bytes make the two ternary polynomials of a key or a message.
func (p Params) SampleBytes() int {
	if p.HRSS {
		return 2 * (p.N - 1)
	}
	return p.N - 1 + sortKeyBits*(p.N-1)/8
}

// PublicKeyBytes is the length of pk.
func (p Params) PublicKeyBytes() int { return p.wideBytes() }

// SecretKeyBytes is the length of sk, which is f ‖ 1/f ‖ 1/h ‖ z.
func (p Params) SecretKeyBytes() int { return 2*p.TernaryBytes() + p.wideBytes() + seedBytes }

// CiphertextBytes is the length of ct.
func (p Params) CiphertextBytes() int { return p.wideBytes() }

// KEM is the scheme over a Ring. Its caller checks the lengths of all inputs.
type KEM struct {
	Params
	Ring  Ring
	Clock *phase.Clock
}

// A chain runs the ring's operations until one fails, and then yields zeros, so that a formula
// reads as one and its error is checked once.
type chain struct {
	KEM
	err error
}

func (c *chain) step(operation func() (Poly, error)) (result Poly) {
	c.Clock.Enter(phase.Ring)
	defer c.Clock.Enter(phase.Ring)
	if c.err == nil {
		result, c.err = operation()
	}
	if c.err != nil {
		return make(Poly, c.N)
	}
	return result
}

func (c *chain) mulTernary(a, b Poly) Poly {
	return c.step(func() (Poly, error) { return c.Ring.MulTernary(a, b) })
}

// timesXMinus1 multiplies by x − 1 in place.
func (r Rq) timesXMinus1(p Poly) Poly {
	previous, mask := p[r.N-1], r.mask()
	for i, c := range p {
		p[i], previous = (previous-c)&mask, c
	}
	return p
}

// timesG returns G·b, where G is 3g in HPS and 3(x − 1)·g in HRSS. Only the ternary g is multiplied.
func (c *chain) timesG(g, b Poly) Poly {
	product, mask := c.mulTernary(g, b), c.mask()
	for i := range product {
		product[i] = 3 * product[i] & mask
	}
	if c.HRSS {
		return c.timesXMinus1(product)
	}
	return product
}

// lift returns the element of R_q that stands for a ternary m: m itself in HPS, and in HRSS
// (x − 1)·b for the ternary b that makes this equal m in S₃.
func (p Params) lift(m Poly) Poly {
	if !p.HRSS {
		return m
	}
	var total, partial uint16
	for _, c := range m {
		total += digit(c)
	}
	// Adding t·Φ makes the coefficients sum to 0 mod 3, and so x − 1 divides it: t = −total/N.
	t := 2 * total * uint16(p.N%3) % 3
	b := make(Poly, p.N)
	for i, c := range m {
		partial += t + digit(c)
		b[i] = p.fromDigit(2 * partial % 3)
	}
	return p.timesXMinus1(b)
}

// sample draws f and g, or r and m. HRSS draws both with iid, and HPS only the first.
func (k KEM) sample(random []byte, iid func([]byte) Poly) (first, second Poly) {
	k.Clock.Enter(phase.Sampling)
	if k.HRSS {
		return iid(random), iid(random[k.N-1:])
	}
	return k.sampleIID(random), k.sampleFixed(random[k.N-1:])
}

func (k KEM) sharedSecret(r, m Poly) []byte {
	k.Clock.Enter(phase.Packing)
	packed := k.appendTernary(k.appendTernary(make([]byte, 0, 2*k.TernaryBytes()), r), m)
	k.Clock.Enter(phase.Hashing)
	digest := sha3.Sum256(packed)
	return digest[:]
}

// KeyGen makes a key pair from SampleBytes random bytes and 32 more, which are z.
func (k KEM) KeyGen(random []byte) (pk, sk []byte, err error) {
	f, g := k.sample(random, k.sampleIIDPlus)
	c := chain{KEM: k}
	f3 := c.step(func() (Poly, error) { return k.Ring.InverseS3(f) })
	gf := c.timesG(g, f)
	v := c.step(func() (Poly, error) { return k.Ring.InverseSq(gf) })
	h := c.timesG(g, c.timesG(g, v))
	hInverse := k.ReduceSq(c.mulTernary(f, c.mulTernary(f, v)))
	if c.err != nil {
		return nil, nil, c.err
	}
	k.Clock.Enter(phase.Packing)
	sk = k.appendTernary(k.appendTernary(make([]byte, 0, k.SecretKeyBytes()), f), f3)
	return k.appendWide(nil, h), append(k.appendWide(sk, hInverse), random[k.SampleBytes():]...), nil
}

// Encaps makes a ciphertext and its shared secret from SampleBytes random bytes.
func (k KEM) Encaps(pk, random []byte) (ct, ss []byte, err error) {
	r, m := k.sample(random, k.sampleIID)
	k.Clock.Enter(phase.Packing)
	c := chain{KEM: k}
	sum := c.mulTernary(r, k.UnpackRq(pk))
	if c.err != nil {
		return nil, nil, c.err
	}
	for i, lifted := range k.lift(m) {
		sum[i] += lifted
	}
	k.Clock.Enter(phase.Packing)
	return k.appendWide(nil, sum), k.sharedSecret(r, m), nil
}

// PublicKey recovers pk, which sk holds only as its inverse in S_q.
func (p Params) PublicKey(sk []byte) []byte {
	hInverse, _ := p.unpackSq(sk[2*p.TernaryBytes():])
	return p.PackRq(p.InverseSq(hInverse))
}
