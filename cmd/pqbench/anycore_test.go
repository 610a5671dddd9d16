package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
)

// A usersCore is a folder that `pqbench new` made, under a path with spaces.
type usersCore string

func newUsersCore(t *testing.T, scheme, ops string) usersCore {
	t.Helper()
	toolchaintest.Require(t, "verilator")
	dir := filepath.Join(t.TempDir(), "my work", "my core")
	pqbench(t, "new", dir, "--scheme", scheme, "--op", ops).expect(t, 0, "pqbench run '"+dir+"'")
	return usersCore(dir)
}

// edit replaces each old text in a file by the new one that follows it.
func (c usersCore) edit(t *testing.T, name string, pairs ...string) usersCore {
	t.Helper()
	path := filepath.Join(string(c), name)
	before, err := os.ReadFile(path)
	after := strings.NewReplacer(pairs...).Replace(string(before))
	if err != nil || after == string(before) {
		t.Fatalf("%s was not changed: %v", name, err)
	}
	if err := os.WriteFile(path, []byte(after), 0o644); err != nil {
		t.Fatal(err)
	}
	return c
}

// coreThrough is a Saber core whose operands pass through the module `through` of a test folder.
func coreThrough(t *testing.T, folder, source, keys string) usersCore {
	t.Helper()
	c := newUsersCore(t, "saber", "mul")
	if err := os.CopyFS(string(c), os.DirFS(filepath.Join("testdata", "anycore", folder))); err != nil {
		t.Fatal(err)
	}
	c.edit(t, "core.toml", `"my_core_top.sv"]`, `"`+source+`", "my_core_top.sv"]`+"\n"+keys, "Lanes = 8", "Lanes = 2")
	return c.edit(t, "my_core_top.sv", ".wr_data_i(wr_data)", ".wr_data_i(passed)",
		"  my_core_kernel #(", "  logic [12:0] passed;\n  through u(aclk, wr_data, passed);\n  my_core_kernel #(")
}

func (c usersCore) run(t *testing.T, args ...string) outcome {
	t.Helper()
	return pqbench(t, append([]string{"run", string(c), "--vectors", "2", "--out", t.TempDir()}, args...)...)
}

// measured runs the core, which must be right, and gives its records.
func (c usersCore) measured(t *testing.T, args ...string) []record.Record {
	t.Helper()
	o := c.run(t, append(args, "--format", "json")...)
	var file struct{ Results []record.Record }
	if err := json.Unmarshal([]byte(o.stdout), &file); err != nil || len(file.Results) == 0 {
		t.Fatalf("no records (%v)\n%s", err, o.stderr)
	}
	for _, r := range file.Results {
		if r.Status != record.OK || r.Verified == 0 || r.LatencyCycles == 0 {
			t.Fatalf("%s is %s: %s", r.Op, r.Status, r.Message)
		}
	}
	return file.Results
}

func TestNewCoresPassAtOnce(t *testing.T) {
	for scheme, ops := range map[string]string{
		"kyber512": "mul,dot", "ml-kem-768": "ntt,intt,basemul", "ntruhps2048509": "mul,mulq",
	} {
		if got := newUsersCore(t, scheme, ops).measured(t, "--flow", "none"); len(got) != strings.Count(ops, ",")+1 {
			t.Errorf("%s: got %d records for %s", scheme, len(got), ops)
		}
	}
}

func TestNewRefusesWithARemedy(t *testing.T) {
	dir := string(newUsersCore(t, "saber", "mul").edit(t, "core.toml", "Lanes = 8", "Lanes = 5"))
	pqbench(t, "new", dir, "--scheme", "saber").expect(t, exitFailure, "exists already")
	if kept, _ := os.ReadFile(filepath.Join(dir, "core.toml")); !strings.Contains(string(kept), "Lanes = 5") {
		t.Error("the manifest was overwritten")
	}
	other := filepath.Join(t.TempDir(), "other")
	pqbench(t, "new", other).expect(t, exitFailure, "--scheme", "firesaber")
	pqbench(t, "new", other, "--scheme", "saber", "--op", "ntt").expect(t, exitFailure, "saber has no operation")
	pqbench(t, "new", other, "--scheme", "kyber768", "--op", "mul,ntt").expect(t, exitFailure, "no starter core")
}

