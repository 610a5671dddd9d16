package bitpack

import (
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
