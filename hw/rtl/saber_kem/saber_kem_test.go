package saberkem_test

import (
	"fmt"
	"testing"

	"github.com/pqbench/pqbench/host/job/jobtest"
	"github.com/pqbench/pqbench/host/measure"
)

type shape struct {
	scheme string
	taps   int
	// leadCycles is how long the sampler takes for the words that the first product waits for.
	leadCycles int
}

// halved is no preset. LightSaber's sampler is the slowest, so products follow it most closely.
var halved = shape{"lightsaber", 4, 10}

func (s shape) open(t *testing.T, pausePercent int) measure.Subject {
	params := map[string]int{"Taps": s.taps}
	return jobtest.Shape{Core: "saber_kem", Scheme: s.scheme, Params: params, PausePercent: pausePercent}.Open(t)
}

// The formula of docs/cores/saber_kem.md holds only if no product waits for the matrix or a hash.
func TestDecapsKeepsTheMultiplierBusy(t *testing.T) {
	for _, s := range []shape{{"saber", 8, 18}, {"lightsaber", 8, 31}, halved} {
		t.Run(fmt.Sprint(s), func(t *testing.T) {
			core := s.open(t, 0)
			rank, product := core.Scheme.Rank, 256/s.taps+s.taps
			latency := 32*rank + rank*(rank+2)*product + s.leadCycles + 113
			jobtest.ExpectCycles(t, core, "decaps", latency, latency+1)
		})
	}
}

func TestHalfTheMultiplierUnderPauses(t *testing.T) {
	core := halved.open(t, 40)
	for _, name := range []string{"keygen", "encaps", "decaps"} {
		if _, err := core.Run(t.Context(), jobtest.Must(core.Scheme.Op(name)), measure.DefaultSeed, 8); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
