package ntru

import (
	"crypto/sha3"
	"crypto/subtle"
	"slices"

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
func (p Params) SecretKeyBytes() int { return 2*p.ternaryBytes() + p.wideBytes() + seedBytes }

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
	packed := k.appendTernary(k.appendTernary(make([]byte, 0, 2*k.ternaryBytes()), r), m)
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
	sum := c.mulTernary(r, k.unpackRq(pk))
	if c.err != nil {
		return nil, nil, c.err
	}
	for i, lifted := range k.lift(m) {
		sum[i] += lifted
	}
	k.Clock.Enter(phase.Packing)
	return k.appendWide(nil, sum), k.sharedSecret(r, m), nil
}

// Decaps returns the shared secret of ct, or the rejection secret if ct was altered.
func (k KEM) Decaps(sk, ct []byte) (ss []byte, err error) {
	k.Clock.Enter(phase.Packing)
	f, sk := k.unpackTernary(sk)
	f3, sk := k.unpackTernary(sk)
	hInverse, z := k.unpackSq(sk)
	received := k.unpackRq(ct)

	// A product of two ternary polynomials stays within ±N, below q/2, so R_q computes it for S₃.
	c := chain{KEM: k}
	m := k.ReduceS3(c.mulTernary(f3, k.ReduceS3(c.mulTernary(f, received))))
	for i, lifted := range k.lift(m) {
		received[i] = (received[i] - lifted) & k.mask()
	}
	r := k.ReduceSq(c.step(func() (Poly, error) { return k.Ring.Mul(received, hInverse) }))
	if c.err != nil {
		return nil, c.err
	}

	k.Clock.Enter(phase.Packing)
	valid := subtle.ConstantTimeEq(k.faults(r, m)|int32(k.spareBits(ct)), 0)
	ss = k.sharedSecret(r, m)
	rejection := sha3.Sum256(slices.Concat(z, ct))
	subtle.ConstantTimeCopy(1-valid, ss, rejection[:])
	return ss, nil
}

// faults is zero just when r is ternary and, in HPS, m has its fixed weight.
func (p Params) faults(r, m Poly) (faults int32) {
	mask := p.mask()
	for _, c := range r {
		faults |= int32((c+1)&mask+1) >> 2
	}
	if p.HRSS {
		return faults
	}
	var nonzero, negative int
	for _, c := range m {
		nonzero, negative = nonzero+int(c&1), negative+int(c>>1&1)
	}
	return faults | int32(nonzero^p.weight()) | int32(2*negative^p.weight())
}

// PublicKey recovers pk, which sk holds only as its inverse in S_q.
func (p Params) PublicKey(sk []byte) []byte {
	hInverse, _ := p.unpackSq(sk[2*p.ternaryBytes():])
	h := p.InverseSq(hInverse)
	// Of the elements h + c·Φ of R_q, pk is the one whose coefficients sum to zero.
	var sum, c uint16
	for _, coefficient := range h {
		sum += coefficient
	}
	for (sum+c*uint16(p.N))&p.mask() != 0 {
		c++
	}
	for i := range h {
		h[i] += c
	}
	return p.appendWide(nil, h)
}
