package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/host/published"
	"github.com/pqbench/pqbench/host/rank"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/table"
)

const reportedMethod = "As reported by their authors, on various devices and tools, mostly without I/O. Not verified, not ranked."

// publishedTables sets others' figures apart: a table for each operation and way of measuring.
func (r Report) publishedTables() []table.Table {
	type class struct{ op, flow string }
	var classes []class
	figures := map[class][]published.Figure{}
	for _, f := range r.Published {
		c := class{f.Op, f.Flow}
		if figures[c] == nil {
			classes = append(classes, c)
		}
		figures[c] = append(figures[c], f)
	}
	tables := make([]table.Table, len(classes))
	for i, c := range classes {
		tables[i] = publishedTable(figures[c])
	}
	return tables
}

func publishedTable(figures []published.Figure) table.Table {
	type figure = published.Figure
	var sources citations
	for _, f := range figures {
		sources.cite(f)
	}
	t := table.Of("Published designs: "+figures[0].Op, figures,
		table.Label("design", sources.cite),
		table.Label("scheme", func(f figure) string { return f.Scheme }),
		table.Label("device", func(f figure) string {
			if f.Flow != "" {
				return ""
			}
			return f.Device
		}),
		table.Figure("cycles", func(f figure) table.Cell { return table.Positive(f.LatencyCycles) }),
		table.Figure("µs", func(f figure) table.Cell { return table.Number(f.LatencyUS) }),
		table.Figure("LUT", func(f figure) table.Cell { return table.Optional(f.LUT) }),
		table.Figure("FF", func(f figure) table.Cell { return table.Optional(f.FF) }),
		table.Figure("DSP", func(f figure) table.Cell { return table.Optional(f.DSP) }),
		table.Figure("BRAM", func(f figure) table.Cell { return table.Optional(f.BRAM36) }),
		table.Figure("slices", func(f figure) table.Cell { return table.Optional(f.SlicesEq) }),
		table.Figure("MHz", func(f figure) table.Cell { return table.Number(f.ClockMHz) }),
		table.Figure("AT", func(f figure) table.Cell { return table.Number(rank.AT.Score(&f.Record)) }),
	)
	t.Method = reportedMethod
	if flow := figures[0].Flow; flow != "" {
		t.Method = "Area and clock by the method of flow " + flow + ", outside pqbench. Not verified, not ranked."
	}
	t.Notes = sources.notes
	return t
}

// citations numbers sources in the order of their first use.
type citations struct {
	numbers map[string]int
	notes   []string
}

// cite gives a design's name with the number of its source.
func (c *citations) cite(f published.Figure) string {
	text := strings.TrimSpace(strings.TrimSuffix(f.Source, ".") + ". " + f.Note)
	if c.numbers == nil {
		c.numbers = map[string]int{}
	}
	if c.numbers[text] == 0 {
		c.numbers[text] = len(c.notes) + 1
		c.notes = append(c.notes, fmt.Sprintf("[%d] %s", c.numbers[text], text))
	}
	return fmt.Sprintf("%s [%d]", f.Core, c.numbers[text])
}

// peersOf lists the published figures that were got in the same way as a group's, for its schemes.
func (r Report) peersOf(group rank.Group) []published.Figure {
	var peers []published.Figure
	for _, f := range r.Published {
		_, unit := f.Area()
		if f.Op == group.Op && f.Flow != "" && f.Flow == group.Flow && !group.WithShell &&
			unit == group.AreaUnit && f.LatencyUS > 0 && cmp.Or(f.FlowVersion, group.FlowVersion) == group.FlowVersion &&
			slices.ContainsFunc(group.Entries, func(e rank.Entry) bool { return e.Scheme == f.Scheme }) {
			peers = append(peers, f)
		}
	}
	return peers
}

// A duel is the best measured core and the best peer, for one scheme and figure.
type duel struct {
	figure       string
	core         line
	peer         string
	ours, theirs float64
}

// peerTables set measured cores beside published designs.
func (r Report) peerTables(groups []rank.Group, contests []rank.Contest) []table.Table {
	tables := []table.Table{r.duelTable(groups)}
	for _, contest := range contests {
		tables = append(tables, r.besidePublished(contest))
	}
	return withRows(tables...)
}

// duelTable sets the best measured cores beside the best published designs of the same flow.
func (r Report) duelTable(groups []rank.Group) table.Table {
	var duels []duel
	var sources citations
	var methods, notes []string
	for _, group := range groups {
		peers := r.peersOf(group)
		if len(peers) == 0 {
			continue
		}
		lines := r.lines(group)
		var schemes []string
		for _, peer := range peers {
			if !slices.Contains(schemes, peer.Scheme) {
				schemes = append(schemes, peer.Scheme)
				duels = append(duels, duelsOf(peer.Scheme, lines, peers, &sources)...)
			}
		}
		methods = append(methods, Method(group.Class))
	}
	t := table.Of("Beside the best open designs", duels,
		table.Label("scheme", func(d duel) string { return d.core.Scheme }),
		table.Label("op", func(d duel) string { return d.core.Op }),
		table.Label("figure", func(d duel) string { return d.figure }),
		table.Label("best core", func(d duel) string { return d.core.name }),
		table.Figure("measured", func(d duel) table.Cell { return table.Number(d.ours) }),
		table.Label("best peer", func(d duel) string { return d.peer }),
		table.Figure("peer's", func(d duel) table.Cell { return table.Number(d.theirs) }),
		table.Figure("gain", func(d duel) table.Cell { return table.Number(d.theirs / d.ours).WithUnit("×") }),
	)
	t.Method = strings.Join(slices.Compact(methods), " ")
	for _, d := range duels {
		notes = append(notes, r.markNotes([]record.Record{d.core.Record})...)
	}
	slices.Sort(notes)
	t.Notes = slices.Concat([]string{"Lower is better, and a gain below 1 is a loss. AT = area × µs. " +
		"The peers' area and clock are by the same flow; pqbench did not verify them."}, slices.Compact(notes), sources.notes)
	return t
}

func duelsOf(scheme string, lines []line, peers []published.Figure, sources *citations) []duel {
	var duels []duel
	for _, metric := range []rank.Metric{rank.Latency, rank.AT, rank.Area} {
		d := duel{figure: map[rank.Metric]string{rank.Latency: "µs", rank.AT: "AT", rank.Area: "area"}[metric]}
		for _, l := range lines {
			if score := metric.Score(&l.Record); l.Scheme == scheme && l.Ranks[metric] > 0 && (d.ours == 0 || score < d.ours) {
				d.core, d.ours = l, score
			}
		}
		var best published.Figure
		for _, peer := range peers {
			if score := metric.Score(&peer.Record); peer.Scheme == scheme && (d.theirs == 0 || score < d.theirs) {
				best, d.theirs = peer, score
			}
		}
		if d.ours > 0 && d.theirs > 0 {
			d.peer = sources.cite(best)
			duels = append(duels, d)
		}
	}
	return duels
}
