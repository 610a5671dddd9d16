package main

import (
	"strings"
	"testing"

	"github.com/pqbench/pqbench/host/pqkem"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
)

func quickCodesign(t *testing.T, out string, args ...string) outcome {
	t.Helper()
	toolchaintest.Require(t, "verilator")
	return pqbench(t, append([]string{"codesign", "--flow", "none", "--vectors", "2", "--trials", "6", "--out", out}, args...)...)
}

func TestCodesignCountsWhatTheCoreDid(t *testing.T) {
	out := t.TempDir()
	quickCodesign(t, out, faultyCore).expect(t, 0, "12 mul", "circl", "Co-design: a key exchange", "Without a clock")
	o := quickCodesign(t, out, faultyCore, "--op", "Encaps", "--format", "json").expect(t, 0)
	printed, err := record.Read(strings.NewReader(o.stdout))
	if err != nil || len(printed) != 1 || len(savedRecords(t, out)) != 3 {
		t.Fatalf("printed %d records and saved %d (%v)", len(printed), len(savedRecords(t, out)), err)
	}
	// The core takes 391 cycles for a product, with no overlap.
	r := printed[0]
	if c := r.Codesign; r.Kind != record.KindCodesign || r.Verified != 24 || c.CoreCycles != 12*391 || c.BytesToCore != 12*1024 || c.Links != nil {
		t.Errorf("got %+v with %+v", r, c)
	}
	if want := "--op encaps --flow none --vectors 2 --trials 6"; !strings.HasSuffix(r.Command, want) {
		t.Errorf("the command %q does not end in %q", r.Command, want)
	}
}

func TestCodesignFailsAWrongCore(t *testing.T) {
	out := t.TempDir()
	quickCodesign(t, out, faultyCore, "--param", "Fault=garbled").expect(t, exitVerdict, "coefficient 77 of", "repeat with: pqbench codesign")
	for _, r := range savedRecords(t, out) {
		if r.Status == record.Wrong && r.Codesign != nil {
			t.Errorf("a wrong %s has figures", r.Op)
		}
	}
}

func TestCodesignRefusesBadOptions(t *testing.T) {
	for flag, want := range map[string]string{
		"--op=mul": "keygen, encaps, decaps", "--trials=1": "--trials takes", "--bus-speed=0": "positive",
		"--slow-host=NaN": "positive", "--pcie-delay=-1s": "negative", "--vectors=99999": "up to",
	} {
		pqbench(t, "codesign", flag).expect(t, exitFailure, want)
	}
}

func TestWholeKEMsOnASimulatedBoard(t *testing.T) {
	target, out := serveBoard(t, append(compactSaber, "--link", "xdma")...), t.TempDir()
	if _, err := pqkem.Open(t.Context(), "firesaber@"+target); err == nil || !strings.Contains(err.Error(), "built for saber") {
		t.Errorf("another scheme: got %v", err)
	}
	scheme, err := pqkem.Open(t.Context(), "saber@"+target)
	if err != nil {
		t.Fatal(err)
	}
	if _, _, err := scheme.GenerateKeyPair(); err != nil || scheme.Close() != nil {
		t.Fatalf("the Go API failed on the board: %v", err)
	}
	on := []string{"--target", target, "--scheme", "saber"}
	pqbench(t, append([]string{"kat", "--check", writeKAT(t, "saber", "1")}, on...)...).
		expect(t, 0, "(a simulated board)", "3 matvec")
	pqbench(t, append([]string{"handshake", "--trials", "6", "--out", out}, on...)...).
		expect(t, 0, "with a core", "simulated board")
	for _, r := range savedRecords(t, out) {
		if r.Kind != record.KindCodesign {
			continue
		}
		pcie := r.Codesign.Over(record.LinkPCIe)
		if !r.SimulatedBoard || r.Codesign.CoreCycles == 0 || pcie.Measured || pcie.TotalUS == 0 {
			t.Errorf("got %+v with %+v", r, r.Codesign)
		}
	}
}
