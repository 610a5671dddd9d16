package stats

import (
	"testing"

	"github.com/pqbench/pqbench/host/record"
)

// The ranks are those of the tables of the sign test.
func TestMedianIntervalHasTheTextbookRanks(t *testing.T) {
	for n, want := range map[int]record.Estimate{
		6: {Center: 3.5, Low: 1, High: 6}, 9: {Center: 5, Low: 2, High: 8}, 20: {Center: 10.5, Low: 6, High: 15},
		100: {Center: 50.5, Low: 40, High: 61}, 1000: {Center: 500.5, Low: 469, High: 532},
	} {
		var samples []float64
		for i := range n {
			samples = append(samples, float64(n-i))
		}
		if got := Median(samples); got != want {
			t.Errorf("%d samples: %+v, want %+v", n, got, want)
		}
	}
}

func TestEachContestantRunsOnceARoundAndSometimesFirst(t *testing.T) {
	seen, first := map[[2]int]int{}, map[int]bool{}
	err := Interleave(t.Context(), 30, 3, func(round, contestant int) error {
		if len(seen)%3 == 0 {
			first[contestant] = true
		}
		seen[[2]int{round, contestant}]++
		return nil
	})
	if err != nil || len(seen) != 3*(30+warmUpRounds) || len(first) != 3 {
		t.Errorf("%d turns, %d different openers, error %v", len(seen), len(first), err)
	}
}
