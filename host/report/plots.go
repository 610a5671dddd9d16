package report

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/chart"
	"github.com/pqbench/pqbench/host/rank"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/table"
)

// A Plot is a chart with a name that is safe and unique as a file's.
type Plot struct {
	Name string
	chart.Chart
}

var unsafeInName = regexp.MustCompile(`[^a-z0-9]+`)

// Plots lists the charts of the view.
func (r Report) Plots() (plots []Plot) {
	switch r.View {
	case Everything:
		plots = r.recordPlots()
	case Ranking, Headline:
		for _, contest := range r.Contests() {
			plots = append(plots, r.contestPlots(contest)...)
		}
	}
	uses := map[string]int{}
	for i, plot := range plots {
		name := strings.Trim(unsafeInName.ReplaceAllString(strings.ToLower(plot.Name), "-"), "-")
		if uses[name]++; uses[name] > 1 {
			name += fmt.Sprintf("_%d", uses[name])
		}
		plots[i].Name = name
	}
	return plots
}

// recordPlots are latency against area for each ranking that has both, and the co-design breakdowns.
func (r Report) recordPlots() (plots []Plot) {
	for _, group := range r.Groups() {
		if scatter := r.Scatter(group); len(scatter.Points) > 0 {
			plots = append(plots, Plot{fmt.Sprintf("latency area %s category%d %s", group.Op, group.Category, group.Flow), scatter})
		}
	}
	for _, group := range r.codesignGroups() {
		if bars := r.breakdown(group); len(bars.Bars) > 0 {
			plots = append(plots, Plot{fmt.Sprintf("codesign category%d %s", group.Category, group.Flow), bars})
		}
	}
	return plots
}

// Scatter plots latency against area for the ranked entries of a group, and their peers.
func (r Report) Scatter(group rank.Group) chart.Scatter {
	s := chart.Scatter{
		Heading: chart.Heading{Title: Title(group.Class), Subtitle: Method(group.Class)},
		XLabel:  "area, " + group.AreaUnit, YLabel: "latency, µs", Outside: "published design",
	}
	var behind []chart.Point
	for _, l := range r.lines(group) {
		if l.Ranks[rank.AT] == 0 {
			continue
		}
		point := chart.Point{X: rank.Area.Score(&l.Record), Y: l.LatencyUS, Label: l.name, Series: l.Scheme, OnFront: l.Pareto}
		if l.Pareto {
			s.Points = append(s.Points, point)
		} else {
			behind = append(behind, point)
		}
	}
	if len(s.Points) == 0 {
		return s
	}
	s.Points, s.Marks = append(s.Points, behind...), r.markKeys(recordsOf(group)...)
	for _, peer := range r.peersOf(group) {
		if area := rank.Area.Score(&peer.Record); area > 0 {
			s.Points = append(s.Points, chart.Point{X: area, Y: peer.LatencyUS, Label: peer.Core, Series: peer.Scheme, Outside: true})
		}
	}
	return s
}

// codesignGroups joins the operations of each class of co-design records.
func (r Report) codesignGroups() []rank.Group {
	var joined []rank.Group
	for _, group := range rank.Groups(r.Records, func(rec record.Record) bool {
		return rec.Kind == record.KindCodesign && rec.Codesign != nil && r.keeps(rec)
	}) {
		group.Op = "whole KEMs"
		if at := slices.IndexFunc(joined, func(g rank.Group) bool { return g.Class == group.Class }); at >= 0 {
			joined[at].Entries = append(joined[at].Entries, group.Entries...)
		} else {
			joined = append(joined, group)
		}
	}
	return joined
}

// breakdown shows where the time of each operation goes, with the core on an on-chip bus.
func (r Report) breakdown(group rank.Group) chart.Bars {
	bars := chart.Bars{
		Heading: chart.Heading{
			Title:    "Where the time goes: " + Title(group.Class),
			Subtitle: "Host time is measured, the on-chip bus modelled. " + Method(group.Class),
		},
		XLabel: "µs",
		Parts:  []string{"hashing", "sampling", "packing", "ring work on the host", "core", "bus"},
	}
	lines, ops := r.lines(group), golden.OpNames()
	slices.SortFunc(lines, func(a, b line) int {
		return cmp.Or(cmp.Compare(a.Scheme, b.Scheme), cmp.Compare(a.name, b.name), slices.Index(ops, a.Op)-slices.Index(ops, b.Op))
	})
	for _, l := range lines {
		c, host := l.Codesign, l.Codesign.Host
		if bus := c.Over(record.LinkBus); c.CoreUS > 0 && bus.TotalUS > 0 && l.Barred == "" {
			bars.Bars = append(bars.Bars, chart.Bar{
				Label:  l.Scheme + " " + l.Op + ", " + l.name,
				Values: []float64{host.Hashing.Center, host.Sampling.Center, host.Packing.Center, host.Ring.Center, c.CoreUS, bus.LinkUS},
				Total:  table.Number(bus.TotalUS).Text,
			})
		}
	}
	return firstBars(bars)
}

// firstBars cuts a chart down to what can be read.
func firstBars(bars chart.Bars) chart.Bars {
	const mostBars = 90
	if len(bars.Bars) > mostBars {
		bars.Title += fmt.Sprintf(" (the first %d of %d)", mostBars, len(bars.Bars))
		bars.Bars = bars.Bars[:mostBars]
	}
	return bars
}
