package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pqbench/pqbench/host/export"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
)

// underIcarus exports one random vector of a core, and gives what its testbench printed.
func underIcarus(t *testing.T, core usersCore, args ...string) (string, error) {
	t.Helper()
	tools, _ := toolchaintest.Require(t, "verilator", "iverilog", "vvp")
	if version, _ := tools.Version(t.Context(), "iverilog"); strings.HasPrefix(version, "11.") && os.Getenv("CI") == "" {
		t.Skip("Icarus 11 cannot read the adapters")
	}
	out := t.TempDir()
	args = append([]string{"export", string(core), "--out", out, "--vectors", "1", "--corners=false"}, args...)
	pqbench(t, args...).expect(t, 0, "iverilog -g2012")
	builds, err := os.ReadDir(out)
	if err != nil || len(builds) != 1 {
		t.Fatalf("got the folders %v: %v", builds, err)
	}
	dir := filepath.Join(out, builds[0].Name())
	if _, err := tools.Run(t.Context(), dir, "iverilog", "-g2012", "-s", "pqbench_tb", "-f", export.FileList); err != nil {
		t.Fatal(err)
	}
	printed, err := tools.Run(t.Context(), dir, "vvp", "a.out")
	return string(printed), err
}

func TestExportedTestbenchPassesRightCores(t *testing.T) {
	for core, want := range map[usersCore]string{
		newUsersCore(t, "kyber768", "ntt,basemul"): "PASS: 4 responses",
		"../../examples/burst_basemul":             "PASS: 2 responses", // signed, in Montgomery form
	} {
		if printed, err := underIcarus(t, core); err != nil || !strings.Contains(printed, want) {
			t.Errorf("%s: %v\n%s", core, err, printed)
		}
	}
}

func TestExportedTestbenchFailsWrongCores(t *testing.T) {
	for want, edit := range map[string][]string{
		"unknown bits in 0xxx": {".rd_data_i(rd_data)", ".rd_data_i(rd_addr == 8 ? 'x : rd_data)"},
		": got ":               {".rd_data_i(rd_data)", ".rd_data_i(rd_data ^ 12'd1)"},
		"tlast is 0":           {".N(N), .Width", ".N(N), .Results(2), .Width"},
		"the core hung":        {".done_i(done)", ".done_i(1'b0)"},
	} {
		core := newUsersCore(t, "kyber768", "basemul").edit(t, "my_core_top.sv", edit...)
		printed, err := underIcarus(t, core, "--width", "16", "--timeout-cycles", "1000")
		if err == nil || !strings.Contains(printed, want) || strings.Contains(printed, "PASS") {
			t.Errorf("want a failure with %q, got %v\n%s", want, err, printed)
		}
	}
}

func TestExportOverwritesOnlyAnExport(t *testing.T) {
	out := t.TempDir()
	args := []string{"export", "../../examples/burst_basemul", "--width", "32", "--vectors", "1", "--out", out}
	pqbench(t, args...).expect(t, 0)
	pqbench(t, args...).expect(t, 0)
	if err := os.Remove(filepath.Join(out, "burst_basemul-ml-kem-768", export.FileList)); err != nil {
		t.Fatal(err)
	}
	pqbench(t, args...).expect(t, exitFailure, "no export", "--out")
	pqbench(t, "export", "../../examples/burst_basemul", "--width", "24").expect(t, exitFailure, "power of two")
}
