package job

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/pqbench/pqbench/driver/sim"
	"github.com/pqbench/pqbench/host/cache"
	"github.com/pqbench/pqbench/host/flow"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/host/progress"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/toolchain"
	"github.com/pqbench/pqbench/host/verilate"
)

// A Runner runs jobs on this machine.
type Runner struct {
	Tools    *toolchain.Toolchain
	Cache    *cache.Cache
	Progress *progress.Meter // may be nil
}

// Steps is how many steps of progress the jobs take.
func Steps(jobs []Job) int {
	steps := len(jobs)
	for _, j := range jobs {
		if j.Flow.Name != NoFlow {
			steps++
		}
	}
	return steps
}

// Each calls do for every job, on that many goroutines, until ctx ends. Jobs of one design share
// a goroutine, since all but the first would only wait for the cache.
func Each(ctx context.Context, jobs []Job, workers int, do func(index int)) {
	keys, sharing := []string{}, map[string][]int{}
	for i, j := range jobs {
		key := cache.Key(j.Build.Sim, j.Flow)
		if sharing[key] = append(sharing[key], i); len(sharing[key]) == 1 {
			keys = append(keys, key)
		}
	}
	var group errgroup.Group
	group.SetLimit(max(1, workers))
	for _, key := range keys {
		group.Go(func() error {
			for _, i := range sharing[key] {
				if ctx.Err() == nil {
					do(i)
				}
			}
			return nil
		})
	}
	_ = group.Wait()
}

// RunAll runs jobs side by side, saves each record as it finishes, and returns the finished ones
// in the jobs' order, also along with an error.
func (r *Runner) RunAll(ctx context.Context, jobs []Job, workers int, save func(record.Record) error) ([]record.Record, error) {
	var mu sync.Mutex
	var failure error
	records := make([][]record.Record, len(jobs))
	Each(ctx, jobs, workers, func(i int) {
		finished, err := r.Run(ctx, jobs[i])
		mu.Lock()
		defer mu.Unlock()
		for _, rec := range finished {
			err = cmp.Or(save(rec), err)
		}
		records[i], failure = finished, cmp.Or(failure, err)
	})
	return slices.Concat(records...), cmp.Or(ctx.Err(), failure)
}

// Run gives a record for each of the job's operations; a failure of the core or of a tool is a
// record too. The error is for a job that was interrupted or names no flow.
func (r *Runner) Run(ctx context.Context, j Job) ([]record.Record, error) {
	var synthesiser flow.Flow
	if j.Flow.Name != NoFlow {
		var err error
		if synthesiser, err = flow.New(j.Flow, r.Tools, r.Cache); err != nil {
			return nil, err
		}
	}
	records := r.simulate(ctx, j)
	var synthesis record.Synthesis
	if synthesiser != nil {
		end := r.Progress.Step("synthesising " + j.Label())
		synthesis = synthesiser.Target()
		if slices.ContainsFunc(records, func(rec record.Record) bool { return rec.Status == record.OK }) {
			synthesis = r.synthesise(ctx, synthesiser, j)
		}
		end()
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	for i := range records {
		rec := &records[i]
		rec.Synthesis = synthesis
		rec.Command = j.Command("run", rec.Op, j.Flow.Args()...)
		rec.Derive()
	}
	return records, nil
}

func (r *Runner) simulate(ctx context.Context, j Job) []record.Record {
	defer r.Progress.Step("simulating " + j.Label())()
	model := sync.OnceValues(func() (sim.Model, error) { return r.Model(ctx, j.Build.Sim, verilate.Options{}) })
	version, versionErr := r.Tools.Version(ctx, "verilator")
	self, selfErr := cache.Self()
	build := cache.Key(self, version, j.Build, j.Vectors, j.Conditions())
	records := make([]record.Record, len(j.Ops))
	for i, op := range j.Ops {
		var result measure.Result
		err := cmp.Or(versionErr, selfErr)
		if err == nil {
			// Only success is cached, so a failure's partial result has to come round the side.
			var cached measure.Result
			cached, err = cache.Value(ctx, r.Cache, "simulation", cache.Key(build, op), func() (measure.Result, error) {
				var err error
				result, err = simulateOp(ctx, j, model, op)
				return result, err
			})
			if err == nil {
				result = cached
			}
		}
		records[i] = j.measured(op, result, err)
		if version != "" {
			records[i].Tools = map[string]string{"verilator": version}
		}
	}
	return records
}

func simulateOp(ctx context.Context, j Job, build func() (sim.Model, error), op string) (result measure.Result, err error) {
	model, err := build()
	if err != nil {
		return result, err
	}
	device, err := sim.Open(ctx, model, j.Conditions())
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, device.Close()) }()
	return j.measure(ctx, device, op)
}
