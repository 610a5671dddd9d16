//go:build long

package main

import (
	"testing"

	"github.com/pqbench/pqbench/host/manifest"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
)

func TestKnownAnswersOnEveryBuiltInCore(t *testing.T) {
	toolchaintest.Require(t, "verilator")
	cores, err := manifest.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	for _, core := range cores {
		for _, scheme := range core.Schemes("") {
			pqbench(t, "kat", "--check", writeKAT(t, scheme, "3"), "--scheme", scheme, "--core", core.Name).
				expect(t, 0, "3 of 3 records match on "+core.Name)
		}
	}
}
