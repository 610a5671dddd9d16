package sweep

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/host/job"
	"github.com/pqbench/pqbench/host/record"
)

// A Point is one job of a sweep. It is plain data, so a cluster's node can measure it.
type Point struct {
	Job     job.Job
	Target  record.Synthesis // names the job's flow and device
	Timeout time.Duration
	Key     string // digests all that its records depend on
}

// Label names the point in messages.
func (p Point) Label() string { return strings.TrimSpace(p.Job.Label() + " " + p.Target.Flow) }

// A RunFunc runs a job, as job.Runner's Run does.
type RunFunc func(context.Context, job.Job) ([]record.Record, error)

// signalLag is how long a signal that ended a tool may take to reach us as well.
const signalLag = 100 * time.Millisecond

// Measure gives the point's records and notes them in the journal. Running out of time is a result;
// the error is for an interruption or a journal that cannot be written.
func (p Point) Measure(ctx context.Context, run RunFunc, journal Journal) ([]record.Record, error) {
	limited, cancel := context.WithTimeout(ctx, p.Timeout)
	defer cancel()
	records, err := run(limited, p.Job)
	entry := Entry{Records: records}
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		entry, err = Entry{Records: p.tooSlow(ctx, run), TimedOutAfter: p.Timeout}, nil
	}
	if entry.failed() {
		// Slurm signals a task's tools along with the task, and their death is no verdict on the core.
		select {
		case <-ctx.Done():
		case <-time.After(signalLag):
		}
	}
	if err := errors.Join(err, ctx.Err()); err != nil {
		return nil, err
	}
	return entry.Records, journal.put(p.Key, entry)
}

// tooSlow keeps the cycles of a point whose simulation had finished, and is therefore cached.
func (p Point) tooSlow(ctx context.Context, run RunFunc) []record.Record {
	const cacheLookUp = 2 * time.Second
	why := fmt.Sprintf("too slow: it did not finish in %s; raise --timeout", p.Timeout)
	simulation := p.Job
	simulation.Flow.Name = job.NoFlow
	ctx, cancel := context.WithTimeout(ctx, min(cacheLookUp, p.Timeout))
	defer cancel()
	records, err := run(ctx, simulation)
	if err != nil {
		return p.failure(why)
	}
	for i := range records {
		records[i].Synthesis, records[i].Command = p.Target, p.command(records[i].Op)
		if p.Job.Flow.Name != job.NoFlow {
			records[i].FlowError = why
		}
	}
	return records
}

// failure is the records of a point that gave none.
func (p Point) failure(why string) []record.Record {
	b := p.Job.Build
	records := make([]record.Record, len(p.Job.Ops))
	for i, op := range p.Job.Ops {
		records[i] = record.Record{
			Kind: record.KindCore, Status: record.Error, Message: why, Core: b.Core, Preset: b.Preset,
			Params: b.Params, Scheme: b.Scheme, Op: op, Target: driver.LinkSim, Synthesis: p.Target,
			Provenance: record.Provenance{CorePath: b.Path, SourceHash: b.SourceHash, Seed: &p.Job.Seed, Command: p.command(op)},
		}
	}
	return records
}

func (p Point) command(op string) string { return p.Job.Command("run", op, p.Job.Flow.Args()...) }
