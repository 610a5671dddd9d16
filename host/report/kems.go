package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/rank"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/table"
)

const workloadsNote = "A fresh key takes keygen, encaps and decaps, and a long-lived key only the last two. " +
	"Ranks are within a NIST category, and 1 is the best."

var (
	operations = []rank.Workload{rank.KeyGen, rank.Encaps, rank.Decaps}
	exchanges  = []rank.Workload{rank.FreshKey, rank.LongLivedKey}

	wayTitles = [rank.Ways]string{"Whole hardware", "Whole hardware behind a host", "Co-design", "Software"}
)

// A candidate is a row of the ranking of whole KEMs.
type candidate struct {
	*rank.Candidate
	name string
}

// Contests ranks the whole KEMs.
func (r Report) Contests() []rank.Contest { return rank.Contests(r.Records, r.Keep) }

func (r Report) candidates(contest rank.Contest, way rank.Way) []candidate {
	var all []candidate
	for _, c := range contest.Of(way) {
		all = append(all, candidate{Candidate: c})
	}
	for i, name := range r.names(exchangeRecords(all)) {
		all[i].name = name
	}
	return all
}

func exchangeRecords(all []candidate) []record.Record {
	records := make([]record.Record, len(all))
	for i, c := range all {
		records[i] = c.Exchange().Record
	}
	return records
}

// contestTables are the whole ranking, with the summary last, where a terminal shows it.
func (r Report) contestTables(contests []rank.Contest) (tables []table.Table) {
	for _, contest := range contests {
		tables = append(tables, r.wayTables(contest, rank.Ways)...)
	}
	return withRows(slices.Concat(tables, []table.Table{sizeTable(contests)}, r.headlines(contests))...)
}

// leftOutTable lists the verified operations that are part of no candidate.
func (r Report) leftOutTable(contests []rank.Contest) table.Table {
	ranked := map[string]bool{}
	for _, contest := range contests {
		for _, c := range contest.Candidates {
			for _, w := range operations {
				ranked[c.Entries[w].Identity()] = true
			}
		}
	}
	t := r.listing("Left out", r.shown(func(rec record.Record) bool {
		return rec.Status == record.OK && rank.OfKEM(rec) && !ranked[rec.Identity()]
	}), table.Label("kind", func(n named) string { return string(n.Kind) }))
	t.Method = "A build is ranked once it has all three operations, from the same sources and tools."
	return t
}

// wayTables are the tables of each way before the given one.
func (r Report) wayTables(contest rank.Contest, end rank.Way) (tables []table.Table) {
	for way := range end {
		tables = append(tables, r.tablesOfWay(contest, way)...)
	}
	return tables
}

// tablesOfWay rank the candidates of one way by each operation, and by a whole exchange.
func (r Report) tablesOfWay(contest rank.Contest, way rank.Way) []table.Table {
	all := r.candidates(contest, way)
	if len(all) == 0 {
		return nil
	}
	inCycles := rank.InCycles(&all[0].Exchange().Record)
	latency, rate := "µs", "per second"
	if inCycles {
		latency, rate = "cycles", "interval"
	}
	var latencies, rates, totals []table.Field[candidate]
	for _, w := range operations {
		latencies, rates = append(latencies, scoreField(w.String(), w, rank.Latency)), append(rates, scoreField(w.String(), w, rank.Throughput))
	}
	for _, w := range exchanges {
		totals = append(totals, table.Under(w.String(), scoreField(latency, w, rank.Latency),
			scoreField(strings.Replace(rate, "second", "s", 1), w, rank.Throughput), scoreField("AT", w, rank.AT))...)
	}
	clock := table.Figure("MHz", func(c candidate) table.Cell { return table.Number(c.Exchange().ClockMHz) })
	each := r.wayTable(wayTitles[way]+": each operation", contest.Class, all,
		slices.Concat(table.Under(latency, latencies...), table.Under(rate, rates...), []table.Field[candidate]{clock}))
	whole := r.wayTable(wayTitles[way]+": a key exchange", contest.Class, all,
		append([]table.Field[candidate]{scoreField(areaTitle(contest.AreaUnit), rank.FreshKey, rank.Area)}, totals...))
	whole.Notes = append(whole.Notes, exchangeNotes(contest.Class, all, inCycles)...)
	return []table.Table{each, whole}
}

