package report

import (
	"cmp"
	"slices"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/published"
	"github.com/pqbench/pqbench/host/rank"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/table"
)

const weighedNote = "Total is the three operations, and AT = slices × total. A published design's slices are " +
	"LUT/4 + FF/8 + 100 DSP + 200 BRAM, of those that it reports."

// A kemRow is a whole KEM, measured or published, in a table without ranks.
type kemRow struct {
	published.KEM
	how string // its figures were got
}

// alike tells whether two schemes have the same ring and category, as Kyber and ML-KEM do.
func alike(s *golden.Scheme, name string) bool {
	other, err := golden.SchemeByName(name)
	return err == nil && s.Family == other.Family && s.N == other.N && s.Category == other.Category
}

// publishedKEMTables follow the ranking of whole KEMs.
func (r Report) publishedKEMTables(contests []rank.Contest) []table.Table {
	return withRows(append(r.peerTables(nil, contests), r.otherKEMs())...)
}

// besidePublished sets a contest's whole hardware beside the published designs of like schemes.
func (r Report) besidePublished(contest rank.Contest) table.Table {
	var rows []kemRow
	var sources citations
	var shown []record.Record
	var sections []string
	ours, theirs := r.candidates(contest, rank.Hardware), published.KEMs(r.Published)
	slices.SortStableFunc(ours, func(a, b candidate) int {
		return cmp.Or(a.Scheme.Category-b.Scheme.Category, cmp.Compare(a.Scheme.Family, b.Scheme.Family))
	})
	for len(ours) > 0 && contest.AreaUnit == "slices_eq" && contest.ClockSource != "" {
		scheme, before := ours[0].Scheme, len(rows)
		if slices.ContainsFunc(theirs, func(k published.KEM) bool { return alike(scheme, k.Scheme) }) {
			for _, c := range ours {
				if alike(scheme, c.Scheme.Name) && c.Exchange().Barred == "" {
					rows, shown = append(rows, measuredRow(c)), append(shown, c.Exchange().Record)
				}
			}
		}
		for _, kem := range theirs {
			if len(rows) > before && alike(scheme, kem.Scheme) {
				rows = append(rows, reportedRow(kem, &sources))
			}
		}
		sections = append(sections, slices.Repeat([]string{scheme.Name}, len(rows)-before)...)
		ours = slices.DeleteFunc(ours, func(c candidate) bool { return alike(scheme, c.Scheme.Name) })
	}
	t := kemTable("Whole KEMs beside the published designs", rows)
	t.Divide(func(row int) string { return sections[row] })
	t.Method = "Rows marked " + string(contest.ClockSource) + " were measured by pqbench, I/O included. " + Method(contest.Class) +
		" Rows marked reported are their authors' own, from vendor tools and mostly without I/O; pqbench did not verify them." +
		" The two sorts are not measured alike, so there are no ranks."
	t.Notes = slices.Concat([]string{weighedNote}, r.markNotes(shown), sources.notes)
	return t
}

func measuredRow(c candidate) kemRow {
	row := kemRow{how: string(c.Exchange().ClockSource)}
	row.Record = c.Exchange().Record
	row.Core = c.name
	for _, w := range operations {
		row.US[w] = c.Entries[w].LatencyUS
	}
	return row
}

func reportedRow(kem published.KEM, sources *citations) kemRow {
	kem.Core = sources.cite(kem.Figure)
	return kemRow{kem, "reported"}
}

// otherKEMs lists the published designs of schemes that pqbench does not implement.
func (r Report) otherKEMs() table.Table {
	var rows []kemRow
	var sources citations
	for _, kem := range published.KEMs(r.Published) {
		if !slices.Contains(golden.SchemeNames(), kem.Scheme) {
			rows = append(rows, reportedRow(kem, &sources))
			rows[len(rows)-1].how = ""
		}
	}
	t := kemTable("Other KEMs, as their authors report them", rows)
	t.Method, t.Notes = reportedMethod, append([]string{weighedNote}, sources.notes...)
	return t
}

func kemTable(title string, rows []kemRow) table.Table {
	var times []table.Field[kemRow]
	for _, w := range operations {
		times = append(times, table.Figure(w.String(), func(k kemRow) table.Cell { return table.Number(k.US[w]) }))
	}
	return table.Of(title, rows, slices.Concat([]table.Field[kemRow]{
		table.Label("design", func(k kemRow) string { return k.Core }),
		table.Label("scheme", func(k kemRow) string { return k.Scheme }),
		table.Label("figures", func(k kemRow) string { return k.how }),
		table.Label("device", func(k kemRow) string { return k.Device }),
		table.Figure("MHz", func(k kemRow) table.Cell { return table.Number(k.ClockMHz) }),
	}, table.Under("µs", append(times,
		table.Figure("total", func(k kemRow) table.Cell { return table.Number(k.LatencyUS) }))...,
	), []table.Field[kemRow]{
		table.Figure("slices", func(k kemRow) table.Cell { return table.Optional(k.SlicesEq) }),
		table.Figure("AT", func(k kemRow) table.Cell { return table.Scaled(rank.AT.Score(&k.Record)) }),
	})...)
}
