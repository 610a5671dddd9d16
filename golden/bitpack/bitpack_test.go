package bitpack

import (
	"math/bits"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestPackingMatchesOneBitAtATime(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width, count := rapid.IntRange(1, 14).Draw(t, "width"), 4*rapid.IntRange(0, 40).Draw(t, "groups")
		fields := rapid.SliceOfN(rapid.Uint16(), count, count).Draw(t, "fields")
		want := make([]byte, Bytes(count, width))
		for bit := range count * width {
			want[bit/8] |= byte(fields[bit/width]>>(bit%width)&1) << (bit % 8)
		}
		if got := Append(nil, fields, width); !slices.Equal(got, want) {
			t.Fatalf("packed %x, want %x", got, want)
		}
		back := make([]uint16, count)
		rest := Unpack(back, append(want, 0xff), width)
		if len(rest) != 1 || !slices.EqualFunc(back, fields, func(a, b uint16) bool { return a == b%(1<<width) }) {
			t.Fatalf("unpacked %x and left %x", back, rest)
		}
	})
}

func TestBinomialOnEveryGroupInEveryPlace(t *testing.T) {
	const q = 3329
	for eta := 2; eta <= 5; eta++ {
		for group := range uint16(1) << (2 * eta) {
			groups, got := []uint16{group, ^group, group + 1, ^group - 1}, make([]uint16, 4)
			Binomial(got, Append(nil, groups, 2*eta), eta, q)
			for i, g := range groups {
				if want := bits.OnesCount16(g%(1<<eta)) - bits.OnesCount16(g>>eta%(1<<eta)); int(got[i]) != (want+q)%q {
					t.Fatalf("eta %d, bits %b: got %d, want %d", eta, g, got[i], want)
				}
			}
		}
	}
}
