package main

import (
	"bytes"
	"slices"
	"testing"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/codesign"
	"github.com/pqbench/pqbench/host/job"
	"github.com/pqbench/pqbench/host/manifest"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
	"github.com/pqbench/pqbench/vectors"
)

// kemCores gives, for each built-in core with KEM operations, the jobs of its default preset.
func kemCores(t *testing.T) (all [][]job.Job) {
	t.Helper()
	toolchaintest.Require(t, "verilator")
	cores, err := manifest.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	for _, core := range cores {
		if !slices.Contains(job.Ops(core, core.DefaultPreset), golden.Decaps) {
			continue
		}
		jobs, err := job.Selection{Cores: []string{core.Name}, Ops: []string{golden.KeyGen, golden.Encaps, golden.Decaps}}.Jobs(job.Job{Seed: measure.DefaultSeed})
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, jobs)
	}
	if len(all) == 0 {
		t.Skip("no built-in core is a whole KEM")
	}
	return all
}

func eachBuild(t *testing.T, jobs []job.Job, test func(*testing.T, job.Job)) {
	for _, j := range jobs {
		t.Run(j.Build.Core+"/"+j.Build.Scheme, func(t *testing.T) { test(t, j) })
	}
}

// firstSchemes is one build of each KEM core.
func firstSchemes(t *testing.T) (firsts []job.Job) {
	for _, jobs := range kemCores(t) {
		firsts = append(firsts, jobs[0])
	}
	return firsts
}

func testRunner(t *testing.T) *job.Runner {
	tools, store := toolchaintest.Require(t, "verilator")
	return &job.Runner{Tools: tools, Cache: store}
}

// exchange feeds a core its own keys and ciphertexts. Every response is held to the golden model.
func exchange(t *testing.T, j job.Job, device driver.Device, count int) {
	t.Helper()
	subject, err := j.Subject(device)
	if err != nil {
		t.Fatal(err)
	}
	core := codesign.New(t.Context(), subject, j.Ops)
	keyGen, encaps, decaps := subject.Scheme.KEMOps()
	for i := range count {
		run := func(op *golden.Op, operands ...[]byte) [][]byte {
			results, err := core.Run(op, operands)
			if err != nil {
				t.Fatalf("exchange %d: %v", i, err)
			}
			return results
		}
		const seed = 2 // not that of `run` and `verify`
		keys := run(keyGen, vectors.RandomOperands(subject.Scheme, keyGen, seed, i)...)
		sent := run(encaps, keys[0], vectors.RandomOperands(subject.Scheme, encaps, seed, i)[1])
		if received := run(decaps, keys[1], sent[0]); !bytes.Equal(received[0], sent[1]) {
			t.Fatalf("exchange %d: the two sides have different secrets", i)
		}
		if (i+1)%100 == 0 || i+1 == count {
			t.Logf("%d of %d exchanges", i+1, count)
		}
	}
	if core.RoundTrips != 3*count || len(core.OnHost) > 0 {
		t.Errorf("the core answered %v, and the host did %v", core.Calls, core.OnHost)
	}
}

func exchangeSimulated(t *testing.T, j job.Job, count int) {
	t.Helper()
	device, err := testRunner(t).Simulate(t.Context(), j)
	if err != nil {
		t.Fatal(err)
	}
	defer device.Close()
	exchange(t, j, device, count)
}

func TestAFewExchanges(t *testing.T) {
	eachBuild(t, slices.Concat(kemCores(t)...), func(t *testing.T, j job.Job) { exchangeSimulated(t, j, 2) })
}

// exchangeOverUART checks a known answer, whose keygen, encaps and decaps make one exchange.
func exchangeOverUART(t *testing.T, j job.Job) (target string) {
	target = serveBoard(t, j.Build.Core, "--scheme", j.Build.Scheme, "--link", "uart")
	pqbench(t, "kat", "--check", writeKAT(t, j.Build.Scheme, "1"), "--scheme", j.Build.Scheme, "--target", target).
		expect(t, 0, "a simulated board", "1 decaps, 1 encaps, 1 keygen")
	return target
}

func TestAnExchangeOverTheSimulatedUART(t *testing.T) {
	eachBuild(t, firstSchemes(t)[:1], func(t *testing.T, j job.Job) { exchangeOverUART(t, j) })
}
