// Package stats times interleaved trials and summarises them.
package stats

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pqbench/pqbench/host/record"
)

// The bounds on a number of trials. Six are the fewest that give a median a 95% interval.
const (
	MinTrials = 6
	MaxTrials = 1_000_000
)

const (
	tail         = 0.025 // on each side of a 95% interval
	warmUpRounds = 2
)

// CheckTrials refuses a number of trials outside the bounds.
func CheckTrials(trials int) error {
	if trials < MinTrials || trials > MaxTrials {
		return fmt.Errorf("--trials takes %d to %d", MinTrials, MaxTrials)
	}
	return nil
}

// Microseconds converts a duration without rounding it.
func Microseconds(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }

// Median estimates the median, which a pause of the machine or the collector hardly moves.
// Its interval lies between two order statistics, so it assumes no distribution.
func Median(samples []float64) record.Estimate {
	sorted, n := slices.Sorted(slices.Values(samples)), len(samples)
	below := distuv.Binomial{N: float64(n), P: 0.5}
	outside := (n - 1) / 2
	for outside > 0 && below.CDF(float64(outside)) > tail {
		outside--
	}
	return record.Estimate{Center: stat.Mean(sorted[(n-1)/2:n/2+1], nil), Low: sorted[outside], High: sorted[n-1-outside]}
}

// Interleave runs each of count contestants once a round, so that a drift in the machine's speed
// hits all alike, and in a fresh order, so that none always finds the caches as another left them.
// Rounds below zero are for warming up.
func Interleave(ctx context.Context, rounds, count int, run func(round, contestant int) error) error {
	order := rand.New(rand.NewPCG(1, 1))
	for round := -warmUpRounds; round < rounds; round++ {
		for _, contestant := range order.Perm(count) {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := run(round, contestant); err != nil {
				return err
			}
		}
	}
	return nil
}
