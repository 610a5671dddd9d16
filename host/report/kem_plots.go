package report

import (
	"fmt"
	"slices"

	"github.com/pqbench/pqbench/host/chart"
	"github.com/pqbench/pqbench/host/published"
	"github.com/pqbench/pqbench/host/rank"
	"github.com/pqbench/pqbench/host/table"
)

// contestPlots are the summary and, unless that is all, the views of the whole hardware.
func (r Report) contestPlots(contest rank.Contest) (plots []Plot) {
	if dots := r.waysPlot(contest); len(dots.Rows) > 0 {
		plots = append(plots, Plot{"ranking " + contest.Flow, dots})
	}
	if r.View == Headline {
		return plots
	}
	hardware := slices.DeleteFunc(r.candidates(contest, rank.Hardware), func(c candidate) bool {
		return c.Exchange().Barred != "" || c.Exchange().LatencyUS == 0
	})
	if len(hardware) > 0 {
		plots = append(plots, Plot{"ranking operations " + contest.Flow, operationsPlot(contest.Class, hardware)})
	}
	for len(hardware) > 0 {
		group := rank.Group{Class: contest.Class}
		group.Op, group.Category = "Whole KEMs with a fresh key", hardware[0].Scheme.Category
		var rivals []candidate
		for ; len(hardware) > 0 && hardware[0].Scheme.Category == group.Category; hardware = hardware[1:] {
			rivals, group.Entries = append(rivals, hardware[0]), append(group.Entries, *hardware[0].Exchange())
		}
		if scatter := r.Scatter(group); len(scatter.Points) > 0 {
			scatter.Outside = "published, as reported"
			scatter.Points = append(scatter.Points, r.reportedPoints(contest.Class, rivals)...)
			plots = append(plots, Plot{fmt.Sprint("ranking area category", group.Category, " ", contest.Flow), scatter})
		}
	}
	return plots
}

func (r Report) reportedPoints(class rank.Class, rivals []candidate) (points []chart.Point) {
	for _, kem := range published.KEMs(r.Published) {
		area, unit := kem.Area()
		if unit == class.AreaUnit && area > 0 && kem.LatencyUS > 0 &&
			slices.ContainsFunc(rivals, func(c candidate) bool { return alike(c.Scheme, kem.Scheme) }) {
			points = append(points, chart.Point{X: area, Y: kem.LatencyUS, Label: kem.Core, Series: kem.Scheme, Outside: true})
		}
	}
	return points
}

// waysPlot is the headline's times, with a panel for each kind of exchange.
func (r Report) waysPlot(contest rank.Contest) chart.Dots {
	p := r.podiumOf(contest)
	dots := chart.Dots{
		Heading: chart.Heading{Title: headlineTitle, Subtitle: Method(contest.Class)},
		Series:  []string{"software, measured", "co-design, with a modelled bus", "whole hardware"},
	}
	for _, w := range exchanges {
		dots.Panels = append(dots.Panels, "µs with a "+w.String())
	}
	for _, scheme := range p.schemes {
		row := chart.DotRow{Label: scheme.Name, Section: "NIST category " + categoryName(scheme.Category)}
		for panel, w := range exchanges {
			for series, way := range sideBySide {
				if e := p.entry(event{scheme, way, w}); e != nil {
					row.Dots = append(row.Dots, chart.Dot{
						Panel: panel, Series: series, Value: e.LatencyUS, Label: table.Number(e.LatencyUS).Text + r.signs(e.Record),
					})
					dots.Marks = append(dots.Marks, r.markKeys(e.Record)...)
				}
			}
		}
		dots.Rows = append(dots.Rows, row)
	}
	slices.Sort(dots.Marks)
	dots.Marks = slices.Compact(dots.Marks)
	return dots
}

func operationsPlot(class rank.Class, hardware []candidate) chart.Bars {
	bars := chart.Bars{
		Heading: chart.Heading{Title: "Whole hardware: each operation's share of an exchange", Subtitle: Method(class)},
		XLabel:  "µs", Parts: rank.KEMOps,
	}
	for _, c := range hardware {
		bar := chart.Bar{
			Label: fmt.Sprintf("%s, %s, category %s", c.Scheme.Name, c.name, categoryName(c.Scheme.Category)),
			Total: table.Number(c.Exchange().LatencyUS).Text,
		}
		for _, w := range operations {
			bar.Values = append(bar.Values, c.Entries[w].LatencyUS)
		}
		bars.Bars = append(bars.Bars, bar)
	}
	return firstBars(bars)
}
