package compare

import (
	"slices"
	"testing"

	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/stale"
)

type edit = func(*record.Record)

func row(edits ...edit) record.Record {
	r := record.Record{
		Kind: record.KindCore, Status: record.OK, Core: "core", Scheme: "saber", Op: "mul", Target: "sim",
		Cycles: record.Cycles{LatencyCycles: 100, IntervalCycles: 80},
		Synthesis: record.Synthesis{
			Flow: "xc7", Device: "xc7a200t", FlowVersion: "yosys 0.69", SlicesEq: new(1000),
			ClockMHz: 200, ClockSource: record.ClockEstimate,
		},
		Provenance: record.Provenance{SourceHash: "v1"},
	}
	for _, e := range edits {
		e(&r)
	}
	return r
}

func rows(records ...record.Record) []record.Record { return records }
func status(s record.Status) edit                   { return func(r *record.Record) { r.Status = s } }
func area(n int) edit                               { return func(r *record.Record) { r.SlicesEq = &n } }
func clock(mhz float64) edit                        { return func(r *record.Record) { r.ClockMHz = mhz } }
func latency(n int) edit                            { return func(r *record.Record) { r.LatencyCycles = n } }
func dot(r *record.Record)                          { r.Op = "dot" }
func ecp5(r *record.Record)                         { r.Flow = "ecp5" }
func noFlow(r *record.Record)                       { r.Synthesis = record.Synthesis{} }
func uart(r *record.Record)                         { r.Target = "uart" }
func v2(r *record.Record)                           { r.SourceHash = "v2" }

func sourcesAre(hash string) func(record.Record) stale.State {
	return func(r record.Record) stale.State {
		if r.SourceHash == hash {
			return stale.Fresh
		}
		return stale.Changed
	}
}

func TestVerdicts(t *testing.T) {
	failedSynthesis := func(r *record.Record) {
		r.Synthesis = record.Synthesis{Flow: r.Flow, Device: r.Device, FlowError: "no module"}
	}
	for name, c := range map[string]struct {
		before, after []record.Record // before is one plain row unless given
		options       Options
		want          []Verdict
	}{
		"same":                {after: rows(row(v2))},
		"one more cycle":      {after: rows(row(latency(101))), want: []Verdict{Regressed}},
		"fewer cycles":        {after: rows(row(latency(99))), want: []Verdict{Improved}},
		"longer interval":     {after: rows(row(func(r *record.Record) { r.IntervalCycles = 80.5 })), want: []Verdict{Regressed}},
		"longer worst case":   {after: rows(row(func(r *record.Record) { r.LatencyMaxCycles = 120 })), want: []Verdict{Regressed}},
		"at the tolerances":   {after: rows(row(area(1020), clock(196))), want: []Verdict{Tolerated, Tolerated}},
		"past the tolerances": {after: rows(row(area(1021), clock(195.9))), want: []Verdict{Regressed, Regressed}},
		"smaller and faster":  {after: rows(row(area(900), clock(250))), want: []Verdict{Improved, Improved}},
		"synthesis fails":     {after: rows(row(failedSynthesis)), want: []Verdict{Regressed, Regressed}},
		"no longer fits":      {after: rows(row(func(r *record.Record) { r.Overflow = "DSP" })), want: []Verdict{Regressed}},

		"wrong":            {after: rows(row(status(record.Wrong))), want: []Verdict{Wrong}},
		"still wrong":      {before: rows(row(status(record.Wrong))), after: rows(row(status(record.Wrong))), want: []Verdict{Wrong}},
		"mended":           {before: rows(row(status(record.Wrong))), after: rows(row()), want: []Verdict{Improved}},
		"new and hung":     {after: rows(row(), row(dot, status(record.Hung))), want: []Verdict{Hung}},
		"new":              {after: rows(row(), row(dot)), want: []Verdict{Added}},
		"lost":             {want: []Verdict{Lost}},
		"no longer builds": {after: rows(row(status(record.Error))), want: []Verdict{Lost}},
		"other parameters": {after: rows(row(func(r *record.Record) { r.Params = design.Params{"Lanes": "2"} })), want: []Verdict{Lost, Added}},
		"a board's failure beside its last figure": {
			before: rows(row(uart)), after: rows(row(uart, status(record.Wrong)), row(uart)), want: []Verdict{Wrong},
		},

		"other flow":             {after: rows(row(ecp5)), want: []Verdict{Refused}},
		"no flow":                {after: rows(row(noFlow)), want: []Verdict{Refused}},
		"other device":           {after: rows(row(func(r *record.Record) { r.Device = "xc7a35t" })), want: []Verdict{Refused}},
		"other tool":             {after: rows(row(func(r *record.Record) { r.FlowVersion = "yosys 0.23" })), want: []Verdict{Refused}},
		"other flow, and slower": {after: rows(row(ecp5, latency(101))), want: []Verdict{Regressed, Refused}},
		"one of two flows lost":  {before: rows(row(), row(ecp5)), after: rows(row()), want: []Verdict{Lost}},
		"cycles only":            {before: rows(row(), row(ecp5)), after: rows(row(noFlow)), options: Options{CyclesOnly: true}},
		"cycles only, slower":    {after: rows(row(noFlow, latency(101))), options: Options{CyclesOnly: true}, want: []Verdict{Regressed}},
		"narrowed": {
			before: rows(row(), row(dot)), after: rows(row()),
			options: Options{Keep: func(r record.Record) bool { return r.Op == "mul" }},
		},

		"leftover": {
			before: rows(row(), row(dot)), after: rows(row(v2), row(dot)),
			options: Options{Sources: sourcesAre("v2")}, want: []Verdict{Lost},
		},
		"leftover, without the sources": {before: rows(row(), row(dot)), after: rows(row(v2), row(dot)), want: []Verdict{Lost}},
		"nothing was run again":         {after: rows(row()), options: Options{Sources: sourcesAre("v2")}, want: []Verdict{Lost}},
		"both from the past":            {after: rows(row(v2)), options: Options{Sources: sourcesAre("v3")}},
		"a leftover fault is history": {
			after: rows(row(v2), row(dot, status(record.Wrong))), options: Options{Sources: sourcesAre("v2")},
		},
	} {
		if c.before == nil {
			c.before = rows(row())
		}
		c.options.AreaTolerance, c.options.ClockTolerance = 2, 2
		var got []Verdict
		for _, row := range Records(c.before, c.after, c.options).Rows {
			for _, change := range row.Changes {
				got = append(got, change.Verdict)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
