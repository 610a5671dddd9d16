package report

import (
	"slices"

	"github.com/pqbench/pqbench/host/rank"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/table"
)

// A View is the part of a report that is shown.
type View int

// The views.
const (
	Everything View = iota
	Peers           // the best cores beside the published designs
	Ranking         // the whole KEMs
	Headline        // the summary of that ranking
)

var (
	viewNames  = map[View]string{Everything: "report", Peers: "peers", Ranking: "ranking", Headline: "headline"}
	emptyViews = map[View]string{
		Peers:    "no record has the scheme, operation, flow and tool version of a peer: see them with --published",
		Headline: "no whole KEM has both a rank and a clock: drop --headline to see why",
	}
)

// RanksKEMs tells whether the view shows nothing but whole KEMs.
func (v View) RanksKEMs() bool { return v == Ranking || v == Headline }

func (v View) has(rec record.Record) bool { return !v.RanksKEMs() || rank.OfKEM(rec) }

// Tables lays out the view, with the failures last, where a terminal shows them.
func (r Report) Tables() (tables []table.Table) {
	contests := r.Contests()
	switch r.View {
	case Peers:
		return r.peerTables(r.Groups(), contests)
	case Headline:
		return r.headlines(contests)
	case Ranking:
		return slices.Concat(r.contestTables(contests), r.publishedKEMTables(contests), withRows(r.leftOutTable(contests)), r.problemTables())
	}
	groups := r.Groups()
	for _, group := range groups {
		tables = append(tables, r.rankingTable(group))
	}
	tables = append(tables, r.otherTables()...)
	for _, contest := range contests {
		tables = append(tables, r.wayTables(contest, rank.Software)...)
	}
	return slices.Concat(tables, r.peerTables(groups, contests), r.publishedTables(), r.problemTables())
}
