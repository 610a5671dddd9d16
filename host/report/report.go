// Package report turns records into tables, and writes them in every format that pqbench offers.
package report

import (
	"io"
	"slices"

	"github.com/pqbench/pqbench/host/rank"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/table"
)

// A Report is records, with what is known about them from outside.
type Report struct {
	Records []record.Record
	// Keep narrows what is shown; nil shows all. A hidden failure still costs its build its ranks.
	Keep func(record.Record) bool
	// Stale tells whether a record's sources have changed since; nil marks none.
	Stale func(record.Record) bool
}

// Terminal writes the rankings of the records as plain text, at most 100 columns wide.
func Terminal(w io.Writer, records []record.Record) error {
	return table.Terminal(w, Report{Records: records}.Tables()...)
}

// Tables lays out the whole report, with the failures last, where a terminal shows them.
func (r Report) Tables() []table.Table {
	var tables []table.Table
	for _, group := range r.Groups() {
		tables = append(tables, r.Ranking(group))
	}
	return append(tables, r.otherTables()...)
}

// Groups ranks the records of cores.
func (r Report) Groups() []rank.Group {
	return rank.Groups(r.Records, func(rec record.Record) bool {
		return (rec.Kind == record.KindCore || rec.Kind == record.KindImport) && r.keeps(rec)
	})
}

// otherTables are all but the rankings of cores.
func (r Report) otherTables() []table.Table {
	tables := slices.Concat(
		[]table.Table{r.linkTable()},
		[]table.Table{r.failureTable()},
	)
	return slices.DeleteFunc(tables, func(t table.Table) bool { return len(t.Rows) == 0 })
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
