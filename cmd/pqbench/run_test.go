package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
)

func savedRecords(t *testing.T, dir string) []record.Record {
	t.Helper()
	records, damaged, err := record.Load(dir)
	if err != nil || damaged != nil {
		t.Fatal(err, damaged)
	}
	return records
}

func TestCyclesAreCountedAsDefined(t *testing.T) {
	toolchaintest.Require(t, "verilator")
	out := t.TempDir()
	o := pqbench(t, "run", faultyCore, "--flow", "none", "--format", "json", "--out", out).expect(t, 0)
	printed, err := record.Read(strings.NewReader(o.stdout))
	if err != nil {
		t.Fatal(err)
	}
	// The core takes 256 beats, waits 7 cycles, and gives 128 beats, with no overlap.
	for _, r := range []record.Record{printed[0], savedRecords(t, out)[0]} {
		got := [...]int{*r.LoadCycles, *r.ComputeCycles, *r.UnloadCycles, r.LatencyCycles, int(r.IntervalCycles), *r.Mismatches}
		if got != [...]int{256, 7, 128, 391, 391, 0} || r.Verified <= 100 || r.LUT != nil || r.LatencyUS != 0 {
			t.Errorf("%v in %+v", got, r)
		}
	}
}

func TestAWrongCoreFailsTheRunAndLosesNoOtherResult(t *testing.T) {
	toolchaintest.Require(t, "verilator")
	out := t.TempDir()
	o := pqbench(t, "run", faultyCore+":kyber", faultyCore+":ntru", "--param", "Fault=padding", "--flow", "none", "--out", out)
	o.expect(t, exitVerdict, "padding is not zero")
	statuses := map[string]record.Status{}
	for _, r := range savedRecords(t, out) {
		statuses[r.Preset] = r.Status
	}
	if len(statuses) != 2 || statuses["kyber"] != record.OK || statuses["ntru"] != record.Wrong {
		t.Errorf("saved %v", statuses)
	}

	o = pqbench(t, "run", faultyCore, "--param", "Fault=garbled", "--seed", "7", "--out", out).expect(t, exitVerdict, "coefficient 77 of")
	first, _, _ := strings.Cut(labelled(t, o, "faulty:kyber ml-kem-768"), "\n")
	repeat(t, o).expect(t, exitVerdict, first)
}

func TestAHungCoreTimesOutInCycles(t *testing.T) {
	toolchaintest.Require(t, "verilator")
	out := t.TempDir()
	pqbench(t, "run", faultyCore, "--param", "Fault=silent", "--timeout-cycles", "999", "--out", out).expect(t, exitVerdict, "999 cycles")
	if r := savedRecords(t, out)[0]; r.Status != record.Hung || r.LatencyCycles != 0 {
		t.Errorf("%+v", r)
	}
}

func TestAFailedToolShowsItsErrorAndLog(t *testing.T) {
	toolchaintest.Require(t, "verilator")
	core := faultyWith(t, "")
	if err := os.WriteFile(filepath.Join(core, "faulty.sv"), []byte("module faulty; wire wire; endmodule\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	o := pqbench(t, "run", core, "--out", t.TempDir()).expect(t, exitFailure, "faulty.sv:1", "syntax error")
	if log, err := os.ReadFile(labelled(t, o, "log")); err != nil || !strings.Contains(string(log), "syntax error") {
		t.Errorf("log: %s, %v", log, err)
	}
}

func TestAnInterruptedRunSavesNoVerdict(t *testing.T) {
	toolchaintest.Require(t, "verilator")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	out := t.TempDir()
	// The first line of progress comes while the core is stuck.
	status := execute(ctx, []string{"run", faultyCore, "--param", "Fault=endless", "--out", out}, io.Discard, writerFunc(cancel))
	if records := savedRecords(t, out); status != exitFailure || len(records) != 0 {
		t.Errorf("status %d, records %+v", status, records)
	}
}

type writerFunc func()

func (f writerFunc) Write(text []byte) (int, error) {
	f()
	return len(text), nil
}

func TestUnknownNamesListTheChoices(t *testing.T) {
	for choice, args := range map[string][]string{
		"saber_mul":   {"sabre_mul"},
		"balanced":    {"saber_mul:quick"},
		"ntruhrss701": {"--scheme", "ntru"},
		"basemul":     {"--op", "multiply"},
		"xc7":         {"--flow", "xc8"},
		"json":        {"--format", "yaml"},
		"firesaber":   {"saber_mul", "--scheme", "kyber512"},
	} {
		pqbench(t, append([]string{"run"}, args...)...).expect(t, exitFailure, choice)
	}
	pqbench(t, "list").expect(t, 0, "saber_mul", "balanced (default)", "ml-kem-1024", "basemul", "xc7")
}
