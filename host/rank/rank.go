// Package rank decides which records compete with each other, and in what order they finish.
package rank

import (
	"cmp"
	"maps"
	"slices"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/record"
)

// A Class is what records must share to compete.
type Class struct {
	Kind        record.Kind
	Op          string
	Category    int // NIST's; 0 for a scheme that has none
	Flow        string
	Device      string
	ClockSource record.ClockSource
	FlowVersion string
	AreaUnit    string
	WithShell   bool // a board's area includes the shell, so it never meets a bare core's
}

// ClassOf tells where a record competes.
func ClassOf(r record.Record) Class {
	class := Class{
		Kind: r.Kind, Op: r.Op, Flow: r.Flow, Device: r.Device, ClockSource: r.ClockSource,
		FlowVersion: r.FlowVersion, WithShell: OnBoard(r),
	}
	_, class.AreaUnit = r.Area()
	if scheme, err := golden.SchemeByName(r.Scheme); err == nil {
		class.Category = scheme.Category
	}
	if class.Flow == "none" {
		class.Flow = ""
	}
	return class
}

// OnBoard tells whether the record was measured over a link, be the board real or simulated.
func OnBoard(r record.Record) bool { return r.Target != "" && r.Target != "sim" }

// A Group is the verified records of one class, the best AT first.
type Group struct {
	Class
	Entries []Entry
}

// An Entry is a record with its ranks, which are 0 where it has none.
type Entry struct {
	record.Record
	Ranks  [Metrics]int
	Barred string // why it has no rank at all
	Pareto bool   // no ranked entry of its group is as good in latency and area, and better in one
}

// Groups ranks the verified records that keep accepts; a nil keep accepts all. The others still
// count against their builds.
func Groups(records []record.Record, keep func(record.Record) bool) []Group {
	bars := barsOf(records)
	entries := map[Class][]Entry{}
	for _, r := range records {
		if r.Status == record.OK && (keep == nil || keep(r)) {
			class := ClassOf(r)
			entries[class] = append(entries[class], Entry{Record: r, Barred: bars.against(r)})
		}
	}
	groups := make([]Group, 0, len(entries))
	for _, class := range slices.SortedFunc(maps.Keys(entries), compareClasses) {
		place(entries[class])
		groups = append(groups, Group{class, sorted(entries[class])})
	}
	return groups
}

// place gives entries that compete with each other their ranks.
func place(entries []Entry) {
	var scores [Metrics][]float64
	for metric := range Metrics {
		scores[metric] = make([]float64, len(entries))
		for i := range entries {
			if entries[i].Barred == "" {
				scores[metric][i] = metric.Score(&entries[i].Record)
			}
		}
		for i, rank := range Places(scores[metric]) {
			entries[i].Ranks[metric] = rank
		}
	}
	for i, optimal := range Front(scores[Area], scores[Latency]) {
		entries[i].Pareto = optimal
	}
}

// sorted orders indices, since entries are large to move.
func sorted(entries []Entry) []Entry {
	order, identities := indices(len(entries)), make([]string, len(entries))
	for i := range entries {
		identities[i] = entries[i].Identity()
	}
	slices.SortFunc(order, func(i, j int) int {
		a, b := &entries[i], &entries[j]
		for _, metric := range []Metric{AT, Latency, Area} {
			if order := lastIfNone(a.Ranks[metric], b.Ranks[metric]); order != 0 {
				return order
			}
		}
		return cmp.Compare(identities[i], identities[j])
	})
	result := make([]Entry, len(entries))
	for i, from := range order {
		result[i] = entries[from]
	}
	return result
}

// lastIfNone orders ranks or categories, with 0 after all others.
func lastIfNone(a, b int) int { return cmp.Compare(uint(a-1), uint(b-1)) }

// compareClasses lists operations in the catalogue's order, and the default flow first.
func compareClasses(a, b Class) int {
	ops := golden.OpNames()
	last := func(isLast bool) int {
		if isLast {
			return 1
		}
		return 0
	}
	return cmp.Or(
		cmp.Compare(a.Kind, b.Kind),
		last(a.Flow != "xc7")-last(b.Flow != "xc7"), cmp.Compare(a.Flow, b.Flow),
		last(a.WithShell)-last(b.WithShell),
		slices.Index(ops, a.Op)-slices.Index(ops, b.Op), cmp.Compare(a.Op, b.Op),
		lastIfNone(a.Category, b.Category),
		cmp.Compare(b.ClockSource, a.ClockSource), cmp.Compare(b.AreaUnit, a.AreaUnit),
		cmp.Compare(a.Device, b.Device), cmp.Compare(a.FlowVersion, b.FlowVersion),
	)
}