func TestExampleCoresAreRight(t *testing.T) {
	toolchaintest.Require(t, "verilator", "ghdl")
	for name, scheme := range map[string]string{
		"burst_basemul": "ml-kem-768", "wide_saber": "lightsaber", "vhdl_saber": "saber",
	} {
		dir := "../../examples/" + name
		r := usersCore(dir).measured(t, "--flow", "none", "--scheme", scheme)[0]
		if want := map[string]string{"burst_basemul": "out: ÷2^16, signed"}[name]; r.Converted != want {
			t.Errorf("%s is marked %q, want %q", name, r.Converted, want)
		}
	}
}

const vendorSources = "sim_sources = ['rtl/ip_model.v']\nsynth_sources = ['rtl/ip_cells.v']"

func TestSloppyRTLRunsAndIsSynthesised(t *testing.T) {
	toolchaintest.Require(t, "yosys")
	r := coreThrough(t, "sloppy", "rtl/through.v", vendorSources).edit(t, "core.toml", "kernel  =", "#").measured(t)[0]
	if r.LUT == nil || r.ClockMHz != 0 || !strings.Contains(r.NoClock, "falling") {
		t.Errorf("want area and no clock, got %+v", r.Synthesis)
	}
}

func TestCyclesStandWhenSynthesisFails(t *testing.T) {
	toolchaintest.Require(t, "yosys")
	r := coreThrough(t, "sloppy", "rtl/through.v", "sim_sources = ['rtl/ip_model.v']").measured(t)[0]
	if r.LUT != nil || !strings.Contains(r.FlowError, "vendor_ip") {
		t.Errorf("want the missing module named, got %+v", r.Synthesis)
	}
}

func TestFullSystemVerilogWithItsKernelMeasuredAlone(t *testing.T) {
	toolchaintest.Require(t, "yosys")
	r := coreThrough(t, "modern", "through.sv", "include_dirs = ['include']\ndefines = ['ALL_BITS=13']").measured(t)[0]
	if strings.Contains(r.FlowError, "only a part of SystemVerilog") {
		t.Skip("this Yosys has no read_slang")
	}
	if r.FF == nil || r.Kernel == nil || r.Kernel.FF == nil {
		t.Fatalf("got %+v with the kernel %+v", r.Synthesis, r.Kernel)
	}
	// One multiplier a lane shows that the kernel kept the parameters of its instance.
	if *r.Kernel.DSP != 2 || *r.Kernel.FF >= *r.FF {
		t.Errorf("the kernel has %d DSP, and %d of the %d flip-flops", *r.Kernel.DSP, *r.Kernel.FF, *r.FF)
	}
}

func TestFaultsOfTheSourcesAreNamed(t *testing.T) {
	toolchaintest.Require(t, "yosys")
	for _, c := range []struct {
		file, old, new string
		want           []string
	}{
		{"core.toml", "sim_sources", "#", []string{"vendor_ip", "sim_sources"}},
		{"core.toml", "Lanes", "Lames", []string{"Lames", "no such parameter"}},
		{"core.toml", "Lanes = 2", "Lanes = 999", []string{"Lanes must be from 1 to N/2"}},
		{"core.toml", `"my_core_top"`, `"my_top"`, []string{"my_top", "correct top"}},
		{"core.toml", "schemes", "shemes", []string{"shemes: unknown key"}},
		{"rtl/through.v", "`timescale", "`include \"gone.vh\"\n`timescale", []string{"gone.vh", "include_dirs"}},
		{"rtl/through.v", "identity.hex", "gone.hex", []string{"gone.hex", "memory file is missing"}},
		{"my_core_top.sv", "aclk, aresetn,", "aclk, aresetn, enable,", []string{"enable", "core contract"}},
	} {
		core := coreThrough(t, "sloppy", "rtl/through.v", vendorSources).edit(t, c.file, c.old, c.new)
		core.run(t, "--flow", "none").expect(t, exitFailure, c.want...)
	}
}
