package report

import (
	"bufio"
	"cmp"
	"embed"
	"html/template"
	"io"
	"runtime"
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
	Figures []tally
	Parts   []part
}

type tally struct{ Number, Label string }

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
	p := page{template.CSS(style), template.JS(script), r.tallies(), r.parts()}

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
	err := chart.UntitledSVG(&svg, c.chart)
	c.Plot = template.HTML(svg.String())
	return err
}

func (r Report) parts() []part {
	contests := r.Contests()
	parts := []part{
		{"problems", "Problems", "", cards(r.problemTables())},
		{"kems", "Whole KEMs", "The candidates of each NIST category, on one device and flow.", r.contestCards(contests)},
	}
	others := part{"published", "Published", "Figures that others got. They never enter a ranking.", nil}
	if r.View.RanksKEMs() {
		parts[0].Cards = append(parts[0].Cards, cards(withRows(r.leftOutTable(contests)))...)
		others.Cards = cards(r.publishedKEMTables(contests))
		return append(parts, others)
	}
	groups := r.Groups()
	others.Cards = cards(append(r.peerTables(groups, contests), r.publishedTables()...))
	return append(parts,
		part{"rankings", "Rankings", "Only rows that were measured alike compete. Select a heading to sort, " +
			"or a row to see where it came from.", r.rankingCards(groups)},
		part{"systems", "Systems", "What the cores are worth behind a link and inside a whole key exchange.",
			append(r.breakdownCards(), cards(r.otherTables())...)},
		others)
}

func (r Report) contestCards(contests []rank.Contest) (all []*card) {
	for _, contest := range contests {
		own := cards(r.headlines([]rank.Contest{contest}))
		for _, plot := range r.contestPlots(contest) {
			if plot.Titles().Title == headlineTitle {
				own[0].chart = plot.Chart
			} else {
				own = append(own, chartCard(&card{}, plot.Chart))
			}
		}
		if r.View != Headline {
			own = append(own, cards(r.wayTables(contest, rank.Ways))...)
		}
		for _, c := range own {
			c.Flow = cmp.Or(contest.Flow, "none")
		}
		all = append(all, own...)
	}
	if r.View != Headline {
		all = append(all, cards(withRows(sizeTable(contests)))...)
	}
	return all
}

func (r Report) rankingCards(groups []rank.Group) (all []*card) {
	for _, group := range groups {
		c := classCard(group.Class)
		c.Op, c.Table = group.Op, r.rankingTable(group)
		if scatter := r.Scatter(group); len(scatter.Points) > 1 {
			c.chart = scatter
		}
		all = append(all, c)
	}
	return all
}

func (r Report) breakdownCards() (all []*card) {
	for _, group := range r.codesignGroups() {
		if bars := r.breakdown(group); len(bars.Bars) > 0 {
			all = append(all, chartCard(classCard(group.Class), bars))
		}
	}
	return all
}

// chartCard gives a card a chart, whose heading becomes the card's.
func chartCard(c *card, plot chart.Chart) *card {
	heading := plot.Titles()
	c.Title, c.Method, c.chart = heading.Title, heading.Subtitle, plot
	return c
}

func classCard(class rank.Class) *card {
	return &card{Category: categoryName(class.Category), Flow: cmp.Or(class.Flow, "none")}
}

func cards(tables []table.Table) []*card {
	all := make([]*card, len(tables))
	for i, t := range tables {
		all[i] = &card{Table: t}
	}
	return all
}

func (r Report) tallies() []tally {
	records := r.shown(r.View.has)
	cores, schemes, verified := map[string]bool{}, map[string]bool{}, 0
	for _, rec := range records {
		if rec.Kind != record.KindHandshake {
			cores[rec.Core], schemes[rec.Scheme] = true, true
		}
		verified += rec.Verified
	}
	delete(cores, "")
	delete(schemes, "")
	count := func(n int, noun, rest string) tally {
		if n != 1 {
			noun += "s"
		}
		return tally{table.Exact(n).Text, noun + rest}
	}
	return []tally{
		count(len(cores), "core", ""), count(len(schemes), "scheme", ""),
		count(len(records), "measurement", ""), count(verified, "response", " checked"),
	}
}
