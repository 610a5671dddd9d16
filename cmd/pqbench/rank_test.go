package main

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pqbench/pqbench/host/rank"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
)

func (c paperCore) saveKEM(dir, flow string, cycles int) {
	for _, op := range rank.KEMOps {
		c.save(dir, op, cycles, 1000, flow)
	}
}

func TestRankAnswersFromRecordsAndSaysWhatIsMissing(t *testing.T) {
	core, dir := newPaperCore(t), t.TempDir()
	pqbench(t, "rank", dir).expect(t, exitFailure, "no records", "--measure")
	core.save(dir, "mul", 100, 1000, "xc7")
	pqbench(t, "rank", dir).expect(t, exitFailure, "keygen, encaps and decaps", "--measure")

	core.saveKEM(dir, "ecp5", 5000)
	core.saveKEM(dir, "xc7", 1000)
	o := pqbench(t, "rank", dir, "--category", "3", "--published").expect(t, 0, "12.0 #1", "Roy and Basso", "HQC-128",
		"pqbench run --op keygen,encaps,decaps --scheme ml-kem-768,ntruhps4096821\n",
		"pqbench codesign --scheme ml-kem-768,saber,ntruhps4096821\n")
	if strings.Contains(o.stdout, "Flow ecp5") || strings.Contains(o.stdout, "SABER_HW multiplier") {
		t.Errorf("more than whole KEMs by one flow:\n%s", o.stdout)
	}
	pqbench(t, "rank", dir, "--flow", "ecp5", "--scheme", "saber").expect(t, 0, "60.0 #1", "pqbench codesign --scheme saber --flow ecp5\n")

	core.edit()
	pqbench(t, "rank", dir, "--scheme", "saber", "--headline").expect(t, 0, "12.0§", "decaps --scheme saber\n")
	pqbench(t, "rank", dir, "--format", "svg").expect(t, exitFailure, "3 plots", "--headline")
	pqbench(t, "rank", dir, "--category", "2").expect(t, exitFailure, "choose from 3")
	pqbench(t, "rank", dir, "--measure", "--scheme", "sabre").expect(t, exitFailure, "firesaber")
	pqbench(t, "rank", dir, "--measure", "--format", "word").expect(t, exitFailure, "choose from table")

	page := putText(t, filepath.Join(t.TempDir(), "README.md"),
		"<!-- pqbench report --headline -->\n<!-- /pqbench report -->\n<!-- pqbench report --peers --op keygen,encaps,decaps -->\n<!-- /pqbench report -->\n")
	pqbench(t, "report", dir, "--update", page).expect(t, 0)
	if text := textOf(t, page); !strings.Contains(text, "| 3 | saber | **12.0§**") || !strings.Contains(text, "| 80.4 | 7,547 | 607k |") {
		t.Error(text)
	}
}

func TestRankMeasuresWhatIsMissingOnce(t *testing.T) {
	toolchaintest.Require(t, "verilator")
	dir := filepath.Join(t.TempDir(), "new")
	measure := []string{"rank", dir, "--measure", "--scheme", "lightsaber", "--flow", "none"}
	pqbench(t, measure...).expect(t, 0, "pqbench run", "pqbench codesign", "Whole hardware: a key exchange", "Software: a key exchange")
	var builds []string
	for _, r := range savedRecords(t, dir) {
		builds = append(builds, string(r.Kind)+" "+r.Name())
	}
	if want := []string{"codesign saber_mul:balanced", "core saber_kem:balanced"}; len(builds) != 6 || !slices.Equal(slices.Compact(builds), want) {
		t.Errorf("measured %q, want three each of %q", builds, want)
	}
	if o := pqbench(t, measure...).expect(t, 0); o.stderr != "" {
		t.Errorf("measured again:\n%s", o.stderr)
	}
	quickCodesign(t, dir, "saber_kem", "--scheme", "lightsaber").expect(t, 0, "1 decaps", "Whole hardware behind a host")
}
