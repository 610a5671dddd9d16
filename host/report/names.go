package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/record"
)

// A mark follows the name of a row that needs a caveat.
type mark struct {
	sign    string
	applies func(record.Record) bool
	note    string
}

func (r Report) marks() []mark {
	return []mark{
		{"†", func(rec record.Record) bool { return rec.Converted != "" },
			"converted: the host changed the form of operands or results, and that work is not counted."},
		{"‡", func(rec record.Record) bool { return rec.SimulatedBoard },
			"simulated board: no real hardware was used."},
		{"§", r.isStale, "stale: the core's sources have changed since it was measured."},
	}
}

// markNotes explains the marks that the records bear.
func (r Report) markNotes(records []record.Record) []string {
	var notes []string
	for _, m := range r.marks() {
		if slices.ContainsFunc(records, m.applies) {
			notes = append(notes, m.sign+" "+m.note)
		}
	}
	return notes
}

// markKeys is markNotes cut short, for the legend of a plot.
func (r Report) markKeys(records ...record.Record) []string {
	keys := r.markNotes(records)
	for i := range keys {
		keys[i], _, _ = strings.Cut(keys[i], ":")
	}
	return keys
}

// signs are the marks that a record bears.
func (r Report) signs(rec record.Record) (signs string) {
	for _, m := range r.marks() {
		if m.applies(rec) {
			signs += m.sign
		}
	}
	return signs
}

// names gives each record of a table its core and preset, whatever else it takes to tell it from
// its namesakes, and its marks.
func (r Report) names(records []record.Record) []string {
	type key struct{ name, scheme string }
	namesakes := map[key][]int{}
	for i, rec := range records {
		k := key{rec.Name(), rec.Scheme}
		namesakes[k] = append(namesakes[k], i)
	}
	names := make([]string, len(records))
	for k, members := range namesakes {
		params, links := differences(records, members)
		if r.namingParams != nil {
			params = r.namingParams
		}
		for _, i := range members {
			words := []string{cmp.Or(k.name, "(no core)")}
			for _, param := range params {
				if value, set := records[i].Params[param]; set {
					words = append(words, param+"="+string(value))
				}
			}
			if links {
				words = append(words, records[i].Target)
			}
			names[i] = strings.Join(words, " ") + r.signs(records[i])
		}
	}
	return names
}

// differences lists the parameters on which the chosen records disagree, and whether their links do.
func differences(records []record.Record, members []int) (params []string, links bool) {
	first, differing := &records[members[0]], design.Params{}
	for _, i := range members[1:] {
		other := &records[i]
		links = links || other.Target != first.Target
		for _, set := range []design.Params{first.Params, other.Params} {
			for name := range set {
				if first.Params[name] != other.Params[name] {
					differing[name] = ""
				}
			}
		}
	}
	return differing.Names(), links
}
