package report

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/host/rank"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/table"
)

// schemeGroups ranks each scheme on its own, since a designer cannot trade one for another.
func (r Report) schemeGroups() []rank.Group {
	var schemes []string
	byScheme := map[string][]record.Record{}
	for _, rec := range r.Records {
		if byScheme[rec.Scheme] == nil {
			schemes = append(schemes, rec.Scheme)
		}
		byScheme[rec.Scheme] = append(byScheme[rec.Scheme], rec)
	}
	var groups []rank.Group
	for _, scheme := range schemes {
		groups = append(groups, rank.Groups(byScheme[scheme], r.Keep)...)
	}
	return groups
}

// SweepTables shows the points of one core by the swept parameters, the smallest first, with each
// scheme's Pareto front.
func (r Report) SweepTables(params []string) []table.Table {
	r.namingParams = params
	var tables []table.Table
	for _, group := range r.schemeGroups() {
		tables = append(tables, r.sweepTable(group))
	}
	return append(tables, r.problemTables()...)
}

// SweepJSON is JSON with the fronts of SweepTables.
func (r Report) SweepJSON(w io.Writer) error { return r.writeJSON(w, r.schemeGroups()) }

func (r Report) sweepTable(group rank.Group) table.Table {
	lines := r.lines(group)
	slices.SortStableFunc(lines, func(a, b line) int {
		return cmp.Compare(rank.Area.Score(&a.Record), rank.Area.Score(&b.Record))
	})
	first := lines[0]
	fields := slices.Concat(
		[]table.Field[line]{table.Label("point", func(l line) string {
			return cmp.Or(strings.TrimSpace(strings.TrimPrefix(l.name, first.Name())), l.name)
		})},
		figureFields(group),
		[]table.Field[line]{table.Label("Pareto", func(l line) string {
			if l.Pareto {
				return "●"
			}
			return ""
		})},
	)
	t := table.OfNested(first.Name()+", "+first.Scheme+", "+group.Op, lines, kernelLines, fields...)
	t.Method = Method(group.Class)
	t.Notes = slices.Concat(entryNotes(lines), r.markNotes(recordsOf(group)), legend(group))
	if slices.ContainsFunc(lines, func(l line) bool { return l.Pareto }) {
		t.Notes = append(t.Notes, "● on the Pareto front: no other point is as small and as fast, and better in one.")
	}
	return t
}
