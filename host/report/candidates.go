package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/rank"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/table"
)

var kemOps = [...]string{golden.KeyGen, golden.Encaps, golden.Decaps}

// A candidate is one build with all three operations of its KEM.
type candidate struct {
	rank.Entry // of any of the three
	name       string
	ops        [len(kemOps)]*record.Codesign
}

// sum adds a figure up over one whole key exchange.
func (c *candidate) sum(figure func(*record.Codesign) float64) (total float64) {
	for _, op := range c.ops {
		total += figure(op)
	}
	return total
}

func overBus(c *record.Codesign) float64 { return c.Over(record.LinkBus).TotalUS }

// Candidates ranks whole key exchanges, with a table for each class. A build that lacks one of the
// three operations is left out.
func (r Report) Candidates() (tables []table.Table) {
	var classes []rank.Class
	byClass, byBuild := map[rank.Class][]*candidate{}, map[string]*candidate{}
	for _, group := range rank.Groups(r.Records, func(rec record.Record) bool { return isCodesign(rec) && r.keeps(rec) }) {
		op, class := slices.Index(kemOps[:], group.Op), group.Class
		if class.Op = "Candidates"; !slices.Contains(classes, class) {
			classes = append(classes, class)
		}
		for _, entry := range group.Entries {
			build := entry.Record
			build.Op = entry.SourceHash + entry.FlowVersion // operations of other sources do not add up
			key := build.Identity()
			if byBuild[key] == nil {
				byBuild[key] = &candidate{Entry: entry}
				byClass[class] = append(byClass[class], byBuild[key])
			}
			byBuild[key].ops[op] = entry.Codesign
		}
	}
	for _, class := range classes {
		whole := slices.DeleteFunc(byClass[class], func(c *candidate) bool { return slices.Contains(c.ops[:], nil) })
		if len(whole) > 0 {
			tables = append(tables, r.candidateTable(class, whole))
		}
	}
	return tables
}

// rankedFigure is a column in which the least figure wins.
func rankedFigure(title string, all []*candidate, cell func(*candidate) table.Cell) table.Field[*candidate] {
	scores, places := make([]float64, len(all)), map[*candidate]int{}
	for i, c := range all {
		if c.Barred == "" {
			scores[i] = cell(c).Value
		}
	}
	for i, place := range rank.Places(scores) {
		places[all[i]] = place
	}
	return table.Figure(title, func(c *candidate) table.Cell { return cell(c).Ranked(places[c]) })
}

func (r Report) candidateTable(class rank.Class, all []*candidate) table.Table {
	timed := !slices.ContainsFunc(all, func(c *candidate) bool { return c.sum(overBus) == 0 })
	unit, onCore, show := "cycles", func(c *record.Codesign) float64 { return float64(c.CoreCycles) }, table.Positive[float64]
	if timed {
		unit, onCore, show = "µs", func(c *record.Codesign) float64 { return c.CoreUS }, table.Number
	}
	slices.SortStableFunc(all, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(len(a.Barred), len(b.Barred)),
			cmp.Compare(a.sum(overBus), b.sum(overBus)), cmp.Compare(a.sum(onCore), b.sum(onCore)))
	})
	records := make([]record.Record, len(all))
	for i, c := range all {
		records[i] = c.Record
	}
	var notes []string
	for i, name := range r.names(records) {
		c := all[i]
		if c.name = name; c.Barred != "" {
			notes = append(notes, name+", "+c.Scheme+" has no rank: "+c.Barred+".")
		}
	}
	fields := []table.Field[*candidate]{
		table.Label("scheme", func(c *candidate) string { return c.Scheme }),
		table.Label("core", func(c *candidate) string { return c.name }),
	}
	for i, op := range kemOps {
		fields = append(fields, rankedFigure(op, all, func(c *candidate) table.Cell { return show(onCore(c.ops[i])) }))
	}
	t := table.Of(Title(class), all, append(fields,
		rankedFigure("total", all, func(c *candidate) table.Cell { return table.Number(c.sum(overBus)) }),
		table.Figure("vs SW", func(c *candidate) table.Cell {
			return speedUp(ratio(c.sum(func(op *record.Codesign) float64 { return op.BaselineUS.Center }), c.sum(overBus)))
		}),
		rankedFigure(areaTitle(class.AreaUnit), all, func(c *candidate) table.Cell {
			area, _ := c.Area()
			return table.Positive(area)
		}),
		rankedFigure("bytes", all, func(c *candidate) table.Cell {
			return table.Positive(c.Codesign.PublicKeyBytes + c.Codesign.CiphertextBytes)
		}),
	)...)
	t.Method = Method(class)
	legend := "Keygen, encaps and decaps are the core's " + unit + ". Bytes are a public key and a ciphertext."
	if timed {
		legend += " Total is the µs of all three, with this host's measured share and a modelled on-chip bus." +
			" Vs SW is the speed-up over " + baselines(records) + "; " + losesNote
	}
	t.Notes = slices.Concat(notes, r.markNotes(records), onHostNotes(all), []string{legend})
	return t
}

// baselines names the software that each scheme is compared with.
func baselines(records []record.Record) string {
	var parts []string
	for _, software := range distinct(records, func(rec record.Record) string { return rec.Codesign.Baseline }) {
		own := slices.DeleteFunc(slices.Clone(records), func(rec record.Record) bool { return rec.Codesign.Baseline != software })
		schemes := distinct(own, func(rec record.Record) string { return rec.Scheme })
		parts = append(parts, software+" ("+strings.Join(schemes, ", ")+")")
	}
	return strings.Join(parts, " or ")
}

func onHostNotes(all []*candidate) (notes []string) {
	for _, c := range all {
		work := slices.Concat(c.ops[0].OnHost, c.ops[1].OnHost, c.ops[2].OnHost)
		if work = distinct(work, strings.Clone); len(work) > 0 {
			notes = append(notes, c.name+" leaves ring work to the host: "+strings.Join(work, ", ")+".")
		}
	}
	return distinct(notes, strings.Clone)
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
