//go:build long

package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/pqbench/pqbench/driver/sim"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/job"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
	"github.com/pqbench/pqbench/host/verilate"
	"github.com/pqbench/pqbench/vectors/kat"
)

func TestEveryOutsideAnswer(t *testing.T) {
	checkOutsideFiles(t, slices.Clone[[]kat.Record])
}

func TestManyExchanges(t *testing.T) {
	const perFamily, perNTRUSet = 10_000, 1_000
	for _, jobs := range kemCores(t) {
		eachBuild(t, jobs, func(t *testing.T, j job.Job) {
			count := (perFamily + len(jobs) - 1) / len(jobs)
			if scheme, _ := golden.SchemeByName(j.Build.Scheme); scheme.Family == golden.NTRU {
				count = perNTRUSet
			}
			exchangeSimulated(t, j, count)
		})
	}
}

func TestEveryKEMCoreOverTheSimulatedUART(t *testing.T) {
	eachBuild(t, firstSchemes(t), func(t *testing.T, j job.Job) {
		pqbench(t, "verify", "--target", exchangeOverUART(t, j), "--op", "encaps", "--check", "refusal").expect(t, 0, "1 passed")
	})
}

// Icarus has unknown values too, which Verilator lacks.
func TestEveryKEMCoreUnderIcarus(t *testing.T) {
	eachBuild(t, firstSchemes(t), func(t *testing.T, j job.Job) {
		printed, err := underIcarus(t, usersCore(j.Build.Core), "--scheme", j.Build.Scheme, "--op", strings.Join(j.Ops, ","), "--timeout-cycles", "30000")
		if err != nil || !strings.Contains(printed, "PASS: 6 responses") {
			t.Errorf("%v\n%s", err, printed)
		}
	})
}

func TestAnExchangeThroughTheNetlist(t *testing.T) {
	toolchaintest.Require(t, "yosys")
	headline := slices.DeleteFunc(slices.Concat(kemCores(t)...), func(j job.Job) bool {
		return !slices.Contains([]string{"ml-kem-768", "saber", "ntruhps2048677", "ntruhrss701"}, j.Build.Scheme)
	})
	eachBuild(t, headline, func(t *testing.T, j job.Job) {
		runner := testRunner(t)
		circuit, err := runner.Netlist(t.Context(), j.Build.Synth)
		if err != nil {
			t.Fatal(err)
		}
		model, err := runner.Model(t.Context(), circuit, verilate.Options{})
		if err != nil {
			t.Fatal(err)
		}
		device, err := sim.Open(t.Context(), model, j.Conditions())
		if err != nil {
			t.Fatal(err)
		}
		defer device.Close()
		exchange(t, j, device, 1)
	})
}
