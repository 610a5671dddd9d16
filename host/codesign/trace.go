package codesign

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/golden/phase"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/stats"
	"github.com/pqbench/pqbench/vectors"
)

// A Trace is one KEM operation run through a device on several inputs, with every response kept.
// The host can then be timed alone, once the device is closed and the machine is quiet.
type Trace struct {
	core *Core
	runs []run
}

type run struct {
	vectors.Vector
	Usage
	batches [][]driver.Response
}

// Record runs op on count random inputs, and checks each result byte for byte.
func Record(ctx context.Context, subject measure.Subject, offered []string, op *golden.Op, seed uint64, count int) (*Trace, error) {
	t := &Trace{}
	for v := range measure.RandomVectors(subject.Scheme, op, seed, 0, count) {
		t.core = New(ctx, subject, offered)
		r, live := run{Vector: v}, t.core.exchange
		t.core.exchange = func(calls []call, requests []driver.Request) ([]driver.Response, error) {
			responses, err := live(calls, requests)
			r.batches = append(r.batches, responses)
			return responses, err
		}
		if err := check(t.core.Run, v); err != nil {
			return nil, fmt.Errorf("%s on %q: %w", op.Name, v.Label, err)
		}
		r.Usage = t.core.Usage
		t.runs = append(t.runs, r)
	}
	return t, nil
}

func check(engine golden.Engine, v vectors.Vector) error {
	got, err := engine(v.Op, v.Operands)
	if err == nil && !slices.EqualFunc(got, v.Want, bytes.Equal) {
		return fmt.Errorf("the result of %s is not the golden model's", v.Op.Name)
	}
	return err
}

// Verified counts the core's responses, all of which were checked.
func (t *Trace) Verified() (responses int) {
	for _, r := range t.runs {
		for _, batch := range r.batches {
			responses += len(batch)
		}
	}
	return responses
}

// replay returns the co-design with a run's responses coming from memory.
func (t *Trace) replay(r *run, clock *phase.Clock) golden.Engine {
	batches := r.batches
	t.core.clock = clock
	t.core.exchange = func([]call, []driver.Request) (responses []driver.Response, err error) {
		responses, batches = batches[0], batches[1:]
		return responses, nil
	}
	return t.core.Run
}

// The contestants of the host's trials.
const (
	timeHost = iota
	timePhases
	timeBaseline
	timeGolden
	contestants
)

// measureHost times what the host still does, in turns with the software that it competes with.
func (t *Trace) measureHost(ctx context.Context, trials int, c *record.Codesign) error {
	software, name := baseline(t.core.subject.Scheme)
	if err := check(software, t.runs[0].Vector); err != nil {
		return fmt.Errorf("baseline %s: %w", name, err)
	}
	var totals [contestants][]float64
	var phases [phase.Count][]float64
	err := stats.Interleave(ctx, trials, contestants, func(round, contestant int) error {
		// Each contestant has another input, so that none warms the caches for the next.
		r := &t.runs[(max(round, 0)+contestant)%len(t.runs)]
		engine, clock := software, (*phase.Clock)(nil)
		switch contestant {
		case timeHost:
			engine = t.replay(r, nil)
		case timePhases:
			clock = phase.Start()
			engine = t.replay(r, clock)
		case timeGolden:
			engine = golden.Software
		}
		start := time.Now()
		_, err := engine(r.Op, r.Operands)
		if elapsed := time.Since(start); round >= 0 {
			totals[contestant] = append(totals[contestant], stats.Microseconds(elapsed))
		}
		if clock != nil && round >= 0 {
			for p, spent := range clock.Spent() {
				phases[p] = append(phases[p], stats.Microseconds(spent))
			}
		}
		return err
	})
	if err != nil {
		return err
	}
	c.Trials, c.Host = trials, split(stats.Median(totals[timeHost]), phases)
	c.Baseline, c.BaselineUS, c.GoldenUS = name, stats.Median(totals[timeBaseline]), stats.Median(totals[timeGolden])
	return nil
}

// split shares out the total by the phases' medians. Reading the clock between phases takes time
// of its own, so the total comes from trials without it.
func split(total record.Estimate, samples [phase.Count][]float64) record.HostTime {
	var parts [phase.Count]record.Estimate
	var sum float64
	for p := range parts {
		parts[p] = stats.Median(samples[p])
		sum += parts[p].Center
	}
	for p, part := range parts {
		scale := total.Center / sum
		parts[p] = record.Estimate{Center: part.Center * scale, Low: part.Low * scale, High: part.High * scale}
	}
	return record.HostTime{
		Hashing: parts[phase.Hashing], Sampling: parts[phase.Sampling], Packing: parts[phase.Packing],
		Ring: parts[phase.Ring], Total: total,
	}
}
