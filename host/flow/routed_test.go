package flow

import (
	"bytes"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
	"github.com/pqbench/pqbench/host/yosys"
)

// wide has 401 ports, more than any package here has pins, and just 100 LUTs and 100 registers.
var wide = design.Design{Top: "wide", Sources: []design.File{{Name: "wide.v", Content: []byte(`
module wide(input aclk, input [99:0] a, b, c, output reg [99:0] y);
  always @(posedge aclk) begin
    y <= a ^ b ^ c;
    $display("%h", a);
  end
endmodule
`)}}}

func TestTheHarnessNeitherPrunesNorCounts(t *testing.T) {
	for _, options := range []Options{{Name: "ice40", Device: "UP5K"}, {Name: "ecp5", Device: "25k"}} {
		t.Run(options.Name, func(t *testing.T) {
			got := measure(t, options, wide, "nextpnr-"+options.Name)
			if area, unit := got.Area(); *got.LUT != 100 || *got.FF != 100 || area != 150 || unit != "lut4_eq" {
				t.Errorf("got %d LUT, %d FF, %v %s", *got.LUT, *got.FF, area, unit)
			}
			if got.ClockMHz < 50 || got.ClockSource != record.ClockRouted {
				t.Errorf("got %v MHz from %q: %s", got.ClockMHz, got.ClockSource, got.NoClock)
			}
			log, err := os.ReadFile(got.FlowLog)
			if err != nil {
				t.Fatal(err)
			}
			// 300 registers feed the core's 100, and 100 and 34 more gather its outputs.
			placed, _ := strconv.Atoi(string(regexp.MustCompile(`(?:ICESTORM_LC|TRELLIS_FF): +(\d+)`).FindSubmatch(log)[1]))
			if placed < 534 || placed > 536 {
				t.Errorf("nextpnr placed %d registers, want 534, and at most two constants", placed)
			}
		})
	}
}

func TestRoutedFlowsCountBlocks(t *testing.T) {
	got := measure(t, Options{Name: "ecp5", Device: "25k"}, mixed(t), "nextpnr-ecp5")
	if *got.DSP != 1 || *got.EBR != 1 || *got.LUT4Eq != *got.LUT+(*got.FF+1)/2+800 {
		t.Errorf("got %d DSP, %d EBR, %d LUT, %d FF, %d lut4_eq", *got.DSP, *got.EBR, *got.LUT, *got.FF, *got.LUT4Eq)
	}
}

func TestSeveralSeedsGiveTheirMedian(t *testing.T) {
	tangle := inline("logic [63:0] n; always_ff @(posedge aclk) n <= {n[62:0], a} ^ n >> n[2:0]; assign y = n[63];")
	got := measure(t, Options{Name: "ice40", Device: "hx1k", Seeds: 3}, tangle, "nextpnr-ice40")
	sorted := slices.Sorted(slices.Values(got.SeedsMHz))
	if len(sorted) != 3 || got.ClockMHz != sorted[1] || sorted[0] == sorted[2] {
		t.Errorf("got %v MHz from the seeds' %v", got.ClockMHz, got.SeedsMHz)
	}
}

func TestARoutedDesignThatDoesNotFitSaysSo(t *testing.T) {
	long := inline("logic [1499:0] n; always_ff @(posedge aclk) n <= {n, a}; assign y = n[1499];")
	got := measure(t, Options{Name: "ice40", Device: "hx1k"}, long, "nextpnr-ice40")
	if !strings.Contains(got.Overflow, "ICESTORM_LC of 1280") || got.ClockMHz != 0 || *got.FF != 1500 {
		t.Errorf("got overflow %q, %v MHz, %d FF", got.Overflow, got.ClockMHz, *got.FF)
	}
}

func TestARoutedGatedClockGetsNoFigure(t *testing.T) {
	gated := inline("logic q; wire gated = aclk & b; always_ff @(posedge gated) {y, q} <= {q, a};")
	if got := measure(t, Options{Name: "ice40", Device: "hx1k"}, gated, "nextpnr-ice40"); got.ClockMHz != 0 || !strings.Contains(got.NoClock, "gated") {
		t.Errorf("got %v MHz because %q", got.ClockMHz, got.NoClock)
	}
}

func TestBitstream(t *testing.T) {
	top := inline("logic q; always_ff @(posedge aclk) {y, q} <= {q ^ b, a};")
	for preamble, pinout := range map[string]Pinout{
		"\x7e\xaa\x99\x7e": {Family: "ice40", Device: "up5k", ClockMHz: 12, Constraints: design.File{
			Name: "pins.pcf", Content: []byte("set_io aclk 35\nset_io a 6\nset_io b 10\nset_io y 9\n"),
		}},
		"\xff\xff\xbd\xb3": {Family: "ecp5", Device: "25k", ClockMHz: 25, Constraints: design.File{
			Name: "pins.lpf", Content: []byte(`LOCATE COMP "aclk" SITE "G2"; LOCATE COMP "a" SITE "M1";` + "\n" + `LOCATE COMP "b" SITE "B2"; LOCATE COMP "y" SITE "L4";` + "\n"),
		}},
	} {
		t.Run(pinout.Family, func(t *testing.T) {
			tools, store := toolchaintest.Require(t, "yosys", "nextpnr-"+pinout.Family)
			got, bitstream, err := Bitstream(t.Context(), yosys.Runner{Tools: tools, Cache: store}, top, pinout)
			if err != nil || got.ClockMHz < pinout.ClockMHz || !bytes.Contains(bitstream, []byte(preamble)) {
				t.Errorf("got %v MHz, %d bytes, error %v", got.ClockMHz, len(bitstream), err)
			}
		})
	}
}
