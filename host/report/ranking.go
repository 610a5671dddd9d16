package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/host/rank"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/table"
)

// A line of a ranking is a core, or the kernel inside it.
type line struct {
	*rank.Entry
	name string
}

// rankingTable has a row for each entry of a group, in order.
func (r Report) rankingTable(group rank.Group) table.Table {
	lines := r.lines(group)
	fields := append([]table.Field[line]{
		table.Label("core", func(l line) string { return l.name }),
		table.Label("scheme", func(l line) string { return l.Scheme }),
	}, figureFields(group)...)
	t := table.OfNested(Title(group.Class), lines, kernelLines, fields...)
	t.Method = Method(group.Class)
	t.Notes = slices.Concat(entryNotes(lines), r.markNotes(recordsOf(group)), legend(group), productsNote(group))
	r.addDetails(t, func(row int) *record.Record { return &lines[row].Record })
	return t
}

func (r Report) lines(group rank.Group) []line {
	lines := make([]line, len(group.Entries))
	for i, name := range r.names(recordsOf(group)) {
		lines[i] = line{&group.Entries[i], name}
	}
	return lines
}

func recordsOf(group rank.Group) []record.Record {
	records := make([]record.Record, len(group.Entries))
	for i := range group.Entries {
		records[i] = group.Entries[i].Record
	}
	return records
}

func kernelLines(l line) []line {
	if l.Kernel == nil {
		return nil
	}
	return []line{{&rank.Entry{Record: record.Record{Synthesis: *l.Kernel}}, "└ kernel alone"}}
}

func figureFields(group rank.Group) []table.Field[line] {
	timed := group.ClockSource != ""
	rankIf := func(applies bool, l line, metric rank.Metric) int {
		if applies {
			return l.Ranks[metric]
		}
		return 0
	}
	fields := []table.Field[line]{
		table.Figure("cycles", func(l line) table.Cell {
			return table.Positive(l.LatencyCycles).Ranked(rankIf(!timed, l, rank.Latency))
		}),
	}
	if !timed {
		fields = append(fields, cycleFields()...)
	}
	fields = append(fields,
		table.Figure("µs", func(l line) table.Cell {
			return table.Number(l.LatencyUS).Ranked(l.Ranks[rank.Latency])
		}),
		table.Figure("op/s", func(l line) table.Cell {
			return table.Scaled(l.OpsPerS).Ranked(l.Ranks[rank.Throughput])
		}),
	)
	fields = append(fields, resourceFields(group)...)
	return append(fields,
		table.Figure(areaTitle(group.AreaUnit), func(l line) table.Cell {
			area, _ := l.Area()
			return table.Positive(area).Ranked(l.Ranks[rank.Area])
		}),
		table.Figure("MHz", func(l line) table.Cell { return table.Number(l.ClockMHz) }),
		table.Figure("mW", func(l line) table.Cell { return table.Number(l.PowerMW) }),
		table.Figure("nJ/op", func(l line) table.Cell { return table.Number(l.EnergyNJ) }),
		table.Figure("AT", func(l line) table.Cell {
			return table.Number(rank.AT.Score(&l.Record)).Ranked(l.Ranks[rank.AT])
		}),
	)
}

// cycleFields take the room that the times leave in a table without a clock.
func cycleFields() []table.Field[line] {
	return []table.Field[line]{
		table.Figure("load", func(l line) table.Cell { return table.Optional(l.LoadCycles) }),
		table.Figure("compute", func(l line) table.Cell { return table.Optional(l.ComputeCycles) }),
		table.Figure("unload", func(l line) table.Cell { return table.Optional(l.UnloadCycles) }),
		table.Figure("interval", func(l line) table.Cell {
			return table.Positive(l.IntervalCycles).Ranked(l.Ranks[rank.Throughput])
		}),
	}
}

// resourceFields are the parts of an area that the group's flow counts.
func resourceFields(group rank.Group) []table.Field[line] {
	var names []string
	for _, entry := range group.Entries {
		for _, resource := range entry.Resources() {
			if !slices.Contains(names, resource.Name) {
				names = append(names, resource.Name)
			}
		}
	}
	fields := make([]table.Field[line], len(names))
	for i, name := range names {
		fields[i] = table.Figure(name, func(l line) table.Cell {
			for _, resource := range l.Resources() {
				if resource.Name == name {
					return table.Exact(resource.Used)
				}
			}
			return table.Cell{}
		})
	}
	return fields
}

func areaTitle(unit string) string {
	if unit == "slices_eq" {
		return "slices"
	}
	return unit
}

// Title names the contest: "mul, NIST category 3".
func Title(class rank.Class) string {
	if class.Op == "" {
		return "Imported reports"
	}
	title := fmt.Sprintf("%s, NIST category %d", class.Op, class.Category)
	if class.Category == 0 {
		title = class.Op + ", no NIST category"
	}
	if class.WithShell {
		title += ", on a board"
	}
	return title
}

var clockSources = map[record.ClockSource]string{
	"":                   "No clock.",
	record.ClockEstimate: "The clock is an estimate.",
	record.ClockRouted:   "The clock is routed.",
	record.ClockVendor:   "The clock is from the vendor's tool.",
	record.ClockBoard:    "The clock ran on the board.",
}

// Method says how the figures of a class were got.
func Method(class rank.Class) string {
	cycles := "Cycles are simulated."
	switch {
	case class.Op == "" && class.Kind == record.KindImport:
		cycles = ""
	case class.WithShell:
		cycles = "Cycles are counted by the board's shell."
	}
	if class.Flow == "" && class.ClockSource != "" {
		return cycles + " The clock is the one that the board ran at, and the area is not known."
	}
	if class.Flow == "" {
		return cycles + " No flow was run: there is no area or clock, and ranks go by cycles."
	}
	flow := "Flow " + class.Flow
	if class.Device != "" {
		flow += " on " + class.Device
	}
	if class.FlowVersion != "" {
		flow += " (" + class.FlowVersion + ")"
	}
	if class.WithShell && class.AreaUnit != "" {
		flow += ", shell included"
	}
	clock := cmp.Or(clockSources[class.ClockSource], "The clock's source is "+string(class.ClockSource)+".")
	return strings.TrimSpace(cycles + " " + flow + ". " + clock)
}
