package main

import (
	"testing"

	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
)

func TestSweepGoesOnPastFailuresAndResumes(t *testing.T) {
	toolchaintest.Require(t, "verilator")
	out := t.TempDir()
	args := []string{"sweep", faultyCore, "--flow", "none", "--timeout-cycles", "999", "--out", out, "--param"}
	pqbench(t, append(args, "Fault=garbled,none")...).expect(t, exitVerdict, `Fault="none"`, "391", "coefficient 77")
	pqbench(t, append(args, "Fault=garbled,none,silent")...).
		expect(t, exitVerdict, "2 of 3 points had finished before", "1 of those had failed", "391", "999 cycles")
	if saved := savedRecords(t, out); len(saved) != 3 {
		t.Errorf("saved %d records", len(saved))
	}
}

func TestSweepRefusesBadArguments(t *testing.T) {
	for want, args := range map[string][]string{
		"NAME=VALUE,VALUE": {"--param", "N"},
		"given twice":      {"--param", "N=1", "--param", "N=2"},
		"at most 100000":   {"--param", "N=1..1000", "--param", "Q=1..1000"},
		"unknown flow":     {"--flow", "xc7,ecp6"},
		"needs --slurm":    {"--sbatch=--time=5"},
	} {
		pqbench(t, append([]string{"sweep", faultyCore, "--out", t.TempDir()}, args...)...).expect(t, exitFailure, want)
	}
}
