package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/rank"
	"github.com/pqbench/pqbench/host/record"
)

// A Filter narrows records to those that match one name of each list that is not empty.
type Filter struct{ Kinds, Cores, Presets, Schemes, Categories, Ops, Flows []string }

type criterion struct {
	what   string
	wanted []string
	of     func(*record.Record) string
}

func (f Filter) criteria() []criterion {
	return slices.DeleteFunc([]criterion{
		{"kind", f.Kinds, func(r *record.Record) string { return string(r.Kind) }},
		{"core", f.Cores, func(r *record.Record) string { return r.Core }},
		{"preset", f.Presets, func(r *record.Record) string { return r.Preset }},
		{"scheme", f.Schemes, func(r *record.Record) string { return r.Scheme }},
		{"category", f.Categories, func(r *record.Record) string { return categoryName(rank.ClassOf(*r).Category) }},
		{"operation", f.Ops, func(r *record.Record) string { return r.Op }},
		{"flow", f.Flows, func(r *record.Record) string { return cmp.Or(r.Flow, "none") }},
	}, func(c criterion) bool { return len(c.wanted) == 0 })
}

func sameName(a string) func(string) bool {
	return func(b string) bool { return golden.SameName(a, b) }
}

// Keep gives the filter as a test of records.
func (f Filter) Keep() func(record.Record) bool {
	criteria := f.criteria()
	return func(r record.Record) bool {
		return !slices.ContainsFunc(criteria, func(c criterion) bool {
			return !slices.ContainsFunc(c.wanted, sameName(c.of(&r)))
		})
	}
}

// Over is Keep, checked against the records: a name that none of them has is an error that lists
// the choices, and so is a filter that leaves nothing.
func (f Filter) Over(records []record.Record) (func(record.Record) bool, error) {
	for _, c := range f.criteria() {
		present := map[string]bool{}
		for i := range records {
			present[c.of(&records[i])] = true
		}
		delete(present, "")
		choices := slices.Sorted(maps.Keys(present))
		for _, name := range c.wanted {
			if !slices.ContainsFunc(choices, sameName(name)) {
				return nil, fmt.Errorf("no record has the %s %q: choose from %s", c.what, name, strings.Join(choices, ", "))
			}
		}
	}
	keep := f.Keep()
	if !slices.ContainsFunc(records, keep) {
		return nil, fmt.Errorf("none of the %d records passes all the filters: drop one", len(records))
	}
	return keep, nil
}
