// Package jobtest simulates cores and their parts for the tests of the RTL.
package jobtest

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/driver/sim"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/job"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
	"github.com/pqbench/pqbench/host/verilate"
)

// Must ends the test on an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A Shape is a built-in core with parameters of the test's own, and how often its streams pause.
type Shape struct {
	Core, Scheme string
	Params       map[string]int
	PausePercent int
}

// Open simulates the core in that shape.
func (s Shape) Open(t *testing.T) measure.Subject {
	t.Helper()
	overrides := design.Params{}
	for name, value := range s.Params {
		overrides[name] = design.Value(strconv.Itoa(value))
	}
	j := Must(job.Selection{Cores: []string{s.Core}, Schemes: []string{s.Scheme}}.Jobs(job.Job{Overrides: overrides}))[0]
	conditions := j.Conditions()
	conditions.GapPercent, conditions.StallPercent, conditions.LongestPause = s.PausePercent, s.PausePercent, 8
	return Must(j.Subject(simulate(t, j.Build.Sim, conditions)))
}

// ExpectCycles checks an operation against the golden model, and its cycles against those given.
func ExpectCycles(t *testing.T, core measure.Subject, op string, latency, interval int) {
	t.Helper()
	got := Must(core.Run(t.Context(), Must(core.Scheme.Op(op)), measure.DefaultSeed, 16)).Cycles
	if got.LatencyCycles != latency || got.IntervalCycles != float64(interval) {
		t.Errorf("%s: latency %d and interval %g, want %d and %d", op, got.LatencyCycles, got.IntervalCycles, latency, interval)
	}
}

// Bench simulates RTL files. The last one names and holds the top, which has a core's ports.
func Bench(t *testing.T, conditions driver.Conditions, paths ...string) driver.Device {
	t.Helper()
	var d design.Design
	for _, path := range paths {
		d.Top = strings.TrimSuffix(filepath.Base(path), ".sv")
		d.Sources = append(d.Sources, design.File{Name: filepath.Base(path), Content: Must(os.ReadFile(path))})
	}
	return simulate(t, d, conditions)
}

func simulate(t *testing.T, d design.Design, conditions driver.Conditions) driver.Device {
	tools, store := toolchaintest.Require(t, "verilator")
	runner := job.Runner{Tools: tools, Cache: store}
	device := Must(sim.Open(t.Context(), Must(runner.Model(t.Context(), d, verilate.Options{})), conditions))
	t.Cleanup(func() { _ = device.Close() })
	return device
}
