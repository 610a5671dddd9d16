package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"

	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
)

const faultyCore = "./testdata/faulty"

func verifyFault(t *testing.T, preset, fault string, further ...string) outcome {
	t.Helper()
	toolchaintest.Require(t, "verilator")
	return pqbench(t, append([]string{"verify", faultyCore + ":" + preset, "--param", "Fault=" + fault, "--out", t.TempDir()}, further...)...)
}

// labelled gives what follows a label at the start of a line.
func labelled(t *testing.T, o outcome, label string) string {
	t.Helper()
	match := regexp.MustCompile(`(?m)^` + label + `: (.*)$`).FindStringSubmatch(o.stdout + o.stderr)
	if match == nil {
		t.Fatalf("no line %q in\n%s%s", label, o.stdout, o.stderr)
	}
	return match[1]
}

func repeat(t *testing.T, o outcome) outcome {
	t.Helper()
	words, err := shellquote.Split(labelled(t, o, "repeat with"))
	if err != nil {
		t.Fatal(err)
	}
	return pqbench(t, append(words[1:], "--out", t.TempDir())...)
}

func TestVerifyPassesARightCoreThatPrints(t *testing.T) {
	verifyFault(t, "kyber", "chatty").expect(t, 0, "7 passed, 1 not run", "no other operation")
}

func TestTrialsSideBySideGiveTheSameVerdicts(t *testing.T) {
	out := t.TempDir()
	for _, fault := range []string{"chatty", "gaps", "drops_beats"} {
		alone := verifyFault(t, "kyber", fault, "--jobs", "1", "--out", out)
		verifyFault(t, "kyber", fault, "--jobs", "5", "--out", out).expect(t, alone.status, alone.stdout)
	}
}

func TestEachCheckCatchesItsFault(t *testing.T) {
	for _, c := range []struct{ preset, fault, check, phrase string }{
		{"saber", "extreme", "corners", "failing input: a = -4*x^255; b = 1"},
		{"kyber", "gaps", "gaps", "wrong answer"},
		{"kyber", "drops_beats", "back-pressure", "changed while the beat waited"},
		{"kyber", "flickers", "back-pressure", "fell before its beat was taken"},
		{"kyber", "waits_for_ready", "back-pressure", "hung"},
		{"kyber", "unreset", "start-state", "all ones"},
		{"kyber", "sticky", "reset", "after a reset"},
		{"saber", "leaky", "constant-time", "depend on a secret"},
		{"kyber", "no_last", "corners", "no m_axis_tlast"},
		{"kyber", "status", "corners", "the status in m_axis_tuser is"},
		{"kyber", "silent", "corners", "it gave 0 beats"},
		{"kyber", "finish", "corners", "$finish"},
		{"kyber", "fatal", "corners", "out of luck"},
		{"kyber", "endless", "corners", "never ends"},
	} {
		t.Run(c.fault, func(t *testing.T) {
			t.Parallel()
			failed := ", mul " + c.check + "\n"
			o := verifyFault(t, c.preset, c.fault).expect(t, exitVerdict, failed, c.phrase, "failing input")
			waveform, err := os.ReadFile(labelled(t, o, "waveform"))
			if err != nil || !strings.Contains(string(waveform), "s_axis_tvalid") || !strings.Contains(string(waveform), "\n#60\n") {
				t.Errorf("no waveform of the request: %v", err)
			}
			if c.fault != "endless" {
				repeat(t, o).expect(t, exitVerdict, failed)
			}
		})
	}
}

func TestDiagnosis(t *testing.T) {
	for _, c := range []struct {
		preset, fault, phrase string
		declarable            bool
	}{
		{"kyber", "montgomery", "Montgomery reduction", true},
		{"kyber", "unscaled", "lacks its 1/128", true},
		{"kyber", "bit_reversed", "results are in bit-reversed order", true},
		{"kyber", "signed", "results are signed", true},
		{"kyber", "signed_input", "operands are signed", true},
		{"kyber", "unreduced", "unreduced", true},
		{"kyber", "shifted", "2 places late", false},
		{"kyber", "cyclic", "cyclic for negacyclic", false},
		{"kyber", "swapped_bytes", "swapped bytes", false},
		{"saber", "swapped_operands", "swapped operands", false},
		{"kyber", "leftover", "state is left from the last request", false},
		{"ntru", "padding", "non-zero padding", false},
	} {
		t.Run(c.fault, func(t *testing.T) {
			t.Parallel()
			o := verifyFault(t, c.preset, c.fault).expect(t, exitVerdict)
			if diagnosis := labelled(t, o, "diagnosis"); !strings.Contains(diagnosis, c.phrase) {
				t.Errorf("diagnosis %q lacks %q", diagnosis, c.phrase)
			}
			lines := regexp.MustCompile(`\[encoding\.mul\]\n(\w+put = .*\n)+`).FindString(o.stdout)
			if (lines != "") != c.declarable {
				t.Fatalf("lines to paste: %q", lines)
			}
			if c.declarable {
				pqbench(t, "verify", faultyWith(t, lines), "--param", "Fault="+c.fault, "--check", "corners,random").expect(t, 0)
			}
		})
	}
}

// faultyWith copies the faulty core for ML-KEM alone, with lines added to its manifest.
func faultyWith(t *testing.T, lines string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "faulty")
	manifest := "top = 'faulty'\nsources = ['faulty.sv']\nschemes = ['ml-kem-768']\nops = ['mul']\n"
	err := os.CopyFS(dir, os.DirFS(faultyCore))
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, "core.toml"), []byte(manifest+lines), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestNoDiagnosisWhereNoPatternFits(t *testing.T) {
	if o := verifyFault(t, "kyber", "garbled").expect(t, exitVerdict, "coefficient 77"); strings.Contains(o.stdout, "diagnosis") {
		t.Error(o.stdout)
	}
}

func TestVerifyRefusesBadArguments(t *testing.T) {
	pqbench(t, "verify").expect(t, exitFailure, "name a core")
	pqbench(t, "verify", faultyCore, "--check", "stalls").expect(t, exitFailure, "back-pressure")
}
