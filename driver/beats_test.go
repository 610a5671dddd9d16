package driver

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestUnpackUndoesPack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width := 16 << rapid.IntRange(0, 5).Draw(t, "width")
		fields := rapid.SliceOfN(rapid.SliceOfN(rapid.Byte(), 1, 200), 1, 4).Draw(t, "fields")
		var lengths []int
		for _, field := range fields {
			lengths = append(lengths, len(field))
		}
		packet := Pack(fields, width)
		if got, whole := Unpack(packet, lengths, width); !whole || !slices.EqualFunc(got, fields, slices.Equal) || len(packet)*8%width != 0 {
			t.Fatalf("%x gives %x", packet, got)
		}
		for _, other := range [][]byte{packet[width/8:], append(packet, make([]byte, width/8)...)} {
			if _, whole := Unpack(other, lengths, width); whole {
				t.Fatalf("took %d bytes for %d", len(other), len(packet))
			}
		}
	})
}
