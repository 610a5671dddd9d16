package ntru

// Both inversions are the division steps of Bernstein and Yang, "Fast constant-time gcd computation
// and modular inversion" (2019), on 64 coefficients at a time.

const maxWords = maxN / 64

// trits holds 64 coefficients mod 3: a bit of nonzero is set for ±1, and that of negative for −1.
// Where nonzero is clear, negative means nothing.
type trits struct{ nonzero, negative uint64 }

// addScaled returns a + k·b, where k is the same coefficient in all 64 places.
func (a trits) addScaled(k, b trits) trits {
	nonzero, negative := b.nonzero&k.nonzero, b.negative^k.negative
	differ := a.negative ^ negative
	return trits{
		nonzero:  (a.nonzero | nonzero) &^ (a.nonzero & nonzero & differ),
		negative: negative ^ a.nonzero&(differ|nonzero),
	}
}

// exchange swaps a and b if mask is all ones, and leaves them if it is zero.
func exchange(a, b trits, mask uint64) (trits, trits) {
	nonzero, negative := (a.nonzero^b.nonzero)&mask, (a.negative^b.negative)&mask
	return trits{a.nonzero ^ nonzero, a.negative ^ negative}, trits{b.nonzero ^ nonzero, b.negative ^ negative}
}

// stepDelta advances δ, and returns the mask that says whether this step exchanges.
func stepDelta(delta *int64, b0 uint64) (swap uint64) {
	swap = uint64(-*delta>>63) & -(b0 & 1)
	*delta = (*delta ^ int64(swap)) - int64(swap) + 1
	return swap
}

// phi returns word w of Φ.
func (r Rq) phi(w int) uint64 { return 1<<min(64, r.N-64*w) - 1 }

// InverseS3 returns the ternary inverse in S₃ of a ternary f. The inverse of zero is zero.
func (r Rq) InverseS3(f Poly) Poly {
	var a, b, u, v [maxWords]trits
	words := (r.N + 63) / 64
	for w := range words {
		a[w].nonzero = r.phi(w)
	}
	for i, c := range r.ReduceS3(f)[:r.N-1] {
		j := r.N - 2 - i
		b[j/64].nonzero |= uint64(c&1) << (j % 64)
		b[j/64].negative |= uint64(c>>1&1) << (j % 64)
	}
	v[0].nonzero = 1
	delta := int64(1)
	for step := range 2*r.N - 3 {
		k := trits{-(b[0].nonzero & 1), -(^(a[0].negative ^ b[0].negative) & 1)} // −a₀·b₀
		swap := stepDelta(&delta, b[0].nonzero)
		var carry trits
		// After t steps u and v have degree at most t, and with t steps left only the low t
		// coefficients of a and b can still reach the constant term.
		for w := range min(words, (step+1)/64+1) {
			shifted := trits{u[w].nonzero<<1 | carry.nonzero, u[w].negative<<1 | carry.negative}
			carry = trits{u[w].nonzero >> 63, u[w].negative >> 63}
			x, y := exchange(shifted, v[w], swap)
			u[w], v[w] = x, y.addScaled(k, x)
		}
		carry = trits{}
		for w := min(words, (2*r.N-step)/64+1) - 1; w >= 0; w-- {
			x, y := exchange(a[w], b[w], swap)
			y = y.addScaled(k, x)
			a[w], b[w] = x, trits{y.nonzero>>1 | carry.nonzero, y.negative>>1 | carry.negative}
			carry = trits{y.nonzero << 63, y.negative << 63}
		}
	}
	inverse := make(Poly, r.N)
	for i := range r.N - 1 {
		j := r.N - 2 - i
		nonzero, negative := u[j/64].nonzero>>(j%64)&1, (u[j/64].negative>>(j%64)^a[0].negative)&1
		inverse[i] = r.fromDigit(uint16(nonzero + nonzero&negative))
	}
	return inverse
}

// InverseS2 returns the inverse in S₂ of p mod 2. The inverse of zero is zero.
func (r Rq) InverseS2(p Poly) Poly {
	var a, b, u, v [maxWords]uint64
	words := (r.N + 63) / 64
	for w := range words {
		a[w] = r.phi(w)
	}
	for i, c := range p[:r.N-1] {
		j := r.N - 2 - i
		b[j/64] |= uint64((c^p[r.N-1])&1) << (j % 64)
	}
	v[0] = 1
	delta := int64(1)
	for step := range 2*r.N - 3 {
		k := -(b[0] & 1)
		swap := stepDelta(&delta, b[0])
		var carry uint64
		for w := range min(words, (step+1)/64+1) {
			shifted := u[w]<<1 | carry
			carry = u[w] >> 63
			u[w], v[w] = shifted^(shifted^v[w])&swap, v[w]^shifted&k
		}
		carry = 0
		for w := min(words, (2*r.N-step)/64+1) - 1; w >= 0; w-- {
			sum := b[w] ^ a[w]&k
			a[w], b[w] = a[w]^(a[w]^b[w])&swap, sum>>1|carry
			carry = sum << 63
		}
	}
	inverse := make(Poly, r.N)
	for i := range r.N - 1 {
		j := r.N - 2 - i
		inverse[i] = uint16(u[j/64] >> (j % 64) & 1)
	}
	return inverse
}

// InverseSq returns the reduced inverse of a in S_q, or zero if a is zero in S₂.
func (r Rq) InverseSq(a Poly) Poly {
	inverse, _ := r.LiftInverse(a, r.InverseS2(a), Software(r).Mul)
	return inverse
}

// LiftInverse turns v, the inverse of a in S₂, into its inverse in S_q. Each of Newton's steps
// doubles the number of right bits, at the price of two products by mul.
func (r Rq) LiftInverse(a, v Poly, mul func(a, b Poly) (Poly, error)) (Poly, error) {
	mask := r.mask()
	for right := 1; right < r.bits(); right *= 2 {
		residue, err := mul(v, a)
		if err != nil {
			return nil, err
		}
		residue[0] -= 2
		for i := range residue {
			residue[i] = -residue[i] & mask
		}
		if v, err = mul(v, residue); err != nil {
			return nil, err
		}
	}
	return r.ReduceSq(v), nil
}
