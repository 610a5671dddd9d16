package kyber

import (
	"testing"

	"github.com/pqbench/pqbench/golden/bitpack"
)

func TestEveryTwiddleTimesEveryValue(t *testing.T) {
	for _, f := range append(zetas[:], newFactor(inverse128)) {
		for x := range uint32(1 << 16) {
			y := 0xffff - x
			even, odd := newPair(uint16(x), uint16(y)).times(f).reduced()
			if uint32(even) != x*uint32(f.value)%Q || uint32(odd) != y*uint32(f.value)%Q {
				t.Fatalf("(%d, %d)·%d gave (%d, %d)", x, y, f.value, even, odd)
			}
		}
	}
}

func TestCompressionRoundsEveryValueToTheNearest(t *testing.T) {
	for _, d := range []int{1, 4, 5, 10, 11} {
		for x := range Q {
			p, y := Poly{uint16(x)}, (x<<(d+1)+Q)/(2*Q)%(1<<d)
			packed := appendCompressed(nil, &p, d)
			decompress(&p, packed, d)
			if got := bitpack.Word(packed, 0); got != uint64(y) || int(p[0]) != (2*y*Q+1<<d)>>(d+1) {
				t.Fatalf("%d in %d bits gave %d and came back as %d", x, d, got, p[0])
			}
		}
	}
}
