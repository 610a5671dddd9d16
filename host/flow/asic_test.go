package flow

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pqbench/pqbench/host/cache"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
)

func TestASICCountsGateEquivalents(t *testing.T) {
	got := measure(t, Options{Name: "asic"}, inline("always_ff @(posedge aclk) y <= !(a & b);"), "sta")
	// In the OSU library a NAND2X1 takes 24 µm² and a DFFPOSX1 96.
	if got.AreaUM2 != 120 || *got.GateEq != 5 || got.Device != "osu018_stdcells" {
		t.Errorf("got %v µm², %d GE on %s", got.AreaUM2, *got.GateEq, got.Device)
	}
	if got.LogicNS < 0.15 || got.LogicNS > 0.4 || math.Abs(got.ClockMHz*got.LogicNS-1000) > 0.1 {
		t.Errorf("got %v ns and %v MHz for one gate and a setup time", got.LogicNS, got.ClockMHz)
	}
}

func TestASICPowerFollowsActivity(t *testing.T) {
	d := inline("logic signed [7:0] m[8], n; always_ff @(posedge aclk) {n, m[n[2:0]], y} <= {n + 8'(a), 8'(n * n), m[n[5:3]][n[2:0]]};")
	calm, busy := measure(t, Options{Name: "asic"}, d, "sta"), measure(t, Options{Name: "asic", Activity: 0.5}, d, "sta")
	if *calm.DynamicMW <= 0 || *busy.DynamicMW < 1.2**calm.DynamicMW || *busy.StaticMW != *calm.StaticMW || busy.ClockMHz != calm.ClockMHz {
		t.Errorf("dynamic power went from %v to %v mW, static from %v to %v", *calm.DynamicMW, *busy.DynamicMW, *calm.StaticMW, *busy.StaticMW)
	}
	if want := 1000 * calm.PowerMW / calm.ClockMHz; math.Abs(calm.PJPerCycle/want-1) > 0.01 {
		t.Errorf("got %v pJ a cycle, want %v", calm.PJPerCycle, want)
	}
	for _, assumption := range []string{"before layout", "memories", "0.5 transitions"} {
		if !strings.Contains(busy.FlowNote, assumption) {
			t.Errorf("the note %q lacks %q", busy.FlowNote, assumption)
		}
	}
}

func TestASICSaysWhatItCannotTimeOrMap(t *testing.T) {
	for reason, body := range map[string]string{
		"falling edges": "always_ff @(negedge aclk) y <= a;",
		"gated":         "wire gated = aclk & b; always_ff @(posedge gated) y <= a;",
		"loop":          "wire other = !(y & a); assign y = !(other & b);",
	} {
		if got := measure(t, Options{Name: "asic"}, inline(body), "sta"); !strings.Contains(got.NoClock, reason) || got.PowerMW != 0 {
			t.Errorf("got %v MHz because %q, want none because of %s", got.ClockMHz, got.NoClock, reason)
		}
	}
	tools, store := toolchaintest.Require(t, "yosys", "sta")
	flow, _ := New(Options{Name: "asic"}, tools, store)
	// Only newer versions of Yosys map latches.
	if got, err := flow.Run(t.Context(), inline("always_latch if (a) y = b;")); !strings.Contains(fmt.Sprint(got.NoClock, err), "latches") {
		t.Errorf("a latch gave %v MHz and error %v", got.ClockMHz, err)
	}
}

func TestASICTakesAUsersLibraryAndCacheUnderAnyPath(t *testing.T) {
	tools, _ := toolchaintest.Require(t, "yosys", "sta")
	osu, err := os.ReadFile(DefaultLiberty)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	path := filepath.Join(dir, "my [cells].lib")
	saved := "\uFEFF" + strings.NewReplacer("osu018_stdcells", "mine", "\n", "\r\n").Replace(string(osu))
	if err := os.WriteFile(path, []byte(saved), 0o644); err != nil {
		t.Fatal(err)
	}
	flow, err := New(Options{Name: "asic", Liberty: path}, tools, &cache.Cache{Root: filepath.Join(dir, "a cache")})
	if err != nil {
		t.Fatal(err)
	}
	d := inline("always_ff @(posedge aclk) y <= !(a & b);")
	got, err := flow.Run(t.Context(), d)
	if want := measure(t, Options{Name: "asic"}, d); err != nil || got.Device != "mine" || got.ClockMHz != want.ClockMHz {
		t.Errorf("got %v MHz on %q, want %v; error %v", got.ClockMHz, got.Device, want.ClockMHz, err)
	}
}

func TestLibertyFunctionsInEachSpelling(t *testing.T) {
	const others = `
		cell ("tie") { area : 1; pin (Y) { function : "1"; } }
		cell (nor) { area : 1; pin (Y) { function : "(!A&!B)"; } }
		cell (andnot) { area : 1; pin (Y) { function : "!A&B"; } }
		cell (banned) { area : 1; dont_use : true; pin (Y) { function : "A"; } }
		cell (flop) { area : 1; ff (IQ, IQN) { } pin (Q) { function : "IQ"; } }
		/* cell (old) { area : 1; pin (Y) { function : "A"; } } */
		cell (big) { area : 9; pin (Y) { function : "A"; } }
		cell ("small") { area : 4.5; pin (X) { power_down_function : "!VPWR"; function : "(A)"; } }`
	for _, nand := range []string{"(!(A B))", "!(A1 & A2)", "(!A) | (!B)", "(A*B)'", "(!A + !B)", "A'+B'"} {
		lib, err := parseLibrary([]byte(`library ("cells") {` + others + `cell (nand) { area : 3.75; pin (Y) { function : "` + nand + `"; } } }`))
		if err != nil || lib.name != "cells" || lib.nand2Area != 3.75 || lib.buffer != "small" {
			t.Errorf("%s: got library %q, NAND2 of %v, buffer %q, error %v", nand, lib.name, lib.nand2Area, lib.buffer, err)
		}
	}
	for _, bad := range []string{"", "\x1f\x8b", "library (cells) {" + others + "}"} {
		if _, err := parseLibrary([]byte(bad)); err == nil {
			t.Errorf("took %q for a library of standard cells", bad)
		}
	}
}
