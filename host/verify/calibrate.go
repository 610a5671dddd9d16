package verify

import (
	"context"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/vectors"
)

// A KEM that moves no beat for this many ordinary latencies has hung. The default time-out must
// suit the slowest of designs, and would keep the model of a fast one busy for many minutes.
const hungAfterLatencies = 20

// A probe is how an ordinary request fared.
type probe struct {
	response driver.Response
	failure  failure
}

func (s *session) probe(ctx context.Context, op *golden.Op) probe {
	if known, ok := s.probes[op]; ok {
		return known
	}
	t := trial{conditions: s.job.Conditions()}.with(vectors.Random(s.subject.Scheme, op, s.job.Seed, 0))
	_, f := s.runTrials(ctx, []trial{t})
	s.probes[op] = probe{s.latest, f}
	return s.probes[op]
}

// calibrate scales a planner's pauses, cuts and time-out to ordinary requests of its operation, and
// of the others that its next check sends.
func (s *session) calibrate(ctx context.Context, p *planner, others []*golden.Op) failure {
	own := s.probe(ctx, p.op)
	p.typical, p.plain = own.response, s.job.Conditions()
	if own.failure.err != nil || !p.op.IsKEM() || s.job.TimeoutCycles != 0 {
		return own.failure
	}
	longest := own.response.Latency()
	for _, op := range others {
		other := s.probe(ctx, op)
		if other.failure.err != nil {
			return other.failure
		}
		longest = max(longest, other.response.Latency())
	}
	p.plain.TimeoutCycles = min(p.plain.TimeoutCycles, hungAfterLatencies*int(longest))
	return failure{}
}
