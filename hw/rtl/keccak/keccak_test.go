package keccak_test

import (
	"bytes"
	"crypto/sha3"
	"math/rand/v2"
	"testing"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/host/job/jobtest"
)

const laneBytes = 8

type function struct {
	name   string
	rate   int
	suffix byte
	sum    func(message []byte, length int) []byte
}

var functions = []function{
	{"SHAKE128", 168, 0x1f, sha3.SumSHAKE128},
	{"SHAKE256", 136, 0x1f, sha3.SumSHAKE256},
	{"SHA3-256", 136, 0x06, func(m []byte, _ int) []byte { sum := sha3.Sum256(m); return sum[:] }},
	{"SHA3-512", 72, 0x06, func(m []byte, _ int) []byte { sum := sha3.Sum512(m); return sum[:] }},
}

func bench(t *testing.T, pausePercent int) driver.Device {
	conditions := driver.Conditions{GapPercent: pausePercent, StallPercent: pausePercent, LongestPause: 40}
	return jobtest.Bench(t, conditions, "keccak_pkg.sv", "../common/word_mux.sv", "keccak_chi.sv", "keccak_round.sv",
		"keccak_sponge.sv", "keccak_absorber.sv", "keccak_squeezer.sv", "testdata/keccak_stream.sv")
}

// hash checks a random message, whose last lane ends in bytes to ignore, and gives the latency.
func (f function) hash(t *testing.T, device driver.Device, length, blocksOut int) uint64 {
	t.Helper()
	lanes := max(1, (length+laneBytes-1)/laneBytes)
	data := make([]byte, (1+lanes)*laneBytes)
	_, _ = rand.NewChaCha8([32]byte{byte(length), byte(length >> 8)}).Read(data)
	copy(data, []byte{byte(f.rate / laneBytes), f.suffix, byte(length - (lanes-1)*laneBytes), byte(blocksOut)})
	response, err := driver.Call(t.Context(), device, driver.Request{Data: data, ResponseBytes: blocksOut * f.rate})
	if err != nil {
		t.Fatal(err)
	}
	if want := f.sum(data[laneBytes:][:length], blocksOut*f.rate); !bytes.HasPrefix(response.Data, want) {
		t.Fatalf("%s of %d bytes is %x, not %x", f.name, length, response.Data, want)
	}
	return response.Latency()
}

func TestEveryLengthUpToThreeBlocks(t *testing.T) {
	for _, pausePercent := range []int{0, 30} {
		device := bench(t, pausePercent)
		for _, f := range functions {
			for length := range 3*f.rate + 1 {
				f.hash(t, device, length, 1+length%3)
			}
		}
	}
}

func TestABlockTakes24Cycles(t *testing.T) {
	device := bench(t, 0)
	for _, f := range functions {
		base := f.hash(t, device, 5*f.rate, 1)
		if in, out := f.hash(t, device, 6*f.rate, 1)-base, f.hash(t, device, 5*f.rate, 2)-base; in != 24 || out != 24 {
			t.Errorf("%s: a further block takes %d cycles in and %d out", f.name, in, out)
		}
	}
}
