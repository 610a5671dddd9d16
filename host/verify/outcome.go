package verify

import (
	"context"
	"iter"
	"sync"
	"sync/atomic"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/vectors"
)

// An outcome is how a trial went, with the last few requests that were answered rightly.
type outcome struct {
	trial     trial
	requests  int
	recent    []vectors.Vector
	responses []driver.Response // to recent
	err       error
}

func outcomeOf(ctx context.Context, t trial, subject measure.Subject) outcome {
	const remembered = 3
	o := outcome{trial: t}
	o.err = t.run(ctx, subject, func(v vectors.Vector, response driver.Response) {
		o.requests++
		forgotten := max(0, len(o.recent)-remembered+1)
		o.recent, o.responses = append(o.recent[forgotten:], v), append(o.responses[forgotten:], response)
	})
	return o
}

// outcomes runs trials up to the first that fails, and gives them in order. Each starts from
// power-up, so those that spare simulators run meanwhile come out just the same.
func (s *session) outcomes(ctx context.Context, trials []trial) iter.Seq[outcome] {
	return func(yield func(outcome) bool) {
		nth := func(i int) outcome { return outcomeOf(ctx, trials[i], s.subject) }
		if len(s.spares) > 0 {
			var stop func()
			nth, stop = runAhead(ctx, trials, append([]measure.Subject{s.subject}, s.spares...))
			defer stop()
		}
		for i := range trials {
			if o := nth(i); !yield(o) || o.err != nil {
				return
			}
		}
	}
}

// runAhead shares the trials among the subjects. nth waits for one, which must not lie behind a failure.
func runAhead(ctx context.Context, trials []trial, subjects []measure.Subject) (nth func(int) outcome, stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	done := make([]chan outcome, len(trials))
	for i := range done {
		done[i] = make(chan outcome, 1)
	}
	var workers sync.WaitGroup
	var taken atomic.Int64
	for _, subject := range subjects {
		workers.Go(func() {
			for i := int(taken.Add(1)) - 1; i < len(trials); i = int(taken.Add(1)) - 1 {
				o := outcomeOf(ctx, trials[i], subject)
				if done[i] <- o; o.err != nil {
					return
				}
			}
		})
	}
	return func(i int) outcome { return <-done[i] }, func() { cancel(); workers.Wait() }
}
