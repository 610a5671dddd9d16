package main

import (
	"testing"

	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
)

const publishedResults = "../../results"

// Every build is checked against the golden model, and takes no more cycles than were published.
func TestEveryCoreKeepsItsPublishedCycles(t *testing.T) {
	toolchaintest.Require(t, "verilator")
	out := t.TempDir()
	pqbench(t, "run", "--all", "--flow", "none", "--vectors", "12", "--out", out).expect(t, 0)
	// Its cycles vary with the matrix seed, so only the published vectors give the published figures.
	pqbench(t, "run", "mlkem", "--flow", "none", "--out", out).expect(t, 0)
	pqbench(t, "compare", publishedResults, out, "--cycles-only", "--kind", "core").expect(t, 0)
}

// Schemes change only sizes, so one of each family stands for the rest. `make verify` takes all.
func TestEveryPresetPassesVerify(t *testing.T) {
	toolchaintest.Require(t, "verilator")
	pqbench(t, "verify", "--all", "--scheme", "ml-kem-768,lightsaber,ntruhps2048509", "--vectors", "8", "--out", t.TempDir()).expect(t, 0)
}

func TestTheDefaultRunKeepsItsPublishedArea(t *testing.T) {
	tools, _ := toolchaintest.Require(t, "verilator", "yosys")
	out := t.TempDir()
	pqbench(t, "run", "--out", out).expect(t, 0, "kyber_ntt", "saber_mul", "ntru_mul", "estimate")
	gate := []string{"compare", publishedResults, out, "--kind", "core", "--flow", "xc7", "--op", "mul", "--preset", "balanced",
		"--core", "kyber_ntt,saber_mul,ntru_mul", "--scheme", "ml-kem-768,saber,ntruhps4096821"}
	if !tools.Pinned() {
		gate = append(gate, "--cycles-only") // another Yosys gives another area
	}
	pqbench(t, gate...).expect(t, 0)
}
