package sabermul_test

import (
	"fmt"
	"math/bits"
	"slices"
	"testing"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/job/jobtest"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/vectors"
)

type shape struct {
	scheme             string
	width, lanes, taps int
}

// These reach the ends of each parameter's range, which no preset does.
var shapes = []shape{
	{"lightsaber", 512, 16, 1},
	{"saber", 512, 4, 32},
	{"firesaber", 16, 1, 32},
}

func eachShape(t *testing.T, test func(*testing.T, shape, measure.Subject)) {
	for _, s := range shapes {
		t.Run(fmt.Sprint(s), func(t *testing.T) {
			params := map[string]int{"Width": s.width, "Lanes": s.lanes, "Taps": s.taps}
			test(t, s, jobtest.Shape{Core: "saber_mul", Scheme: s.scheme, Params: params}.Open(t))
		})
	}
}

func (s shape) beats() int    { return 4096 / s.width }
func (s shape) pipeline() int { return bits.Len(uint(s.lanes)) + 6 }

// resultWait is how long the filter idles after a sum, until the next one has room.
func (s shape) resultWait() int {
	if s.width >= 128 {
		return 0
	}
	return s.pipeline() - 2
}

// cycles are the formulas of docs/cores/saber_mul.md, for sums of as many products each.
func (s shape) cycles(secrets, sums, products int) (latency, interval int) {
	words := 256 / s.lanes
	interval = sums * (products*(words*words/s.taps+s.taps) + s.resultWait())
	return secrets*s.beats() + interval - s.resultWait() + s.pipeline(), interval
}

// secretWait is how long the filter idles between two matvec requests that fill the secret memory.
func (s shape) secretWait() int { return s.beats() + 1 - s.resultWait() }

func TestCyclesFollowTheFormulas(t *testing.T) {
	eachShape(t, func(t *testing.T, s shape, core measure.Subject) {
		k := core.Scheme.Rank
		for name, counts := range map[string][3]int{"mul": {1, 1, 1}, "dot": {1, 1, k}, "matvec": {k, k, k}} {
			latency, interval := s.cycles(counts[0], counts[1], counts[2])
			if name == "matvec" && k == 4 {
				interval += s.secretWait()
			}
			jobtest.ExpectCycles(t, core, name, latency, interval)
		}
	})
}

// A filter's tap is the sum of some lanes of a secret word, and random secrets miss its extremes.
// Raising one lane at a time by one, from all least to all greatest, gives every filter every tap.
func TestEveryTapOfEveryFilter(t *testing.T) {
	eachShape(t, func(t *testing.T, s shape, core measure.Subject) {
		op := jobtest.Must(core.Scheme.Op("mul"))
		top := op.Operands[0].Small
		var all []vectors.Vector
		for raised := 0; raised <= 2*top*s.lanes; raised++ {
			secret := make([]uint16, core.Scheme.N)
			for lane := range s.lanes {
				value := min(max(raised-2*top*lane, 0), 2*top) - top
				secret[lane] = uint16((value + core.Scheme.Q) % core.Scheme.Q)
			}
			wide := vectors.RandomOperands(core.Scheme, op, measure.DefaultSeed, raised)[1]
			all = append(all, vectors.Make(fmt.Sprint("raised by ", raised), op, [][]byte{golden.Encode(secret), wide}))
		}
		if err := core.Stream(t.Context(), driver.Alone, slices.Values(all), core.Judge); err != nil {
			t.Error(err)
		}
	})
}
