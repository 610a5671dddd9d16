package rank

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/record"
)

func measured(core string, cycles, area int, change func(*record.Record)) record.Record {
	r := record.Record{
		Kind: record.KindCore, Status: record.OK, Core: core, Scheme: "saber", Op: "mul", Target: "sim",
		Cycles: record.Cycles{LatencyCycles: cycles, IntervalCycles: float64(cycles)},
		Synthesis: record.Synthesis{
			Flow: "xc7", Device: "xc7a200t", FlowVersion: "yosys 0.69", SlicesEq: &area,
			ClockMHz: 250, ClockSource: record.ClockEstimate,
		},
	}
	if change != nil {
		change(&r)
	}
	r.Derive()
	return r
}

func TestOnlyRowsMeasuredAlikeCompete(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*record.Record)
		groups int
	}{
		"same category": {func(r *record.Record) { r.Scheme = "ntruhps4096821" }, 1},
		"category":      {func(r *record.Record) { r.Scheme = "ntruhrss701" }, 2},
		"kind":          {func(r *record.Record) { r.Kind = record.KindImport }, 2},
		"operation":     {func(r *record.Record) { r.Op = "dot" }, 2},
		"flow":          {func(r *record.Record) { r.Flow = "vivado" }, 2},
		"device":        {func(r *record.Record) { r.Device = "xc7a35t" }, 2},
		"clock source":  {func(r *record.Record) { r.ClockSource = record.ClockRouted }, 2},
		"tool version":  {func(r *record.Record) { r.FlowVersion = "yosys 0.23" }, 2},
		"shell":         {func(r *record.Record) { r.Target = "uart" }, 2},
	} {
		groups := Groups([]record.Record{measured("a", 10, 10, nil), measured("b", 20, 20, c.change)}, nil)
		if len(groups) != c.groups {
			t.Errorf("%s: %d groups, want %d", name, len(groups), c.groups)
		}
	}
}

func TestRanksAndBars(t *testing.T) {
	onDot := func(status record.Status) func(*record.Record) {
		return func(r *record.Record) { r.Op, r.Status = "dot", status }
	}
	groups := Groups([]record.Record{
		measured("fast", 100, 900, nil), measured("small", 300, 100, nil), measured("even", 100, 300, nil),
		measured("wrong", 1, 1, nil), measured("wrong", 0, 1, onDot(record.Wrong)),
		measured("hung", 1, 1, nil), measured("hung", 0, 1, onDot(record.Hung)),
		measured("huge", 1, 1, func(r *record.Record) { r.Overflow = "LUT" }),
		// Neither a tool's failure nor another build's fault is held against a core.
		measured("fast", 0, 900, onDot(record.Error)),
		measured("small", 0, 1, func(r *record.Record) { r.Status, r.Params = record.Wrong, design.Params{"Lanes": "3"} }),
	}, func(r record.Record) bool { return r.Op == "mul" })

	type result struct {
		core   string
		ranks  [Metrics]int
		pareto bool
	}
	var got []result
	for _, e := range groups[0].Entries {
		got = append(got, result{e.Core, e.Ranks, e.Pareto})
	}
	want := []result{
		{"even", [Metrics]int{1, 2, 1, 1}, true}, {"small", [Metrics]int{3, 1, 3, 1}, true},
		{"fast", [Metrics]int{1, 3, 1, 3}, false}, {core: "huge"}, {core: "hung"}, {core: "wrong"},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestPlacesAndFrontMatchTheirDefinitions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 12).Draw(t, "n")
		scores := rapid.SliceOfN(rapid.SampledFrom([]float64{0, 1, 2, 2.5, 3, 7}), n, n)
		x, y := scores.Draw(t, "x"), scores.Draw(t, "y")
		places, front := Places(x), Front(x, y)
		for i := range n {
			place, optimal := min(int(x[i]), 1), x[i] > 0 && y[i] > 0
			for j := range n {
				if x[j] > 0 && x[j] < x[i] {
					place++
				}
				if x[j] > 0 && y[j] > 0 && x[j] <= x[i] && y[j] <= y[i] && x[j]+y[j] < x[i]+y[i] {
					optimal = false
				}
			}
			if places[i] != place || front[i] != optimal {
				t.Fatalf("point %d has place %d and front %v, want %d and %v", i, places[i], front[i], place, optimal)
			}
		}
	})
}
