// Package ntru implements round-3 NTRU, both HPS and HRSS.
package ntru

import (
	"math/bits"
	"sync"

	"github.com/pqbench/pqbench/golden/internal/fft"
)

// Poly has n coefficients in [0, q), lowest degree first. A ternary one holds −1 as q − 1.
type Poly []uint16

// Rq is the ring Z_Q[x]/(x^N − 1), for a prime N below 1024 and a power of two Q up to 2¹³.
// S_m is Z_m[x]/Φ, with Φ = (x^N − 1)/(x − 1).
type Rq struct{ N, Q int }

const maxN = 1024

// A product of degree below 2N never wraps in a transform of at least 2N points.
var (
	shortPlan = sync.OnceValue(func() *fft.Plan { return fft.NewPlan(maxN) })
	longPlan  = sync.OnceValue(func() *fft.Plan { return fft.NewPlan(2 * maxN) })
)

func (r Rq) mask() uint16 { return uint16(r.Q - 1) }

func (r Rq) bits() int { return bits.Len16(r.mask()) }

// Mul returns a·b in R_q.
func (r Rq) Mul(a, b Poly) Poly {
	plan := longPlan
	if 2*r.N <= maxN {
		plan = shortPlan
	}
	var (
		bufferA, bufferB [maxN]complex128
		linear           [2 * maxN]uint16
	)
	x, y := fft.Spectrum(bufferA[:plan().Size()]), fft.Spectrum(bufferB[:plan().Size()])
	plan().Forward(x, a)
	plan().Forward(y, b)
	x.Mul(y)
	plan().Inverse(linear[:], x)
	product, mask := make(Poly, r.N), r.mask()
	for i := range product {
		product[i] = (linear[i] + linear[i+r.N]) & mask
	}
	return product
}

// ReduceSq reduces a into S_q in place, and returns it.
func (r Rq) ReduceSq(a Poly) Poly {
	last, mask := a[r.N-1], r.mask()
	for i := range a {
		a[i] = (a[i] - last) & mask
	}
	return a
}

// ReduceS3 moves each coefficient into [−q/2, q/2), then reduces into S₃. The result is ternary.
func (r Rq) ReduceS3(a Poly) Poly {
	half, mask := uint16(r.Q/2), r.mask()
	// Both terms carry the same offset q/2, which their difference, x + 2y mod 3, cancels.
	last := (a[r.N-1] + half) & mask
	reduced := make(Poly, r.N)
	for i, c := range a {
		reduced[i] = r.fromDigit(((c+half)&mask + 2*last) % 3)
	}
	return reduced
}

// fromDigit maps 0, 1, 2 to 0, 1, q − 1.
func (r Rq) fromDigit(digit uint16) uint16 { return (digit | -(digit >> 1)) & r.mask() }

// digit maps 0, 1, q − 1 to 0, 1, 2.
func digit(c uint16) uint16 { return c&1 + c>>1&1 }

// Ring is the arithmetic that the KEM asks for. Results are new polynomials, which it may change.
type Ring interface {
	// MulTernary returns a·b in R_q, for a ternary a.
	MulTernary(a, b Poly) (Poly, error)
	// Mul returns a·b in R_q.
	Mul(a, b Poly) (Poly, error)
	// InverseS3 returns the ternary inverse in S₃ of a ternary, reduced f.
	InverseS3(f Poly) (Poly, error)
	// InverseSq returns the reduced inverse of a in S_q.
	InverseSq(a Poly) (Poly, error)
}

// Software is the Ring that runs on the host, and never fails.
type Software Rq

// MulTernary implements Ring.
func (s Software) MulTernary(a, b Poly) (Poly, error) { return s.Mul(a, b) }

// Mul implements Ring.
func (s Software) Mul(a, b Poly) (Poly, error) { return Rq(s).Mul(a, b), nil }

// InverseS3 implements Ring.
func (s Software) InverseS3(f Poly) (Poly, error) { return Rq(s).InverseS3(f), nil }

// InverseSq implements Ring.
func (s Software) InverseSq(a Poly) (Poly, error) { return Rq(s).InverseSq(a), nil }
