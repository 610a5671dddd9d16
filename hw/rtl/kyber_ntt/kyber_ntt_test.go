package kyberntt_test

import (
	"fmt"
	"testing"

	"github.com/pqbench/pqbench/host/job/jobtest"
	"github.com/pqbench/pqbench/host/measure"
)

// open simulates a size of the core that no preset has.
func open(t *testing.T, scheme string, width, lanes, pausePercent int) measure.Subject {
	params := map[string]int{"Width": width, "Lanes": lanes}
	return jobtest.Shape{Core: "kyber_ntt", Scheme: scheme, Params: params, PausePercent: pausePercent}.Open(t)
}

// The formulas are those of docs/cores/kyber_ntt.md.
func TestCyclesFollowTheFormulas(t *testing.T) {
	const k, lanes, steps = 4, 8, 128 / 8
	core := open(t, "ml-kem-1024", 16*lanes, lanes, 0)
	for op, units := range map[string]int{
		"mul": 31, "dot": 22*k + 9, "ntt": 10, "intt": 11, "basemul": 12, "matvec": 8*k*k + 19*k, "rowvec": 18*k + 9,
	} {
		jobtest.ExpectCycles(t, core, op, units*steps+7, units*steps+1)
	}
}

// The layouts, the twiddles and the pauses between passes differ for every number of lanes.
func TestOtherShapesAreRight(t *testing.T) {
	for _, s := range []struct {
		scheme                     string
		width, lanes, pausePercent int
	}{{"ml-kem-512", 16, 4, 30}, {"ml-kem-768", 512, 32, 0}} {
		t.Run(fmt.Sprint(s), func(t *testing.T) {
			core := open(t, s.scheme, s.width, s.lanes, s.pausePercent)
			for _, op := range core.Scheme.Ops {
				if op.IsKEM() {
					continue
				}
				if _, err := core.Run(t.Context(), op, measure.DefaultSeed, 20); err != nil {
					t.Error(err)
				}
			}
		})
	}
}
