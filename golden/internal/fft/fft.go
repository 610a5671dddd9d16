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
type Plan struct{ nodes []node }

// Node k of the tree splits x^2m − root² into x^m − root and x^m + root, for nodes 2k and 2k + 1.
// The other two powers of its root let it do their splits in the same pass.
type node struct{ half, root, threeHalves complex128 }

// NewPlan prepares for polynomials of n coefficients, a power of two of at least 8.
func NewPlan(n int) *Plan {
	nodes := make([]node, n/4)
	for k := 1; k < len(nodes); k++ {
		depth := bits.Len(uint(k)) - 1
		place := bits.Reverse(uint(k-1<<depth)) >> (bits.UintSize - depth)
		angle := math.Pi * float64(4*place+1) / float64(int(4)<<depth)
		nodes[k] = node{cmplx.Rect(1, angle/2), cmplx.Rect(1, angle), cmplx.Rect(1, 3*angle/2)}
	}
	return &Plan{nodes}
}

// Size is the length of the plan's spectra.
func (p *Plan) Size() int { return 2 * len(p.nodes) }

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
	k, quarter := 1, half/4
	if p.oddLayers() {
		x, y := s[:half/2], s[half/2:]
		for j := range x {
			t := p.nodes[1].root * y[j]
			x[j], y[j] = x[j]+t, x[j]-t
		}
		k, quarter = 2, half/8
	}
	for ; quarter >= 1; k, quarter = 2*k, quarter/4 {
		for rest := s; len(rest) > 0; rest, k = rest[4*quarter:], k+1 {
			a, b, c, d := quarters(rest, quarter)
			n := &p.nodes[k]
			for j := range a {
				bw, cw, dw := b[j]*n.half, c[j]*n.root, d[j]*n.threeHalves
				sum, difference, odd, turned := a[j]+cw, a[j]-cw, bw+dw, timesI(bw-dw)
				a[j], b[j], c[j], d[j] = sum+odd, sum-odd, difference+turned, difference-turned
			}
		}
	}
}

// Layers are taken two at a time, after a single one if their number is odd.
func (p *Plan) oddLayers() bool { return bits.TrailingZeros(uint(p.Size()))%2 == 1 }

func quarters(s Spectrum, length int) (a, b, c, d Spectrum) {
	return s[:length], s[length:][:length], s[2*length:][:length], s[3*length:][:length]
}

func timesI(z complex128) complex128 { return complex(-imag(z), real(z)) }

// Inverse sets the n coefficients of a to the polynomial behind s, modulo 2¹⁶. It overwrites s.
func (p *Plan) Inverse(a []uint16, s Spectrum) {
	half := len(s)
	for quarter := 1; 4*quarter <= half; quarter *= 4 {
		for rest, k := s, half/(4*quarter); len(rest) > 0; rest, k = rest[4*quarter:], k+1 {
			a, b, c, d := quarters(rest, quarter)
			n := &p.nodes[k]
			for j := range a {
				sum, odd, difference, turned := a[j]+b[j], a[j]-b[j], c[j]+d[j], timesI(d[j]-c[j])
				a[j], c[j] = sum+difference, (sum-difference)*cmplx.Conj(n.root)
				b[j], d[j] = (odd+turned)*cmplx.Conj(n.half), (odd-turned)*cmplx.Conj(n.threeHalves)
			}
		}
	}
	if p.oddLayers() {
		x, y := s[:half/2], s[half/2:]
		for j := range x {
			x[j], y[j] = x[j]+y[j], (x[j]-y[j])*cmplx.Conj(p.nodes[1].root)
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
