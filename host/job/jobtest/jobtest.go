// Package jobtest simulates parts of cores for their tests.
package jobtest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/driver/sim"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/job"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
	"github.com/pqbench/pqbench/host/verilate"
)

// Bench simulates RTL files. The last one names and holds the top, which has a core's ports.
func Bench(t *testing.T, conditions driver.Conditions, paths ...string) driver.Device {
	t.Helper()
	var d design.Design
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		d.Top = strings.TrimSuffix(filepath.Base(path), ".sv")
		d.Sources = append(d.Sources, design.File{Name: filepath.Base(path), Content: content})
	}
	tools, store := toolchaintest.Require(t, "verilator")
	runner := job.Runner{Tools: tools, Cache: store}
	model, err := runner.Model(t.Context(), d, verilate.Options{})
	if err != nil {
		t.Fatal(err)
	}
	device, err := sim.Open(t.Context(), model, conditions)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = device.Close() })
	return device
}
