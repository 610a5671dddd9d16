//go:build long

package main

import (
	"path/filepath"
	"testing"

	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
)

func TestCompactPresetsFitTheICEBreaker(t *testing.T) {
	toolchaintest.Require(t, "verilator", "yosys", "nextpnr-ice40")
	for core, scheme := range map[string]string{"kyber_ntt": "ml-kem-768", "saber_mul": "saber", "ntru_mul": "ntruhrss701"} {
		built := pqbench(t, "board", "build", core+":compact", "--scheme", scheme, "--board", "icebreaker", "--out", t.TempDir())
		t.Log(core, "\n", built.expect(t, 0, "(routed)").stdout)
	}
}

func TestBitstreamsWithAPLL(t *testing.T) {
	probe := filepath.Join("..", "..", "host", "simboard", "testdata", "probe")
	for _, c := range []struct {
		board, router, mhz string
		status             int
		want               string
	}{
		{"icebreaker", "nextpnr-ice40", "24", 0, "24 MHz; the highest"},
		{"icebreaker", "nextpnr-ice40", "200", exitFailure, "does not meet timing"},
		{"hx8k-breakout", "nextpnr-ice40", "48", 0, "48 MHz; the highest"},
		{"ulx3s", "nextpnr-ecp5", "50", 0, "50 MHz; the highest"},
	} {
		t.Run(c.board+"@"+c.mhz, func(t *testing.T) {
			toolchaintest.Require(t, "verilator", "yosys", c.router)
			built := pqbench(t, "board", "build", probe, "--board", c.board, "--clock", c.mhz, "--out", t.TempDir())
			t.Log(built.expect(t, c.status, c.want).stdout)
		})
	}
	toolchaintest.Require(t, "verilator", "yosys", "nextpnr-ice40")
	pqbench(t, "board", "build", probe, "--param", "Width=256", "--board", "icebreaker", "--out", t.TempDir()).expect(t, exitFailure, "does not fit")
}
