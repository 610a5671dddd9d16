package starter

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/driver/sim"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/manifest"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
	"github.com/pqbench/pqbench/host/verilate"
)

// echoCase gives a request for the core in testdata/echo, and its response.
func echoCase(random *rand.Rand) (driver.Request, []byte) {
	const n, bits, width = 37, 11, 64
	op := uint8(random.Uint32())
	var sent, want [][]byte
	for range 2 {
		poly := make([]uint16, n)
		for i := range poly {
			poly[i] = uint16(random.IntN(1 << bits))
		}
		sent = append(sent, golden.Encode(poly))
		// Only the first stage sees the code; the others get the status of the one before.
		for i := 0; i < n; i += width / 16 {
			poly[i] ^= uint16(op)
		}
		want = append(want, golden.Encode(poly))
	}
	data := driver.Pack(sent, width)
	return driver.Request{Op: op, Data: data, ResponseBytes: len(data)}, driver.Pack(want, width)
}

func TestAdaptersCarryEveryWord(t *testing.T) {
	tools, store := toolchaintest.Require(t, "verilator")
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	core, _, err := manifest.Open("testdata/echo")
	must(err)
	build, err := core.Build("", "saber", nil)
	must(err)
	model, err := verilate.Core(t.Context(), tools, store, build.Sim, verilate.Options{})
	must(err)
	device, err := sim.Open(t.Context(), model, driver.Conditions{})
	must(err)
	defer device.Close()

	random := rand.New(rand.NewPCG(1, 2))
	for seed, conditions := range []driver.Conditions{
		{}, {Start: driver.StartOnes}, {GapPercent: 50}, {StallPercent: 50}, {WaitForValid: true},
		{GapPercent: 20, StallPercent: 20, LongestPause: 100},
	} {
		conditions.Seed, conditions.TimeoutCycles = uint64(seed), 1000
		must(device.PowerUp(t.Context(), conditions))
		for cycles := 1; cycles < 150; cycles += 3 {
			requests, wants := make([]driver.Request, 6), make([][]byte, 6)
			for i := range requests {
				requests[i], wants[i] = echoCase(random)
			}
			must(device.Stream(t.Context(), driver.BackToBack, slices.Values(requests), func(r driver.Response) error {
				if r.Status != 0 || !bytes.Equal(r.Data, wants[0]) {
					t.Errorf("under %+v: got status %d and\n%x, want\n%x", conditions, r.Status, r.Data, wants[0])
				}
				wants = wants[1:]
				return nil
			}))
			must(device.Interrupt(t.Context(), requests[0], cycles))
		}
	}
}
