package rank

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/record"
)

// kem is a build's three records at 100 MHz, each with an interval of half its latency.
func kem(core, scheme string, area int, cycles ...int) (records []record.Record) {
	for i, op := range KEMOps {
		r := record.Record{
			Kind: record.KindCore, Status: record.OK, Core: core, Scheme: scheme, Op: op, Target: "sim",
			Cycles:    record.Cycles{LatencyCycles: cycles[i], IntervalCycles: float64(cycles[i]) / 2},
			Synthesis: record.Synthesis{Flow: "xc7", SlicesEq: &area, ClockMHz: 100, ClockSource: record.ClockEstimate},
		}
		r.Derive()
		records = append(records, r)
	}
	return records
}

// offloaded is a co-design of 10 µs for each operation, which calls the named operation or its own.
func offloaded(core, call string, trials int, softwareUS float64) []record.Record {
	records := kem(core, "saber", 1, 1, 1, 1)
	for i := range records {
		r := &records[i]
		r.Kind, r.LatencyUS, r.OpsPerS = record.KindCodesign, 0, 0
		r.Codesign = &record.Codesign{
			Calls: map[string]int{cmp.Or(call, r.Op): 1}, CoreCycles: 5, Trials: trials,
			Baseline: "pqbench", BaselineUS: record.Estimate{Center: softwareUS},
			Outlook: record.Outlook{Links: []record.LinkTotal{{Link: record.LinkBus, TotalUS: 10}}},
		}
	}
	return records
}

func standings(records []record.Record, w Workload) (lines []string) {
	for _, contest := range Contests(records, nil) {
		for _, c := range contest.Candidates {
			e := c.Entries[w]
			lines = append(lines, fmt.Sprintf("%s %s %.4g µs %.5g/s %v", c.Way, e.Core, e.LatencyUS, e.OpsPerS, e.Ranks))
		}
	}
	return lines
}

func expectLines(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestTheKeysLifeDecidesTheWinner(t *testing.T) {
	records := slices.Concat(
		kem("ntru", "ntruhps4096821", 20, 9000, 400, 600), kem("saber", "saber", 15, 1000, 1000, 2000),
		kem("light", "lightsaber", 99, 9000, 9000, 2000))
	// The ranks are of latency, area, throughput and AT.
	expectLines(t, standings(records, FreshKey),
		"hardware light 200 µs 10000/s [1 1 1 1]", "hardware saber 40 µs 50000/s [1 1 1 1]", "hardware ntru 100 µs 20000/s [2 2 2 2]")
	expectLines(t, standings(records, LongLivedKey)[1:],
		"hardware saber 30 µs 66667/s [2 1 2 2]", "hardware ntru 10 µs 2e+05/s [1 2 1 1]")
}

func TestOnlyOneBuildsOperationsAddUp(t *testing.T) {
	for name, change := range map[string]func(*record.Record){
		"sources": func(r *record.Record) { r.SourceHash = "other" },
		"preset":  func(r *record.Record) { r.Preset = "fast" },
		"tool":    func(r *record.Record) { r.FlowVersion = "yosys 0.23" },
		"link":    func(r *record.Record) { r.Target = "uart" },
		"kind":    func(r *record.Record) { r.Kind = record.KindImport },
		"status":  func(r *record.Record) { r.Status = record.Error },
	} {
		records := kem("core", "saber", 1, 1, 1, 1)
		if change(&records[Decaps]); Contests(records, nil) != nil {
			t.Errorf("operations of another %s were added up", name)
		}
	}
}

func TestAWrongProductCostsTheCandidateItsRanks(t *testing.T) {
	records := slices.Concat(kem("wrong", "saber", 1, 1, 1, 1), kem("right", "saber", 2, 100, 100, 100))
	records = append(records, record.Record{Status: record.Wrong, Core: "wrong", Scheme: "saber", Op: golden.Mul})
	expectLines(t, standings(records, Encaps), "hardware right 1 µs 2e+06/s [1 1 1 1]", "hardware wrong 0.01 µs 2e+08/s [0 0 0 0]")
}

func TestEachWayIsRankedOnItsOwn(t *testing.T) {
	records := slices.Concat(kem("kem", "saber", 1, 100, 100, 100), offloaded("kem", "", 200, 21),
		offloaded("mul", golden.Mul, 200, 20), offloaded("hasty", golden.Mul, 40, 19))
	expectLines(t, standings(records, FreshKey),
		"hardware kem 3 µs 6.6667e+05/s [1 1 1 1]", "hosted hardware kem 30 µs 33333/s [1 1 1 1]",
		"co-design hasty 30 µs 33333/s [1 1 1 1]", "co-design mul 30 µs 33333/s [1 1 1 1]",
		"software pqbench 60 µs 16667/s [1 0 1 0]")
}

func TestMissing(t *testing.T) {
	failed := kem("failed", "firesaber", 1, 1, 1, 1)
	for i := range failed {
		failed[i].FlowError = "out of memory"
	}
	contests := Contests(slices.Concat(failed,
		kem("fresh", "ml-kem-768", 1, 1, 1, 1), kem("stale", "lightsaber", 1, 1, 1, 1), offloaded("mul", golden.Mul, 6, 1)), nil)
	schemes := slices.DeleteFunc(golden.Schemes(), func(s *golden.Scheme) bool { return !Expected(s) })
	expectLines(t, Missing(contests, schemes, Hardware, func(r record.Record) bool { return r.Core == "stale" }),
		"ml-kem-512", "ml-kem-1024", "lightsaber", "saber", "firesaber", "ntruhps2048677", "ntruhps4096821", "ntruhrss701")
}

func TestARankCountsTheFasterOfItsCategory(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var records []record.Record
		for i := range rapid.IntRange(1, 12).Draw(t, "builds") {
			records = append(records, kem(fmt.Sprint(i), rapid.SampledFrom(golden.SchemeNames()).Draw(t, "scheme"), 1,
				rapid.SliceOfN(rapid.IntRange(1, 9), 3, 3).Draw(t, "cycles")...)...)
		}
		all := Contests(rapid.Permutation(records).Draw(t, "order"), nil)[0].Candidates
		for _, c := range all {
			for w, e := range c.Entries {
				want := 1
				for _, rival := range all {
					if rival.Scheme.Category == c.Scheme.Category && rival.Entries[w].LatencyCycles < e.LatencyCycles {
						want++
					}
				}
				if e.Ranks[Latency] != want || math.Abs(100*e.LatencyUS-float64(e.LatencyCycles)) > 1e-9 {
					t.Fatalf("%s has rank %d, want %d, at %g µs for %d cycles", e.Op, e.Ranks[Latency], want, e.LatencyUS, e.LatencyCycles)
				}
			}
		}
	})
}
