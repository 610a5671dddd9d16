// Package fft multiplies integer polynomials modulo x^n + 1 with a floating-point transform.
// It serves the rings whose modulus is a power of two, and which therefore have no NTT.
//
// The products are exact. Percival (Math. Comp. 72, 2003) bounds the error of a convolution by
// about 13·log₂(n)·2⁻⁵³·‖a‖·‖b‖. Here ‖a‖·‖b‖ stays below 2³⁷, so the error stays below 2⁻⁸,
// and rounding to the nearest integer removes it.
package fft

import (
	"math"
	"math/bits"
	"math/cmplx"
)

// A Spectrum holds a polynomial's values at the n/2 roots of x^(n/2) − i. Its values at the other
// roots of x^n + 1 are their conjugates.
type Spectrum []complex128

// A Plan transforms polynomials of one length.
type Plan struct {
	roots []complex128 // node k of the tree splits x^2m − roots[k]² into x^m ∓ roots[k]
}

// NewPlan prepares for polynomials of n coefficients, a power of two of at least 8.
func NewPlan(n int) *Plan {
	roots := make([]complex128, n/2)
	for k := 1; k < len(roots); k++ {
		depth := bits.Len(uint(k)) - 1
		place := bits.Reverse(uint(k-1<<depth)) >> (bits.UintSize - depth)
		roots[k] = cmplx.Rect(1, math.Pi*float64(4*place+1)/float64(int(4)<<depth))
	}
	return &Plan{roots}
}

// Size is the length of the plan's spectra.
func (p *Plan) Size() int { return len(p.roots) }

// Forward sets s to the transform of a, whose coefficients are below 2¹³ in size when read as
// signed numbers. Coefficients past the end of a are zero.
func (p *Plan) Forward(s Spectrum, a []uint16) {
	half := len(s)
	low, high := a[:min(half, len(a))], a[min(half, len(a)):]
	for i, c := range high {
		s[i] = complex(float64(int16(low[i])), float64(int16(c)))
	}
	for i := len(high); i < len(low); i++ {
		s[i] = complex(float64(int16(low[i])), 0)
	}
	clear(s[len(low):])
	k := 1
	for span := half / 2; span >= 1; span /= 2 {
		for start := 0; start < half; start += 2 * span {
			x, y, root := s[start:start+span], s[start+span:start+2*span], p.roots[k]
			for j := range x {
				t := root * y[j]
				x[j], y[j] = x[j]+t, x[j]-t
			}
			k++
		}
	}
}

// Inverse sets the n coefficients of a to the polynomial behind s, modulo 2¹⁶. It overwrites s.
func (p *Plan) Inverse(a []uint16, s Spectrum) {
	half := len(s)
	for span := 1; span < half; span *= 2 {
		k := half / (2 * span)
		for start := 0; start < half; start += 2 * span {
			x, y, root := s[start:start+span], s[start+span:start+2*span], cmplx.Conj(p.roots[k])
			for j := range x {
				x[j], y[j] = x[j]+y[j], root*(x[j]-y[j])
			}
			k++
		}
	}
	scale := 1 / float64(half)
	low, high := a[:half], a[half:2*half]
	for i, c := range s {
		low[i], high[i] = round(real(c)*scale), round(imag(c)*scale)
	}
}

// round returns the integer nearest to x, modulo 2¹⁶, for |x| < 2⁵¹. The sum has no room for a
// fraction, so the addition rounds, and leaves the integer in the low bits.
func round(x float64) uint16 { return uint16(math.Float64bits(x + (3 << 51))) }

// AddProduct adds the transform of a·b to s.
func (s Spectrum) AddProduct(a, b Spectrum) {
	a, b = a[:len(s)], b[:len(s)]
	for i := range s {
		s[i] += a[i] * b[i]
	}
}

// Mul multiplies s by a.
func (s Spectrum) Mul(a Spectrum) {
	a = a[:len(s)]
	for i := range s {
		s[i] *= a[i]
	}
}
