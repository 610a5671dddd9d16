package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
)

func writeKAT(t *testing.T, scheme, count string) (path string) {
	t.Helper()
	return strings.TrimSpace(pqbench(t, "kat", "--scheme", scheme, "--count", count, "--out", t.TempDir()).expect(t, 0).stdout)
}

func TestKATWritesAndChecks(t *testing.T) {
	dir := t.TempDir()
	if o := pqbench(t, "kat", "--count", "2", "--out", dir).expect(t, 0); strings.Count(o.stdout, ".rsp\n") != 13 {
		t.Errorf("wrote %s", o.stdout)
	}
	path := filepath.Join(dir, "kyber768.rsp")
	pqbench(t, "kat", "--check", path, "--scheme", "Kyber-768").expect(t, 0, "2 of 2 records match")
	pqbench(t, "kat", "--check", path, "--scheme", "ml-kem-768").expect(t, exitVerdict, "record 0", "pk differs", "--scheme kyber768")
	pqbench(t, "kat", "--check", path, "--scheme", "saber").expect(t, exitVerdict, "pk has 1184 bytes", "--scheme kyber768")
	pqbench(t, "kat", "--check", path).expect(t, exitFailure, "needs one --scheme")

	text := pqbench(t, "kat", "--scheme", "kyber768", "--count", "2", "--out", "-").expect(t, 0).stdout
	for content, want := range map[string]struct {
		status int
		phrase string
	}{
		text[:len(text)-6] + "0000\n": {exitVerdict, "record 1 (line 10), encaps: ss differs at byte 30"},
		"# Kyber768\n":                {exitFailure, "no records"},
	} {
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		if o := pqbench(t, "kat", "--check", path, "--scheme", "kyber768").expect(t, want.status, want.phrase); strings.Contains(o.stderr, "fits") {
			t.Errorf("a damaged file fits a scheme: %s", o.stderr)
		}
	}
}

func TestKATRunsThroughACore(t *testing.T) {
	toolchaintest.Require(t, "verilator")
	path := writeKAT(t, "ml-kem-768", "2")
	pqbench(t, "kat", "--check", path, "--scheme", "ml-kem-768", "--core", faultyCore).
		expect(t, 0, "2 of 2 records match on faulty:kyber", "72 mul", "stayed on the host: intt")
	pqbench(t, "kat", "--check", path, "--scheme", "ml-kem-768", "--core", faultyCore, "--timeout-cycles", "3").
		expect(t, exitVerdict, "record 0", "hung")
	pqbench(t, "kat", "--check", path, "--scheme", "ml-kem-768", "--core", "saber_mul").expect(t, exitFailure, "nothing for ml-kem-768")
}
