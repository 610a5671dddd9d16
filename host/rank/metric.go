package rank

import (
	"cmp"
	"math"
	"slices"

	"github.com/pqbench/pqbench/host/record"
)

// A Metric is something that cores are ranked by.
type Metric int

// The metrics, and their number.
const (
	Latency Metric = iota
	Area
	Throughput
	AT
	Metrics
)

// InCycles tells whether a record's time is counted in cycles, as it is where no flow was asked for.
func InCycles(r *record.Record) bool {
	return r.LatencyUS == 0 && r.ClockMHz == 0 && (r.Flow == "" || r.Flow == "none")
}

// Score is the figure to rank by: lower is better, and 0 is absent.
func (m Metric) Score(r *record.Record) float64 {
	area, _ := r.Area()
	inCycles := InCycles(r)
	switch {
	case m == Area:
		return area
	case m == AT:
		return area * r.LatencyUS
	case m == Latency && inCycles:
		return float64(r.LatencyCycles)
	case m == Latency:
		return r.LatencyUS
	case inCycles:
		return r.IntervalCycles
	case r.OpsPerS > 0:
		return 1e6 / r.OpsPerS
	}
	return 0
}

// Places ranks positive scores from the lowest. Ties share a place and use up the next ones, as in
// 1, 1, 3. Any other score gets place 0.
func Places(scores []float64) []int {
	places := make([]int, len(scores))
	order := slices.DeleteFunc(indices(len(scores)), func(i int) bool { return scores[i] <= 0 })
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(scores[i], scores[j]) })
	for place, i := range order {
		places[i] = place + 1
		if place > 0 && tie(scores[i], scores[order[place-1]]) {
			places[i] = places[order[place-1]]
		}
	}
	return places
}

// tie overlooks the rounding of floating point, which makes 3 × 0.1 differ from 1 × 0.3.
func tie(a, b float64) bool { return math.Abs(a-b) <= 1e-12*max(a, b) }

// Front marks the Pareto front of the points (x, y), where lower is better. A point that lacks a
// positive x or y is not on it.
func Front(x, y []float64) []bool {
	front := make([]bool, len(x))
	order := slices.DeleteFunc(indices(len(x)), func(i int) bool { return x[i] <= 0 || y[i] <= 0 })
	slices.SortFunc(order, func(i, j int) int {
		return cmp.Or(cmp.Compare(x[i], x[j]), cmp.Compare(y[i], y[j]))
	})
	last := -1
	for _, i := range order {
		if last < 0 || y[i] < y[last] || x[i] == x[last] && y[i] == y[last] {
			front[i], last = true, i
		}
	}
	return front
}

func indices(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}
