package kyberntt_test

import (
	"fmt"
	"testing"

	"github.com/pqbench/pqbench/driver/sim"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/job"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
	"github.com/pqbench/pqbench/host/verilate"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func jobFor(t *testing.T, scheme string, overrides design.Params) (job.Runner, job.Job) {
	tools, store := toolchaintest.Require(t, "verilator")
	selection := job.Selection{Cores: []string{"kyber_ntt"}, Schemes: []string{scheme}}
	return job.Runner{Tools: tools, Cache: store}, must(selection.Jobs(job.Job{Overrides: overrides}))[0]
}

// A shape is a size of the core that no preset has, and how often its streams pause.
type shape struct {
	scheme                     string
	width, lanes, pausePercent int
}

// run checks every operation against the golden model, and gives the cycles of each.
func (s shape) run(t *testing.T) map[string]record.Cycles {
	runner, j := jobFor(t, s.scheme, design.Params{
		"Width": design.Value(fmt.Sprint(s.width)), "Lanes": design.Value(fmt.Sprint(s.lanes)),
	})
	conditions := j.Conditions()
	conditions.GapPercent, conditions.StallPercent, conditions.LongestPause = s.pausePercent, s.pausePercent, 8
	device := must(sim.Open(t.Context(), must(runner.Model(t.Context(), j.Build.Sim, verilate.Options{})), conditions))
	t.Cleanup(func() { _ = device.Close() })
	core := must(j.Subject(device))
	cycles := map[string]record.Cycles{}
	for _, name := range j.Build.Ops {
		result, err := core.Run(t.Context(), must(core.Scheme.Op(name)), measure.DefaultSeed, 20)
		if err != nil {
			t.Fatal(err)
		}
		cycles[name] = result.Cycles
	}
	return cycles
}

// The formulas are those of docs/cores/kyber_ntt.md.
func TestCyclesFollowTheFormulas(t *testing.T) {
	const k, lanes, steps = 4, 8, 128 / 8
	cycles := shape{"ml-kem-1024", 16 * lanes, lanes, 0}.run(t)
	for name, units := range map[string]int{
		"mul": 31, "dot": 22*k + 9, "ntt": 10, "intt": 11, "basemul": 12, "matvec": 8*k*k + 19*k, "rowvec": 18*k + 9,
	} {
		got := cycles[name]
		if got.LatencyCycles != units*steps+7 || got.IntervalCycles != float64(units*steps+1) {
			t.Errorf("%s: latency %d and interval %g, want %d and %d",
				name, got.LatencyCycles, got.IntervalCycles, units*steps+7, units*steps+1)
		}
	}
}

// The layouts, the twiddles and the pauses between passes differ for every number of lanes.
func TestOtherShapesAreRight(t *testing.T) {
	for _, s := range []shape{{"ml-kem-512", 16, 4, 30}, {"ml-kem-768", 512, 32, 0}} {
		t.Run(fmt.Sprint(s), func(t *testing.T) { s.run(t) })
	}
}
