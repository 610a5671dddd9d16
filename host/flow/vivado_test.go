package flow

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/pqbench/pqbench/host/cache"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
)

// underTclsh runs flow vivado on the stand-in of testdata, and gives the arguments of synth_design.
func underTclsh(t *testing.T, d design.Design) (record.Synthesis, string) {
	t.Helper()
	tools, _ := toolchaintest.Require(t, "tclsh")
	standIn, _ := filepath.Abs("testdata")
	arguments := filepath.Join(t.TempDir(), "arguments")
	t.Setenv("PATH", standIn+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("VIVADO_ARGUMENTS", arguments)
	flow, _ := New(Options{Name: "vivado"}, tools, &cache.Cache{Root: t.TempDir()})
	result, err := flow.Run(t.Context(), d)
	if err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(arguments)
	if err != nil {
		t.Fatal(err)
	}
	return result, string(text)
}

func TestVivadoScriptRunsUnderTclsh(t *testing.T) {
	d := inline("")
	d.Params = design.Params{"Luts": "400", "Name": `"a [exit 3] $b {c; \"d"`, "Mask": "8'hff"}
	d.Defines = []string{"SUM=(1 + $x)"}
	got, arguments := underTclsh(t, d)
	if got.ClockMHz < 1000/3.1/(1+closeEnough) || got.ClockMHz > 1000/3.1+0.01 || *got.SlackNS < 0 || got.ClockSource != record.ClockVendor {
		t.Errorf("got %v MHz with a slack of %v from %q", got.ClockMHz, *got.SlackNS, got.ClockSource)
	}
	if *got.SlicesEq != 310 || got.PowerMW != 200 || got.Device != vivadoPart || !strings.Contains(got.FlowNote, `"routed"`) {
		t.Errorf("got %d slices_eq and %v mW on %s: %s", *got.SlicesEq, got.PowerMW, got.Device, got.FlowNote)
	}
	for _, want := range []string{"out_of_context", "Name=" + string(d.Params["Name"]), "Mask=8'hff", d.Defines[0]} {
		if !strings.Contains(arguments, "\n"+want+"\n") {
			t.Errorf("synth_design did not get the word %s:\n%s", want, arguments)
		}
	}
}

func TestVivadoSaysWhatDoesNotFit(t *testing.T) {
	d := inline("")
	d.Params = design.Params{"Luts": "1001"}
	if got, _ := underTclsh(t, d); got.Overflow != "1001 Slice LUTs of 1000" || got.ClockMHz != 0 {
		t.Errorf("got overflow %q at %v MHz", got.Overflow, got.ClockMHz)
	}
}

func TestTheSearchEndsNearTheShortestPeriod(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		shortest := rapid.Float64Range(1, 100).Draw(t, "shortest")
		effort := rapid.Float64Range(0.3, 1).Draw(t, "effort") // how much of a surplus Vivado still gains
		got, err := searchPeriod(func(period float64) (record.Synthesis, error) {
			slack := min(period-shortest, effort*(period-shortest))
			return record.Synthesis{SlackNS: &slack, ClockMHz: 1000 / (period - slack)}, nil
		})
		if err != nil || *got.SlackNS < 0 || 1000/got.ClockMHz > 1.05*shortest {
			t.Fatalf("got %v ns, error %v", 1000/got.ClockMHz, err)
		}
	})
}
