package ntru

import "github.com/pqbench/pqbench/golden/bitpack"

const sortKeyBits = 30

// weight is the number of non-zero coefficients in HPS's g and m.
func (r Rq) weight() int { return r.Q/8 - 2 }

// sampleIID takes each coefficient but the last from one byte.
func (r Rq) sampleIID(random []byte) Poly {
	p := make(Poly, r.N)
	for i, b := range random[:r.N-1] {
		p[i] = r.fromDigit(uint16(b % 3))
	}
	return p
}

// sampleIIDPlus is sampleIID with a correlation Σ aᵢ·aᵢ₊₁ that is not negative.
func (r Rq) sampleIIDPlus(random []byte) Poly {
	p := r.sampleIID(random)
	var correlation uint16
	for i := range r.N - 1 {
		correlation += p[i] * p[i+1]
	}
	sign := 1 - 2*(correlation>>(r.bits()-1)&1)
	for i := 0; i < r.N; i += 2 {
		p[i] = p[i] * sign & r.mask()
	}
	return p
}

// sampleFixed shuffles weight/2 ones and as many minus ones into place, by sorting random keys.
func (r Rq) sampleFixed(random []byte) Poly {
	var buffer, spare [maxN]uint32
	keys := buffer[:r.N-1]
	for i := range keys {
		// The keys are signed, so flipping the top bit puts them in unsigned order.
		keys[i] = uint32(bitpack.Word(random, uint(sortKeyBits*i)))<<2 ^ 1<<31
	}
	for i := range r.weight() / 2 {
		keys[i] |= 1
		keys[i+r.weight()/2] |= 2
	}
	radixSort(keys, spare[:len(keys)])
	p := make(Poly, r.N)
	for i, key := range keys {
		p[i] = r.fromDigit(uint16(key & 3))
	}
	return p
}

// radixSort is several times as fast as slices.Sort here, where sorting outweighs the product.
func radixSort(keys, spare []uint32) {
	for shift := 0; shift < 32; shift += 8 {
		var next [256]uint16
		for _, key := range keys {
			next[byte(key>>shift)]++
		}
		var total uint16
		for digit, count := range &next {
			next[digit], total = total, total+count
		}
		for _, key := range keys {
			spare[next[byte(key>>shift)]] = key
			next[byte(key>>shift)]++
		}
		keys, spare = spare, keys
	}
}
