package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/rank"
	"github.com/pqbench/pqbench/host/table"
)

// entryNotes says why a row lacks a figure or a rank.
func entryNotes(lines []line) []string {
	var notes []string
	for _, l := range lines {
		note := func(what, why string) {
			if why != "" {
				subject := strings.TrimSuffix(l.name+", "+l.Scheme, ", ")
				notes = append(notes, fmt.Sprintf("%s %s: %s.", subject, what, table.Summary(why)))
			}
		}
		note("has no rank", l.Barred)
		note("has no area", l.FlowError)
		note("has no clock", l.NoClock)
		if l.LatencyMinCycles != l.LatencyMaxCycles {
			note("varies", fmt.Sprintf("from %d to %d cycles, of which the median is shown",
				l.LatencyMinCycles, l.LatencyMaxCycles))
		}
	}
	return append(notes, distinct(lines, func(l line) string { return l.FlowNote })...)
}

func legend(group rank.Group) []string {
	if group.Op == "" {
		return nil
	}
	terms := "Cycles include loading and unloading. Rank 1 is the best."
	if group.AreaUnit != "" && group.ClockSource != "" {
		terms += " AT = " + areaTitle(group.AreaUnit) + " × µs."
	}
	notes := []string{terms}
	if group.AreaUnit == "slices_eq" {
		notes = append(notes, "Slices = LUT/4 + FF/8 + 100 DSP + 200 BRAM, with BRAM in blocks of 36 Kb.")
	}
	return notes
}

// productsNote warns against reading a ranking of ring operations as one of schemes.
func productsNote(group rank.Group) []string {
	if slices.Contains(rank.KEMOps, group.Op) {
		return nil
	}
	present := map[string]bool{}
	for _, entry := range group.Entries {
		present[entry.Scheme] = true
	}
	var counts []string
	families := map[golden.Family]bool{}
	for _, scheme := range golden.Schemes() {
		if present[scheme.Name] {
			families[scheme.Family] = true
			counts = append(counts, fmt.Sprintf("%d in %s", scheme.ProductsPerEncaps, scheme.Name))
		}
	}
	products := "Products for one encapsulation: " + strings.Join(counts, ", ") + "."
	switch {
	case len(families) > 1:
		return []string{"This ranks multipliers, not schemes, which need different numbers of products.", products}
	case len(families) == 1 && group.Op == "mul":
		return []string{products}
	}
	return nil
}
