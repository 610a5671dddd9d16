package ntru

import (
	"crypto/sha3"
	"crypto/subtle"
	"slices"

	"github.com/pqbench/pqbench/golden/phase"
)

// Faults are the causes for which a ciphertext is rejected. Each is zero where its check passes.
type Faults struct{ SpareBits, RangeOfR, WeightOfM int32 }

// Decaps returns the shared secret of ct, or the rejection secret if ct was altered.
func (k KEM) Decaps(sk, ct []byte) (ss []byte, err error) {
	r, m, faults, err := k.Decrypt(sk, ct)
	if err != nil {
		return nil, err
	}
	valid := subtle.ConstantTimeEq(faults.SpareBits|faults.RangeOfR|faults.WeightOfM, 0)
	ss = k.sharedSecret(r, m)
	rejection := sha3.Sum256(slices.Concat(sk[len(sk)-seedBytes:], ct))
	subtle.ConstantTimeCopy(1-valid, ss, rejection[:])
	return ss, nil
}

// Decrypt recovers the r and m of ct = r·h + Lift(m), and checks them.
func (k KEM) Decrypt(sk, ct []byte) (r, m Poly, faults Faults, err error) {
	k.Clock.Enter(phase.Packing)
	f, sk := k.unpackTernary(sk)
	f3, sk := k.unpackTernary(sk)
	hInverse, _ := k.unpackSq(sk)
	received := k.UnpackRq(ct)

	// A product of two ternary polynomials stays within ±N, below q/2, so R_q computes it for S₃.
	c := chain{KEM: k}
	m = k.ReduceS3(c.mulTernary(f3, k.ReduceS3(c.mulTernary(f, received))))
	for i, lifted := range k.lift(m) {
		received[i] = (received[i] - lifted) & k.mask()
	}
	r = k.ReduceSq(c.step(func() (Poly, error) { return k.Ring.Mul(received, hInverse) }))

	k.Clock.Enter(phase.Packing)
	return r, m, Faults{int32(k.spareBits(ct)), k.rangeFault(r), k.weightFault(m)}, c.err
}

// rangeFault is zero just when r is ternary.
func (p Params) rangeFault(r Poly) (fault int32) {
	mask := p.mask()
	for _, c := range r {
		fault |= int32((c+1)&mask+1) >> 2
	}
	return fault
}

// weightFault is zero just when m has HPS's fixed weight, and always in HRSS.
func (p Params) weightFault(m Poly) int32 {
	if p.HRSS {
		return 0
	}
	var nonzero, negative int
	for _, c := range m {
		nonzero, negative = nonzero+int(c&1), negative+int(c>>1&1)
	}
	return int32(nonzero^p.weight()) | int32(2*negative^p.weight())
}
