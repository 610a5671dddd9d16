package flow

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
	"github.com/pqbench/pqbench/host/yosys"
)

const mixedPath = "testdata/mixed.sv"

func mixed(t testing.TB) design.Design {
	t.Helper()
	source, err := os.ReadFile(mixedPath)
	if err != nil {
		t.Fatal(err)
	}
	return design.Design{Top: "mixed", Params: design.Params{"Width": "12"}, Sources: []design.File{{Name: "mixed.sv", Content: source}}}
}

// inline makes a design of a module's body.
func inline(body string) design.Design {
	source := "module top(input logic aclk, a, b, output logic y);\n" + body + "\nendmodule\n"
	return design.Design{Top: "top", Sources: []design.File{{Name: "top.sv", Content: []byte(source)}}}
}

func measure(t testing.TB, options Options, d design.Design, programs ...string) record.Synthesis {
	t.Helper()
	tools, store := toolchaintest.Require(t, append(programs, "yosys")...)
	flow, err := New(options, tools, store)
	if err != nil {
		t.Fatal(err)
	}
	result, err := flow.Run(t.Context(), d)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestXC7MeasuresEveryKindOfCell(t *testing.T) {
	got := measure(t, Options{}, mixed(t))
	if *got.DSP != 1 || *got.BRAM36 != 0.5 || *got.LUT < 32 || got.Overflow != "" {
		t.Errorf("got %d DSP, %v BRAM36, %d LUT, overflow %q", *got.DSP, *got.BRAM36, *got.LUT, got.Overflow)
	}
	// The multiplier alone takes 2.95 ns, which the DSP's C register must not hide.
	if got.LogicNS < 3.5 || got.ClockMHz != roundToTenth(1000/(1.4*got.LogicNS)) || got.ClockSource != record.ClockEstimate {
		t.Errorf("got %v ns, %v MHz, source %q", got.LogicNS, got.ClockMHz, got.ClockSource)
	}
	path, err := os.ReadFile(got.FlowLog)
	if err != nil || !strings.Contains(string(path), "the register sum[") {
		t.Errorf("the critical path does not name its end (%v):\n%s", err, path)
	}
}

func TestXC7AgreesWithTheOutsideYardstick(t *testing.T) {
	folder := os.Getenv("PQBENCH_TESTDATA")
	if folder == "" {
		t.Skip("PQBENCH_TESTDATA is not set")
	}
	got := measure(t, Options{}, mixed(t))
	tools, _ := toolchaintest.Require(t, "yosys")
	program, _ := tools.Path("yosys")
	yardstick := exec.CommandContext(t.Context(), filepath.Join(folder, "tools", "xc7-estimate"), "--top=mixed", "--param=Width=12", mixedPath)
	yardstick.Env = append(os.Environ(), "PATH="+filepath.Dir(program)+string(os.PathListSeparator)+os.Getenv("PATH"))
	output, err := yardstick.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	var want record.Synthesis
	if err := json.Unmarshal(output, &want); err != nil {
		t.Fatal(err)
	}
	figures := func(s record.Synthesis) [7]float64 {
		return [7]float64{float64(*s.LUT), float64(*s.FF), float64(*s.DSP), *s.BRAM36, float64(*s.SlicesEq), s.LogicNS, s.ClockMHz}
	}
	if figures(got) != figures(want) {
		t.Errorf("got %v, want %v", figures(got), figures(want))
	}
}

func TestXC7GivesAReasonInPlaceOfAClock(t *testing.T) {
	for _, c := range []struct{ reason, body string }{
		{"latches", "always_latch if (a) y = b;"},
		{"falling edges", "always_ff @(negedge aclk) y <= a;"},
		{"falling edges", "logic m[64]; logic [5:0] i; always @(negedge aclk) m[i] <= a; always @(posedge aclk) i <= {i, b}; assign y = m[i];"},
		{"gated", "wire gated = aclk & !y; always_ff @(posedge gated) y <= a;"},
		{"loop", "wire other = !(y & a); assign y = !(other & b);"},
	} {
		got := measure(t, Options{}, inline(c.body))
		if !strings.Contains(got.NoClock, c.reason) || got.ClockMHz != 0 || got.ClockSource != "" || got.SlicesEq == nil {
			t.Errorf("%s: got %v MHz because %q, want an area, and no clock because of %s", c.body, got.ClockMHz, got.NoClock, c.reason)
		}
	}
}

func TestXC7TimesKeptHierarchyAndNamesEmptyModules(t *testing.T) {
	got := measure(t, Options{}, inline(`
		logic [255:0] n, next;
		adder inner(n, next);
		vendor_ip ip(a, y);
		always_ff @(posedge aclk) n <= next;
		(* keep *) wire last = n[255];
	endmodule
	(* keep_hierarchy *) module adder(input [255:0] n, output [255:0] next); assign next = n + 1'b1; endmodule
	module vendor_ip(input i, output o);`))
	if got.LogicNS < 5 || got.FlowNote != "the area leaves out vendor_ip" {
		t.Errorf("got %v ns for a carry through 256 bits, and the note %q", got.LogicNS, got.FlowNote)
	}
}

func TestXC7CountsAndSaysWhatDoesNotFit(t *testing.T) {
	var got record.Synthesis
	countXC7(yosys.Cells{"LUT6": 90, "RAM32M": 2, "INV": 7, "FDRE": 10, "FDCE": 2, "DSP48E1": 740, "RAMB36E1": 365, "RAMB18E1": 1}, &got)
	if *got.LUT != 98 || *got.FF != 12 || *got.SlicesEq != 26+74_000+73_100 || got.Overflow != "365.5 BRAM36 of 365" {
		t.Errorf("got %d LUT, %d FF, %d slices_eq, overflow %q", *got.LUT, *got.FF, *got.SlicesEq, got.Overflow)
	}
}

func BenchmarkXC7Warm(b *testing.B) {
	tools, store := toolchaintest.Require(b, "yosys")
	flow, d := xc7{yosys.Runner{Tools: tools, Cache: store}}, mixed(b)
	measure(b, Options{}, d)
	for b.Loop() {
		if _, err := flow.Run(b.Context(), d); err != nil {
			b.Fatal(err)
		}
	}
}
