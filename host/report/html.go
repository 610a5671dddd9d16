package report

import (
	"bufio"
	"cmp"
	"embed"
	"html/template"
	"io"
	"runtime"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/pqbench/pqbench/host/chart"
	"github.com/pqbench/pqbench/host/rank"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/table"
)

//go:embed page
var pageFiles embed.FS

type page struct {
	Style   template.CSS
	Script  template.JS
	Figures []headline
	Parts   []part
}

type headline struct{ Number, Label string }

// A part is a heading of the page with its cards.
type part struct {
	ID, Heading, Lead string
	Cards             []*card
}

// A card shows a table, a chart or both. The filters go by its class, where its rows do not say.
type card struct {
	table.Table
	Op, Category, Flow string
	Grid, Plot         template.HTML
	chart              chart.Chart
}

// HTML writes one page that needs no other file and no network.
func (r Report) HTML(w io.Writer) error {
	r.detailed = true
	layout, err := template.ParseFS(pageFiles, "page/page.html")
	if err != nil {
		return err
	}
	style, _ := pageFiles.ReadFile("page/page.css")
	script, _ := pageFiles.ReadFile("page/page.js")
	p := page{template.CSS(style), template.JS(script), r.headlines(), r.parts()}

	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for _, part := range p.Parts {
		for _, c := range part.Cards {
			workers.Go(c.render)
		}
	}
	if err := workers.Wait(); err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	if err := layout.Execute(out, p); err != nil {
		return err
	}
	return out.Flush()
}

func (c *card) render() error {
	c.Grid = template.HTML(table.HTML(c.Table))
	if c.chart == nil {
		return nil
	}
	var svg strings.Builder
	err := chart.SVG(&svg, c.chart)
	c.Plot = template.HTML(svg.String())
	return err
}

func (r Report) parts() []part {
	groups := r.Groups()
	var rankings, breakdowns []*card
	for _, group := range groups {
		c := classCard(group.Class)
		c.Op, c.Table = group.Op, r.Ranking(group)
		if scatter := r.Scatter(group); len(scatter.Points) > 1 {
			scatter.Title, scatter.Subtitle = "", ""
			c.chart = scatter
		}
		rankings = append(rankings, c)
	}
	for _, group := range r.codesignGroups() {
		if bars := r.breakdown(group); len(bars.Bars) > 0 {
			c := classCard(group.Class)
			c.Title, c.Method = bars.Title, bars.Subtitle
			bars.Title, bars.Subtitle = "", ""
			c.chart = bars
			breakdowns = append(breakdowns, c)
		}
	}
	return []part{
		{"problems", "Problems", "", cards(r.problemTables())},
		{"rankings", "Rankings", "Only rows that were measured alike compete. Select a heading to sort, " +
			"or a row to see where it came from.", rankings},
		{"systems", "Systems", "What the cores are worth behind a link and inside a whole key exchange.",
			append(breakdowns, cards(r.otherTables())...)},
		{"published", "Published", "Figures that others got. They never enter a ranking.",
			cards(append(r.PeerTables(groups), r.publishedTables()...))},
	}
}

func classCard(class rank.Class) *card {
	c := &card{Category: strconv.Itoa(class.Category), Flow: cmp.Or(class.Flow, "none")}
	if class.Category == 0 {
		c.Category = "none"
	}
	return c
}

func cards(tables []table.Table) []*card {
	all := make([]*card, len(tables))
	for i, t := range tables {
		all[i] = &card{Table: t}
	}
	return all
}

func (r Report) headlines() []headline {
	records := r.shown(func(record.Record) bool { return true })
	cores, schemes, verified := map[string]bool{}, map[string]bool{}, 0
	for _, rec := range records {
		if rec.Kind != record.KindHandshake {
			cores[rec.Core], schemes[rec.Scheme] = true, true
		}
		verified += rec.Verified
	}
	delete(cores, "")
	delete(schemes, "")
	count := func(n int, noun, rest string) headline {
		if n != 1 {
			noun += "s"
		}
		return headline{table.Exact(n).Text, noun + rest}
	}
	return []headline{
		count(len(cores), "core", ""), count(len(schemes), "scheme", ""),
		count(len(records), "measurement", ""), count(verified, "response", " checked"),
	}
}
