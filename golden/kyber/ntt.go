package kyber

import "math/bits"

const (
	zeta       = 17   // a primitive 256th root of unity
	inverse128 = 3303 // 1/128 mod Q
)

// A pair holds coefficients 2i and 2i + 1 in its halves. The transform treats the two alike, so
// one 64-bit operation serves both. Each half stays below 2¹⁶, which is more than 19Q.
type pair uint64

const both pair = 1<<32 | 1

func newPair(even, odd uint16) pair { return pair(even) | pair(odd)<<32 }

// A factor is a residue with Shoup's quotient ⌊2¹⁶·value/Q⌋, which spares a division.
type factor struct{ value, quotient pair }

func newFactor(value uint32) factor { return factor{pair(value), pair(value << 16 / Q)} }

// times returns both products modulo Q, in [0, 2Q).
func (p pair) times(f factor) pair {
	quotients := (p * f.quotient >> 16) & (0xffff * both)
	return p*f.value - quotients*Q
}

// reduced maps both halves from [0, 2Q) to [0, Q).
func (p pair) reduced() (even, odd uint16) {
	atLeastQ := (p + (1<<15-Q)*both) >> 15 & both
	p -= atLeastQ * Q
	return uint16(p), uint16(p >> 32)
}

// zetas[i] is ζ^BitRev₇(i), and gammas[i] is ζ^(2·BitRev₇(i)+1).
var zetas, gammas = func() (zetas [N / 2]factor, gammas [N / 2]uint32) {
	power := uint32(1)
	for exponent := range N / 2 {
		i := bits.Reverse8(uint8(exponent)) >> 1
		zetas[i], gammas[i] = newFactor(power), power*power%Q*zeta%Q
		power = power * zeta % Q
	}
	return zetas, gammas
}()

// forward is a butterfly of Algorithm 9. It raises the bound on its inputs by 2Q.
func forward(x, y pair, z factor) (pair, pair) {
	t := y.times(z)
	return x + t, x + 2*Q*both - t
}

// NTT is Algorithm 9: the first layer alone, then two layers at a time. Values stay below 15Q.
// No index reaches 128; the masks only spare the bounds checks.
func NTT(p *Poly) (transformed NTTPoly) {
	var f [N / 2]pair
	for i := range N / 4 {
		f[i], f[i+N/4] = forward(newPair(p[2*i], p[2*i+1]), newPair(p[2*i+N/2], p[2*i+1+N/2]), zetas[1])
	}
	for span, k := uint8(N/16), uint8(2); span >= 1; span, k = span/4, 2*k {
		for start := uint8(0); start < N/2; start, k = start+4*span, k+1 {
			outer, left, right := zetas[k&127], zetas[2*k&127], zetas[(2*k+1)&127]
			for j := start; j < start+span; j++ {
				a, b, c, d := &f[j&127], &f[(j+span)&127], &f[(j+2*span)&127], &f[(j+3*span)&127]
				w, y := forward(*a, *c, outer)
				x, z := forward(*b, *d, outer)
				*a, *b = forward(w, x, left)
				*c, *d = forward(y, z, right)
			}
		}
	}
	one := newFactor(1)
	for i := range f {
		transformed[2*i], transformed[2*i+1] = f[i].times(one).reduced()
	}
	return transformed
}

// backward is a butterfly of Algorithm 10, for inputs below 8Q. The product is below 2Q.
func backward(x, y pair, z factor) (sum, product pair) { return x + y, (y + 8*Q*both - x).times(z) }

// InverseNTT is Algorithm 10: two layers at a time, then the last layer with the scaling.
// Between passes values are below 4Q.
func InverseNTT(p *NTTPoly) (plain Poly) {
	var f [N / 2]pair
	for i := range f {
		f[i] = newPair(p[2*i], p[2*i+1])
	}
	one := newFactor(1)
	for span, k := uint8(1), uint8(N/4-1); span < N/4; span, k = 4*span, k/2 {
		for start := uint8(0); start < N/2; start, k = start+4*span, k-1 {
			outer, left, right := zetas[k&127], zetas[(2*k+1)&127], zetas[2*k&127]
			for j := start; j < start+span; j++ {
				a, b, c, d := &f[j&127], &f[(j+span)&127], &f[(j+2*span)&127], &f[(j+3*span)&127]
				w, x := backward(*a, *b, left)
				y, z := backward(*c, *d, right)
				w, *c = backward(w, y, outer)
				*a = w.times(one)
				*b, *d = backward(x, z, outer)
			}
		}
	}
	scale := newFactor(inverse128)
	for i := range N / 4 {
		sum, product := backward(f[i], f[i+N/4], zetas[1])
		plain[2*i], plain[2*i+1] = sum.times(scale).reduced()
		plain[2*i+N/2], plain[2*i+1+N/2] = product.times(scale).reduced()
	}
	return plain
}
