// Package report turns records into tables, and writes them in every format that pqbench offers.
package report

import (
	"io"
	"slices"

	"github.com/pqbench/pqbench/host/published"
	"github.com/pqbench/pqbench/host/rank"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/table"
)

// A Report is records, with what is known about them from outside.
type Report struct {
	Records []record.Record
	View    View
	// Keep narrows what is shown; nil shows all. A hidden failure still costs its build its ranks.
	Keep func(record.Record) bool
	// Stale tells whether a record's sources have changed since; nil marks none.
	Stale func(record.Record) bool
	// Published figures are shown apart from the measured ones.
	Published []published.Figure
	// Damaged tells of the files that could not be read.
	Damaged []error

	detailed     bool     // rows get their provenance
	namingParams []string // shown in every name; nil shows those that differ
}

// Terminal writes the rankings of the records as plain text, at most 100 columns wide.
func Terminal(w io.Writer, records []record.Record) error {
	return table.Terminal(w, Report{Records: records}.Tables()...)
}

// Groups ranks the records of cores.
func (r Report) Groups() []rank.Group {
	return rank.Groups(r.Records, func(rec record.Record) bool { return ofCore(rec) && r.keeps(rec) })
}

func ofCore(rec record.Record) bool {
	return rec.Kind == record.KindCore || rec.Kind == record.KindImport
}

func (r Report) problemTables() []table.Table {
	damaged := table.Of("Damaged files, left out", r.Damaged, table.Label("why", error.Error))
	return withRows(damaged, r.failureTable())
}

func withRows(tables ...table.Table) []table.Table {
	return slices.DeleteFunc(tables, func(t table.Table) bool { return len(t.Rows) == 0 })
}

// otherTables are those of links, co-designs and handshakes.
func (r Report) otherTables() []table.Table {
	tables := slices.Concat(
		[]table.Table{r.linkTable()},
		r.codesignTables(),
		r.handshakeTables(),
	)
	return withRows(tables...)
}

func (r Report) keeps(rec record.Record) bool { return r.Keep == nil || r.Keep(rec) }

func (r Report) isStale(rec record.Record) bool { return r.Stale != nil && r.Stale(rec) }

// shown lists the kept records that pass the test.
func (r Report) shown(test func(record.Record) bool) []record.Record {
	var records []record.Record
	for _, rec := range r.Records {
		if test(rec) && r.keeps(rec) {
			records = append(records, rec)
		}
	}
	return records
}

// verified lists the kept records of one kind that are ok.
func (r Report) verified(kind record.Kind) []record.Record {
	return r.shown(func(rec record.Record) bool { return rec.Kind == kind && rec.Status == record.OK })
}

// distinct lists the items' texts in order, each once, without the empty one.
func distinct[T any](items []T, text func(T) string) (texts []string) {
	seen := map[string]bool{"": true}
	for _, item := range items {
		if t := text(item); !seen[t] {
			seen[t], texts = true, append(texts, t)
		}
	}
	return texts
}
