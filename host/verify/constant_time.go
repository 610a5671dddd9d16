package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/vectors"
)

// errTiming marks a core whose cycles depend on a secret.
var errTiming = errors.New("the cycles depend on a secret")

// secretVariants are vectors that differ in their secret operands alone, or for a KEM in all that
// must not move its cycles.
func (p planner) secretVariants() []vectors.Vector {
	if p.op.IsKEM() {
		return vectors.SameCycles(p.scheme, p.op, p.plain.Seed, p.unlessSlow(4, 2))
	}
	random := p.random(6, 4)
	var variants []vectors.Vector
	for _, donor := range slices.Concat(random, vectors.Corners(p.scheme, p.op), vectors.SmallValues(p.scheme, p.op)) {
		operands := slices.Clone(random[0].Operands)
		for i, field := range p.op.Operands {
			if field.Secret {
				operands[i] = donor.Operands[i]
			}
		}
		if !slices.ContainsFunc(variants, func(v vectors.Vector) bool { return slices.EqualFunc(v.Operands, operands, slices.Equal) }) {
			variants = append(variants, vectors.Make("the secrets of "+donor.Label, p.op, operands))
		}
	}
	return variants
}

// A timing is the cycles of a request and of the one behind it, which shows a leak that comes
// after the response. A board counts only the first and last beats; the simulator all of them.
type timing [2]struct{ loaded, firstOut, lastOut, rhythm uint64 }

// constantTime gives every variant the same life from power-up, and compares their timings.
func (s *session) constantTime(ctx context.Context, p *planner) (requests int, failed trial, err error) {
	variants := p.secretVariants()
	trials := make([]trial, len(variants))
	for i, variant := range variants {
		trials[i] = trial{conditions: p.plain, pace: driver.BackToBack}.with(variant, variants[0])
	}
	var first timing
	for o := range s.outcomes(ctx, trials) {
		var seen timing
		for n, r := range o.responses {
			seen[n].loaded, seen[n].firstOut, seen[n].lastOut, seen[n].rhythm = r.Loaded-r.Offered, r.FirstOut-r.Offered, r.Latency(), r.Rhythm
		}
		if requests == 0 {
			first = seen
		}
		requests += o.requests
		if o.err == nil && seen != first {
			o.err = &measure.Fault{Vector: o.recent[0], Cause: fmt.Errorf("%w: %s", errTiming, seen.against(first, variants[0].Label))}
		}
		if o.err != nil {
			return requests, o.trial, o.err
		}
	}
	return requests, trial{}, nil
}

func (t timing) against(other timing, label string) string {
	switch {
	case t[0].lastOut != other[0].lastOut:
		return fmt.Sprintf("it takes %d cycles, but %d with %s", t[0].lastOut, other[0].lastOut, label)
	case t[0] != other[0]:
		return "the latency is the same as with " + label + ", but the beats move in other cycles"
	default:
		return "the next request is served in other cycles than after " + label
	}
}