// scoreField shows the figure that a metric ranks a workload by.
func scoreField(title string, w rank.Workload, metric rank.Metric) table.Field[candidate] {
	return table.Figure(title, func(c candidate) table.Cell { return scoreCell(&c.Entries[w], metric) })
}

func scoreCell(e *rank.Entry, metric rank.Metric) table.Cell {
	score := metric.Score(&e.Record)
	cell := table.Number(score)
	switch {
	case metric == rank.AT:
		cell = table.Scaled(score)
	case metric == rank.Area || rank.InCycles(&e.Record):
		cell = table.Positive(score)
	case metric == rank.Throughput:
		cell = table.Scaled(e.OpsPerS)
	}
	return cell.Ranked(e.Ranks[metric])
}

func (r Report) wayTable(title string, class rank.Class, all []candidate, fields []table.Field[candidate]) table.Table {
	way, name := all[0].Way, "core"
	if way == rank.Software {
		name = "code"
	}
	t := schemeTable(title, all, func(c candidate) *golden.Scheme { return c.Scheme },
		append([]table.Field[candidate]{table.Label(name, func(c candidate) string { return c.name })}, fields...)...)
	t.Method = wayMethod(class, all)
	lines := make([]line, len(all))
	for i, c := range all {
		lines[i] = line{c.Exchange(), c.name}
	}
	t.Notes = slices.Concat(entryNotes(lines), r.markNotes(exchangeRecords(all)), onHostNotes(all))
	r.addDetails(t, func(row int) *record.Record { return &all[row].Entries[rank.KeyGen].Record })
	return t
}

// schemeTable starts each row with its NIST category and scheme, and sets the categories apart.
func schemeTable[T any](title string, rows []T, scheme func(T) *golden.Scheme, fields ...table.Field[T]) table.Table {
	category := func(row T) string { return categoryName(scheme(row).Category) }
	t := table.Of(title, rows, append([]table.Field[T]{
		table.Label("NIST", category),
		table.Label("scheme", func(row T) string { return scheme(row).Name }),
	}, fields...)...)
	t.Divide(func(row int) string { return category(rows[row]) })
	return t
}

func categoryName(category int) string {
	if category == 0 {
		return "none"
	}
	return fmt.Sprint(category)
}

// wayMethod says how the figures of one way's candidates were got.
func wayMethod(class rank.Class, all []candidate) string {
	switch first := all[0]; {
	case first.Way == rank.Software:
		trials := distinct(all, func(c candidate) string { return fmt.Sprint(c.Entries[rank.KeyGen].Codesign.Trials) })
		return "Measured on one thread of the host: medians of " + strings.Join(trials, " or ") + " trials." + softwareCaveat(all)
	case first.Way == rank.Hardware:
		return Method(class)
	case rank.InCycles(&first.Exchange().Record):
		return Method(class) + " They are the core's alone, without the host's share."
	}
	return "The host's share is measured, and the on-chip bus modelled. " + Method(class)
}

func exchangeNotes(class rank.Class, all []candidate, inCycles bool) []string {
	notes := []string{workloadsNote}
	if !inCycles {
		notes = append(notes, "Per s is the exchanges a second of one core or thread that takes every step itself.")
	}
	if slices.ContainsFunc(all, func(c candidate) bool { return c.Exchange().Ranks[rank.AT] > 0 }) {
		notes = append(notes, "AT = "+areaTitle(class.AreaUnit)+" × µs. The area is the core's, without a host.")
	}
	return notes
}

func onHostNotes(all []candidate) []string {
	return distinct(all, func(c candidate) string {
		if c.Way != rank.Codesign {
			return ""
		}
		var work []string
		for _, w := range operations {
			work = append(work, c.Entries[w].Codesign.OnHost...)
		}
		if len(work) == 0 {
			return ""
		}
		return c.name + " leaves ring work to the host: " + strings.Join(distinct(work, strings.Clone), ", ") + "."
	})
}

func softwareCaveat(all []candidate) string {
	if len(distinct(all, func(c candidate) string { return c.name })) < 2 {
		return ""
	}
	return " That ranks code as much as schemes: circl (ML-KEM, Kyber) uses vector instructions, and pqbench is plain Go."
}
