package common_test

import (
	"bytes"
	"encoding/binary"
	"testing"

	"pgregory.net/rapid"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/host/job/jobtest"
)

// The widths of testdata/gearbox_stream.sv.
var widths = []int{1, 8, 13, 40, 48, 64}

func beatsOf(words []uint64) []byte {
	beats, _ := binary.Append(nil, binary.LittleEndian, words)
	return beats
}

func recut(words []uint64, in, out int) []uint64 {
	result := make([]uint64, (len(words)*in+out-1)/out)
	for bit := range len(words) * in {
		result[bit/out] |= words[bit/in] >> (bit % in) & 1 << (bit % out)
	}
	return result
}

func TestGearboxRecutsEveryPairOfWidths(t *testing.T) {
	for _, pausePercent := range []int{0, 40} {
		conditions := driver.Conditions{GapPercent: pausePercent, StallPercent: pausePercent, LongestPause: 6}
		device := jobtest.Bench(t, conditions, "word_mux.sv", "gearbox.sv", "testdata/gearbox_stream.sv")
		rapid.Check(t, func(r *rapid.T) {
			words := rapid.SliceOfN(rapid.Uint64(), 1, 70).Draw(r, "words")
			for i, in := range widths {
				for o, out := range widths {
					want := beatsOf(recut(words, in, out))
					request := driver.Request{Op: uint8(i<<4 | o), Data: beatsOf(words), ResponseBytes: len(want)}
					response, err := driver.Call(t.Context(), device, request)
					if err != nil || !bytes.Equal(response.Data, want) {
						r.Fatalf("from %d bits to %d: got %x, want %x (%v)", in, out, response.Data, want, err)
					}
					// The narrower side never waits, but for the zeros that fill the last word.
					most := (max(len(words)*in, len(want)/8*out)+min(in, out)-1)/min(in, out) + 2
					if pausePercent == 0 && response.Latency() > uint64(most) {
						r.Fatalf("from %d bits to %d: %d cycles, not %d", in, out, response.Latency(), most)
					}
				}
			}
		})
	}
}
