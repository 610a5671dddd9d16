package measure

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/vectors"
)

const (
	// DefaultSeed and DefaultVectors make up the stimulus unless a user chooses another.
	DefaultSeed    = 1
	DefaultVectors = 100

	latencySamples = 25
	// The middle half of this many responses spans whole periods of a core that answers in twos,
	// threes, fours or sixes.
	intervalSamples = 48
	// With fewer back-to-back requests, no distance between responses is a steady one.
	fewestForInterval = 3
)

// A Result is what one operation showed. It has no cycles unless every response was right.
type Result struct {
	Verified, Mismatches int
	Cycles               record.Cycles
	HostOpsPerS          float64 `json:"-"` // by the wall clock, while streaming
}

// Run checks an operation on its corner cases and on count random vectors, and times the random
// ones. It carries on past wrong answers, to count them; the error is then the first *Fault.
func (s Subject) Run(ctx context.Context, op *golden.Op, seed uint64, count int) (Result, error) {
	r := run{Subject: s, op: op, seed: seed}
	alone := min(latencySamples, (count+3)/4)
	err := r.timeAlone(ctx, alone)
	if err == nil {
		err = r.stream(ctx, driver.Alone, slices.Values(vectors.Corners(s.Scheme, op)), func(driver.Response) {})
	}
	if err == nil {
		err = r.timeBackToBack(ctx, count-alone)
	}
	if err = cmp.Or(r.firstWrong, err); err != nil {
		r.Cycles, r.HostOpsPerS = record.Cycles{}, 0
	}
	return r.Result, err
}

// RandomVectors yields count vectors of a seed's sequence, from number first on.
func RandomVectors(scheme *golden.Scheme, op *golden.Op, seed uint64, first, count int) iter.Seq[vectors.Vector] {
	return func(yield func(vectors.Vector) bool) {
		for i := range count {
			if !yield(vectors.Random(scheme, op, seed, first+i)) {
				return
			}
		}
	}
}

// TimeoutCycles is how long a core may move no beat before it counts as hung: several times what
// a design with one multiplier needs for the slowest of the operations.
func TimeoutCycles(scheme *golden.Scheme, ops []string) int {
	products := 1
	for _, name := range ops {
		if op, err := scheme.Op(name); err == nil {
			products = max(products, len(op.Operands)/2)
			if op.IsKEM() || name == golden.Inv3 || name == golden.InvQ {
				products = max(products, 16)
			}
		}
	}
	return 6 * products * scheme.N * scheme.N
}

type run struct {
	Subject
	Result
	op         *golden.Op
	seed       uint64
	drawn      int
	firstWrong error
}

func (r *run) fresh(count int) iter.Seq[vectors.Vector] {
	r.drawn += count
	return RandomVectors(r.Scheme, r.op, r.seed, r.drawn-count, count)
}

func (r *run) stream(ctx context.Context, pace driver.Pace, all iter.Seq[vectors.Vector], note func(driver.Response)) error {
	return r.Stream(ctx, pace, all, func(v vectors.Vector, response driver.Response) error {
		r.Verified++
		if wrong := r.Judge(v, response); wrong != nil {
			r.Mismatches++
			r.firstWrong = cmp.Or(r.firstWrong, wrong)
		}
		note(response)
		return nil
	})
}

func (r *run) timeAlone(ctx context.Context, count int) error {
	var samples []driver.Response
	err := r.stream(ctx, driver.Alone, r.fresh(count), func(response driver.Response) { samples = append(samples, response) })
	if err != nil {
		return err
	}
	if len(samples) == 0 {
		return errors.New("no vectors to measure with")
	}
	slices.SortStableFunc(samples, func(a, b driver.Response) int { return cmp.Compare(a.Latency(), b.Latency()) })
	r.Cycles = split(samples[len(samples)/2])
	if least, most := samples[0].Latency(), samples[len(samples)-1].Latency(); least != most {
		r.Cycles.LatencyMinCycles, r.Cycles.LatencyMaxCycles = int(least), int(most)
	}
	return nil
}

// split divides a latency into three parts that add up to it. Cycles in which beats move both
// ways count as loading.
func split(r driver.Response) record.Cycles {
	latency := int(r.Latency())
	load := min(int(r.Loaded-r.Offered)+1, latency)
	unload := min(int(r.LastOut-r.FirstOut)+1, latency-load)
	return record.Cycles{LatencyCycles: latency, LoadCycles: &load, ComputeCycles: new(latency - load - unload), UnloadCycles: &unload}
}

// timeBackToBack sends singly what a board cannot buffer at once, which keeps its link busiest.
func (r *run) timeBackToBack(ctx context.Context, count int) error {
	burst := min(count, r.Device.Capacity(r.Request(vectors.Random(r.Scheme, r.op, r.seed, 0))))
	var ends []uint64
	start := time.Now()
	err := r.stream(ctx, driver.BackToBack, r.fresh(burst), func(response driver.Response) {
		if len(ends) < intervalSamples {
			ends = append(ends, response.LastOut)
		}
	})
	if err == nil {
		err = r.stream(ctx, driver.Alone, r.fresh(count-burst), func(driver.Response) {})
	}
	r.HostOpsPerS = float64(count) / time.Since(start).Seconds()
	if len(ends) >= fewestForInterval {
		// The pipeline is still filling at the start, and is draining at the end.
		from := max(1, len(ends)/4)
		to := len(ends) - from
		r.Cycles.IntervalCycles = float64(ends[to]-ends[from]) / float64(to-from)
	}
	return err
}
