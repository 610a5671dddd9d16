package report

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/table"
)

var update = flag.Bool("update", false, "rewrite the files in testdata")

// measured is a made-up record under the xc7 flow.
func measured(name, scheme string, cycles, lut, ff, dsp int, changes ...func(*record.Record)) record.Record {
	core, preset, _ := strings.Cut(name, ":")
	r := record.Record{
		Kind: record.KindCore, Status: record.OK, Core: core, Preset: preset, Scheme: scheme, Op: "mul",
		Target: "sim", Verified: 200, Mismatches: new(0),
		Cycles: record.Cycles{LatencyCycles: cycles, IntervalCycles: float64(cycles * 3 / 4)},
		Synthesis: record.Synthesis{
			Flow: "xc7", Device: "xc7a200t", FlowVersion: "yosys 0.69", LUT: &lut, FF: &ff, DSP: &dsp,
			BRAM36: new(0.0), SlicesEq: new(lut/4 + ff/8 + 100*dsp),
			ClockMHz: 250, ClockSource: record.ClockEstimate,
		},
		Provenance: record.Provenance{Seed: new(uint64(1)), Command: "pqbench run " + name},
	}
	for _, change := range changes {
		change(&r)
	}
	r.Derive()
	return r
}

func defaultRun() []record.Record {
	return []record.Record{
		measured("kyber_ntt:balanced", "ml-kem-768", 612, 3120, 2840, 8),
		measured("saber_mul:balanced", "saber", 170, 14210, 7420, 0),
		measured("ntru_mul:balanced", "ntruhps4096821", 520, 24700, 13150, 0),
	}
}

func oddRows() []record.Record {
	withParams := func(lanes design.Value) func(*record.Record) {
		return func(r *record.Record) { r.Params = design.Params{"Lanes": lanes, "Width": "64"} }
	}
	return []record.Record{
		measured("wrapped", "saber", 400, 9000, 5000, 0, func(r *record.Record) {
			r.Converted = "Montgomery form"
			r.Kernel = &record.Synthesis{LUT: new(8000), FF: new(4000), SlicesEq: new(2500)}
		}),
		measured("swept", "saber", 400, 2000, 1000, 0, withParams("4")),
		measured("swept", "saber", 200, 4000, 2000, 0, withParams("8")),
		measured("huge", "saber", 20, 200000, 90000, 0, func(r *record.Record) { r.Overflow = "200000 LUTs" }),
		measured("faulty", "saber", 100, 100, 100, 0),
		measured("faulty", "saber", 0, 100, 100, 0, func(r *record.Record) {
			r.Op, r.Status, r.Message = "dot", record.Wrong, "coefficient 3 is 7, not 8\nrepeat with: …"
		}),
		measured("latched", "saber", 300, 1000, 500, 0, func(r *record.Record) {
			r.ClockMHz, r.ClockSource, r.NoClock = 0, "", "it has latches"
		}),
		measured("vendor_ip", "saber", 300, 0, 0, 0, func(r *record.Record) {
			r.Synthesis = record.Synthesis{Flow: "xc7", Device: "xc7a200t", FlowError: "yosys failed:\nno module fifo"}
		}),
		measured("kem", "ml-kem-512", 2000, 0, 0, 0, func(r *record.Record) {
			r.Op, r.Synthesis = "encaps", record.Synthesis{}
			r.LatencyMinCycles, r.LatencyMaxCycles = 1990, 2030
			r.LoadCycles, r.ComputeCycles, r.UnloadCycles = new(100), new(1800), new(100)
		}),
		measured("saber_mul:compact", "saber", 4300, 800, 400, 0, func(r *record.Record) {
			r.Target, r.Board, r.SimulatedBoard = "uart", "arty", true
			r.Link = record.Link{RunningMHz: 100, HostOpsPerS: 92.5, Retries: new(0)}
		}),
	}
}

func checkFile(t *testing.T, name string, got []byte) {
	t.Helper()
	path := filepath.Join("testdata", name)
	if *update {
		if err := os.WriteFile(path, got, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(got, want) {
		t.Errorf("the output differs from %s (-update accepts it):\n%s", path, got)
	}
}

func TestTerminal(t *testing.T) {
	for name, records := range map[string][]record.Record{"default.txt": defaultRun(), "odd.txt": oddRows()} {
		var out bytes.Buffer
		if err := Terminal(&out, records); err != nil {
			t.Fatal(err)
		}
		checkFile(t, name, out.Bytes())
		for line := range strings.SplitSeq(out.String(), "\n") {
			if utf8.RuneCountInString(line) > table.Width {
				t.Errorf("too wide: %s", line)
			}
		}
	}
}
