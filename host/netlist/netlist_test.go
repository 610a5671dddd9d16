package netlist

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/flow"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
	"github.com/pqbench/pqbench/host/verilate"
)

// printSignatures clocks a design from a start state of zeros.
const printSignatures = `
#include <cstdio>
#include "Vcore.h"
int main() {
  Vcore core;
  for (int cycle = 0; cycle < 4000; cycle++) {
    core.clk = 0; core.eval();
    core.clk = 1; core.eval();
    printf("%x\n", core.signature);
  }
}`

func signatures(t *testing.T, d design.Design) []string {
	t.Helper()
	tools, store := toolchaintest.Require(t, "verilator")
	anyPorts := func([]verilate.Port) (int, error) { return 0, nil }
	model, err := verilate.Program(t.Context(), tools, store, d, verilate.Options{}, []byte(printSignatures), anyPorts)
	if err != nil {
		t.Fatal(err)
	}
	output, err := exec.CommandContext(t.Context(), model.Program).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return strings.Fields(string(output))
}

func expectAlike(t *testing.T, rtl, netlist design.Design) {
	t.Helper()
	want, got := signatures(t, rtl), signatures(t, netlist)
	if want[len(want)-1] == want[len(want)-2] {
		t.Fatal("the signature has stopped changing")
	}
	for cycle := range want {
		if got[cycle] != want[cycle] {
			t.Fatalf("cycle %d: the netlist gives %s, the RTL %s", cycle, got[cycle], want[cycle])
		}
	}
}

func single(top, source string) design.Design {
	return design.Design{Top: top, Sources: []design.File{{Name: top + ".sv", Content: []byte(source)}}}
}

func TestTheNetlistBehavesAsItsRTL(t *testing.T) {
	tools, store := toolchaintest.Require(t, "yosys")
	source, err := os.ReadFile("testdata/exerciser.sv")
	if err != nil {
		t.Fatal(err)
	}
	rtl := single("exerciser", string(source))
	parts := []string{"RAMB18E1", "RAMB36E1", `"SDP"`, `"TDP"`, `"NO_CHANGE"`, `"WRITE_FIRST"`, "DSP48E1", "RAM32M", "SRLC32E"}
	if version, _ := tools.Version(t.Context(), "yosys"); version < "0.69" {
		// Yosys 0.23 crashes on a cascade; it and 0.52 miswire the upper parity bits of a 72-bit port.
		rtl.Params = design.Params{"DeepestAddressBits": "15", "Widest": "36"}
	} else {
		parts = append(parts, `"UPPER"`)
	}
	netlist, err := Design(t.Context(), tools, store, rtl)
	if err != nil {
		t.Fatal(err)
	}
	for _, part := range parts {
		if !bytes.Contains(netlist.Sources[0].Content, []byte(part)) {
			t.Errorf("the netlist has no %s to test", part)
		}
	}
	expectAlike(t, rtl, netlist)
}

func TestTheICE40NetlistBehavesAsItsRTL(t *testing.T) {
	tools, store := toolchaintest.Require(t, "yosys")
	rtl := single("top", `module top(input clk, output logic [15:0] signature = 0);
		logic [15:0] n = 0, word, memory[256];
		always_ff @(posedge clk) begin
			{n, memory[n[7:0]], word} <= {n + 16'd1, 16'(n * n), memory[n[7:0] - 8'd3]};
			if (n > 8) signature <= signature + word;
		end
	endmodule`)
	netlist, err := ICE40(t.Context(), tools, store, rtl, flow.Pinout{Family: "ice40", Device: "up5k"})
	if err != nil {
		t.Fatal(err)
	}
	expectAlike(t, rtl, netlist)
}

// Yosys never infers the output register, so only RTL that names the primitive reaches it.
func TestRTLMayNameABlockRAM(t *testing.T) {
	tools, store := toolchaintest.Require(t, "yosys")
	named, err := WithPrimitives(t.Context(), tools, store, single("top", "`default_nettype none\n"+`
	module top(input wire clk, output wire [15:0] signature);
		logic [1:0] n = 0;
		always_ff @(posedge clk) n <= n + 1;
		wire never;
		GND ground(.G(never));
		RAMB18E1 #(.READ_WIDTH_A(18), .DOA_REG(1), .INIT_A(18'h7), .INIT_00(256'h000d_000c_000b_000a)) ram(
			.CLKARDCLK(clk), .ENARDEN(1), .REGCEAREGCE(1), .RSTRAMARSTRAM(never), .RSTREGARSTREG(never),
			.WEA(0), .WEBWE(0), .ADDRARDADDR({n, 4'b0}), .DOADO(signature));
	endmodule`))
	if err != nil {
		t.Fatal(err)
	}
	if got := strings.Join(signatures(t, named)[:6], " "); got != "7 a b c d a" {
		t.Errorf("got %s, want the start value, and then each word a cycle late", got)
	}
}

func TestOnlyUndeclaredPrimitivesAreAdded(t *testing.T) {
	tools, store := toolchaintest.Require(t, "yosys")
	d := single("top", "module INV; endmodule\nmodule top; INV own(); // as LUT1 lut(...)\nendmodule")
	if got, err := WithPrimitives(t.Context(), tools, store, d); err != nil || len(got.Sources) != 1 {
		t.Errorf("got the sources %v, error %v", got.SourceNames(), err)
	}
}
