// Package kyber implements ML-KEM (FIPS 203) and its predecessor, round-3 Kyber.
package kyber

import "math/bits"

// The ring is Z_Q[x]/(x^N + 1).
const (
	N = 256
	Q = 3329

	zeta       = 17   // a primitive 256th root of unity
	inverse128 = 3303 // 1/128 mod Q
)

type (
	// Poly is an element of the ring, lowest degree first, with coefficients in [0, Q).
	Poly [N]uint16
	// NTTPoly is the transform of a Poly, in the order of FIPS 203, Algorithm 9.
	NTTPoly [N]uint16
)

// zetas[i] is ζ^BitRev₇(i), and gammas[i] is ζ^(2·BitRev₇(i)+1).
var zetas, gammas = func() (zetas, gammas [N / 2]uint32) {
	power := uint32(1)
	for exponent := range N / 2 {
		i := bits.Reverse8(uint8(exponent)) >> 1
		zetas[i], gammas[i] = power, power*power%Q*zeta%Q
		power = power * zeta % Q
	}
	return zetas, gammas
}()

// NTT is Algorithm 9.
func NTT(p *Poly) NTTPoly {
	f, k := NTTPoly(*p), 1
	for span := N / 2; span >= 2; span /= 2 {
		for start := 0; start < N; start += 2 * span {
			for j := start; j < start+span; j++ {
				t := uint16(zetas[k] * uint32(f[j+span]) % Q)
				f[j], f[j+span] = (f[j]+t)%Q, (f[j]+Q-t)%Q
			}
			k++
		}
	}
	return f
}

// InverseNTT is Algorithm 10.
func InverseNTT(p *NTTPoly) Poly {
	f, k := Poly(*p), N/2-1
	for span := 2; span <= N/2; span *= 2 {
		for start := 0; start < N; start += 2 * span {
			for j := start; j < start+span; j++ {
				f[j], f[j+span] = (f[j]+f[j+span])%Q, uint16(zetas[k]*uint32(f[j+span]+Q-f[j])%Q)
			}
			k--
		}
	}
	for i := range f {
		f[i] = uint16(uint32(f[i]) * inverse128 % Q)
	}
	return f
}

// Dot returns Σ a[i]∘b[i], each product by Algorithm 11.
func Dot(a, b []NTTPoly) (sum NTTPoly) {
	for i, gamma := range gammas {
		var even, odd uint32
		for j := range a {
			a0, a1, b0, b1 := uint32(a[j][2*i]), uint32(a[j][2*i+1]), uint32(b[j][2*i]), uint32(b[j][2*i+1])
			even += a0*b0 + a1*b1%Q*gamma
			odd += a0*b1 + a1*b0
		}
		sum[2*i], sum[2*i+1] = uint16(even%Q), uint16(odd%Q)
	}
	return sum
}

// NTTs transforms each polynomial of a vector.
func NTTs(v []Poly) []NTTPoly {
	transformed := make([]NTTPoly, len(v))
	for i := range v {
		transformed[i] = NTT(&v[i])
	}
	return transformed
}

// MatVec returns NTT⁻¹(Â∘NTT(s)). The matrix comes row by row, and has any number of rows.
func MatVec(matrix []NTTPoly, s []Poly) []Poly {
	k, sHat := len(s), NTTs(s)
	product := make([]Poly, len(matrix)/k)
	for i := range product {
		row := Dot(matrix[i*k:(i+1)*k], sHat)
		product[i] = InverseNTT(&row)
	}
	return product
}
