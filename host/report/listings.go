package report

import (
	"github.com/pqbench/pqbench/host/rank"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/table"
)

// A named record is a row of a table that has no ranks.
type named struct {
	*record.Record
	name string
}

// listing is a table of records that starts with their core, scheme and operation.
func (r Report) listing(title string, records []record.Record, fields ...table.Field[named]) table.Table {
	rows := make([]named, len(records))
	for i, name := range r.names(records) {
		rows[i] = named{&records[i], name}
	}
	t := table.Of(title, rows, append([]table.Field[named]{
		table.Label("core", func(n named) string { return n.name }),
		table.Label("scheme", func(n named) string { return n.Scheme }),
		table.Label("op", func(n named) string { return n.Op }),
	}, fields...)...)
	t.Notes = r.markNotes(records)
	r.addDetails(t, func(row int) *record.Record { return &records[row] })
	return t
}

// linkTable keeps what the host saw of each board apart from what the core can do.
func (r Report) linkTable() table.Table {
	records := r.shown(func(rec record.Record) bool {
		return rec.Kind == record.KindCore && rec.Status == record.OK && rank.OnBoard(rec)
	})
	t := r.listing("Links", records,
		table.Label("board", func(n named) string { return n.Board }),
		table.Label("link", func(n named) string { return n.Target }),
		table.Figure("MHz", func(n named) table.Cell { return table.Number(n.RunningMHz) }),
		table.Figure("core µs", func(n named) table.Cell {
			return table.Number(ratio(float64(n.LatencyCycles), n.RunningMHz))
		}),
		table.Figure("core op/s", func(n named) table.Cell {
			return table.Scaled(ratio(n.RunningMHz*1e6, n.IntervalCycles))
		}),
		table.Figure("host op/s", func(n named) table.Cell { return table.Scaled(n.HostOpsPerS) }),
		table.Figure("retries", func(n named) table.Cell { return table.Optional(n.Retries) }),
	)
	t.Method = "The core's figures are at the clock that the board ran at. The host's include the link."
	return t
}

// ratio is 0, for absent, where the divisor is.
func ratio(dividend, divisor float64) float64 {
	if divisor == 0 {
		return 0
	}
	return dividend / divisor
}

func (r Report) failureTable() table.Table {
	records := r.shown(func(rec record.Record) bool { return rec.Status != record.OK && r.View.has(rec) })
	return r.listing("Failed", records,
		table.Label("flow", func(n named) string { return n.Flow }),
		table.Label("status", func(n named) string { return string(n.Status) }),
		table.Label("why", func(n named) string { return table.Summary(n.Message) }),
	)
}
