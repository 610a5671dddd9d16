package vectors

import (
	"fmt"
	"slices"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/golden/ntru"
)

// Rejections returns decapsulations that must give the rejection secret. Each polynomial of a valid
// ciphertext is altered in its first and last coefficients, and the whole at up to spread more,
// evenly apart. NTRU's also trip each of its checks alone.
func Rejections(s *golden.Scheme, spread int) (all []Vector) {
	e := randomExchange(s, 0, -1)
	_, _, decaps := s.KEMOps()
	field, count := decaps.Operands[1], s.N
	if s.Family == golden.NTRU {
		all, count = ntruRejections(e), s.N-1
	}
	stride := max(1, count*max(1, len(field.Parts))/max(1, spread))
	start, passed := 0, 0
	for part := range field.Split(e.ct) {
		width := part.Width
		if s.Family == golden.NTRU {
			width = s.CoefficientBits()
		}
		alter := func(i, bit int) {
			label := fmt.Sprintf("bit %d of coefficient %d of %s flipped", bit, i, field.Title(part))
			all = append(all, e.decaps(label, flipped(e.ct, 8*start+i*width+bit)))
		}
		// The lowest bit leaves the message as it was, so the re-encryption differs only there.
		for i := range count {
			if i == 0 || i == count-1 || (passed+i)%stride == stride/2 {
				alter(i, 0)
			}
		}
		alter(count/2, width-1)
		start, passed = start+part.Bytes, passed+count
	}
	return all
}

// ntruRejections adds to a valid ciphertext r·h + m what makes it that of another r or m.
func ntruRejections(e exchange) (all []Vector) {
	s, n := e.scheme, e.scheme.N
	kem := ntru.KEM{Params: s.NTRUParams, Ring: ntru.Software(s.NTRUParams.Rq)}
	// An m whose coefficients do not sum to zero brings a multiple of Φ into the ciphertext.
	// If those of f do, Φ·f is zero, and decryption does not notice.
	seed := slices.Clone(e.seed)
	for i := range n / 2 {
		seed[n/2+i] = 2 * (seed[i] % 3)
	}
	e = newExchange(s, seed, e.random)
	r, m, _, _ := kem.Decrypt(e.sk, e.ct)
	plus := func(label string, change ntru.Poly) {
		for i, c := range kem.UnpackRq(e.ct) {
			change[i] += c
		}
		all = append(all, e.decaps(label, kem.PackRq(change)))
	}

	used := (n - 1) * s.CoefficientBits()
	for bit := used; bit < 8*len(e.ct); bit++ {
		all = append(all, e.decaps(fmt.Sprintf("spare bits: bit %d is set", bit-used), flipped(e.ct, bit)))
	}
	for _, c := range []struct{ place, value int }{{0, 2}, {n - 2, -2}, {1, 3}, {n / 2, 4}, {n / 3, s.Q/16 + 1}} {
		change := make(ntru.Poly, n)
		change[c.place] = (uint16(c.value) - r[c.place]) & uint16(s.Q-1)
		plus(fmt.Sprintf("range of r: coefficient %d is %d", c.place, c.value), kem.Mul(change, kem.UnpackRq(e.pk)))
	}
	if kem.HRSS {
		return all
	}
	const minusOne = 0xffff
	zero, one, negative := slices.Index(m, 0), slices.Index(m, 1), slices.Index(m, uint16(s.Q-1))
	lastZero := n - 2
	for m[lastZero] != 0 {
		lastZero--
	}
	for _, c := range []struct {
		label   string
		changes map[int]uint16
	}{
		{"a 1 and a -1 too many", map[int]uint16{zero: 1, lastZero: minusOne}},
		{"a 1 and a -1 too few", map[int]uint16{one: minusOne, negative: 1}},
		{"a 1 too many", map[int]uint16{lastZero: 1}},
		{"a -1 too few", map[int]uint16{negative: 1}},
		{"a 1 in place of a -1", map[int]uint16{negative: 2}},
	} {
		change := make(ntru.Poly, n)
		for place, value := range c.changes {
			change[place] = value
		}
		plus("weight of m: "+c.label, change)
	}
	return all
}
