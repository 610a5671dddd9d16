package compare

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/host/checks"
	"github.com/pqbench/pqbench/host/table"
)

// A Result is every row that was compared.
type Result struct {
	Rows    []Row
	options Options
}

// Checks gives a verdict on each row: the worst of its changes.
func (r Result) Checks() []checks.Check {
	all := make([]checks.Check, len(r.Rows))
	for i, row := range r.Rows {
		all[i] = checks.About(row.Record)
		all[i].Outcome = checks.Passed
		var lines []string
		for _, change := range row.worstFirst() {
			if lines == nil {
				all[i].Outcome = change.Verdict.outcome()
			}
			lines = append(lines, change.String())
		}
		all[i].Message = strings.Join(lines, "\n")
	}
	return all
}

func (row Row) worstFirst() []Change {
	return slices.SortedStableFunc(slices.Values(row.Changes), byOutcome)
}

func byOutcome(a, b Change) int {
	order := []checks.Outcome{checks.Failed, checks.Broken, checks.Passed}
	return slices.Index(order, a.Verdict.outcome()) - slices.Index(order, b.Verdict.outcome())
}

// String reads "regressed: latency cycles 100 → 110 (+10.0%)".
func (c Change) String() string {
	return strings.TrimSuffix(string(c.Verdict)+": "+c.what(), ": ")
}

func (c Change) what() string {
	if c.Figure == "" {
		return c.Why
	}
	shown := func(x float64) string {
		if x == 0 {
			return "none"
		}
		return fmt.Sprintf("%.7g", x)
	}
	text := fmt.Sprintf("%s %s → %s", c.Figure, shown(c.Old), shown(c.New))
	if percent := c.percent(); percent != 0 {
		decimals := max(1, int(math.Ceil(-math.Log10(math.Abs(percent))))) // one cycle in many is not 0.0%
		text += fmt.Sprintf(" (%+.*f%%)", decimals, percent)
	}
	return strings.TrimSuffix(text+": "+c.Why, ": ")
}

// Table lists what changed, the failures first.
func (r Result) Table() table.Table {
	type item struct {
		row *Row
		Change
	}
	var items []item
	unchanged := 0
	for i, row := range r.Rows {
		for _, change := range row.Changes {
			items = append(items, item{&r.Rows[i], change})
		}
		if len(row.Changes) == 0 {
			unchanged++
		}
	}
	slices.SortStableFunc(items, func(a, b item) int { return byOutcome(a.Change, b.Change) })
	t := table.Of(fmt.Sprintf("Rows compared: %d, of which %d unchanged", len(r.Rows), unchanged), items,
		table.Label("core", func(i item) string { return checks.About(i.row.Record).Subject }),
		table.Label("measurement", func(i item) string { return checks.About(i.row.Record).Name }),
		table.Label("verdict", func(i item) string { return string(i.Verdict) }),
		table.Label("change", func(i item) string { return table.Summary(i.what()) }),
	)
	t.Method = fmt.Sprintf("Cycles may not rise. Area may rise by %g%%, and the clock may fall by %g%%.",
		r.options.AreaTolerance, r.options.ClockTolerance)
	if r.options.CyclesOnly {
		t.Method = "Cycles may not rise. Area and clock are not compared."
	}
	return t
}
