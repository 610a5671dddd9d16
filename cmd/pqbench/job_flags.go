package main

import (
	"context"
	"errors"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/pqbench/pqbench/host/flow"
	"github.com/pqbench/pqbench/host/job"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/host/progress"
)

// jobFlags choose the builds and the stimulus, alike for every command that runs vectors.
type jobFlags struct {
	selection job.Selection
	template  job.Job
	params    []string
	workers   int
}

func (f *jobFlags) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringSliceVar(&f.selection.Schemes, "scheme", nil, "only these `SCHEMES`")
	flags.StringSliceVar(&f.selection.Ops, "op", nil, "only these `OPERATIONS`")
	flags.Uint64Var(&f.template.Seed, "seed", measure.DefaultSeed, "seed of the vectors and of the registers' start state")
	flags.IntVar(&f.template.Vectors, "vectors", measure.DefaultVectors, "random vectors for each operation, beside the corner cases")
	flags.IntVar(&f.template.TimeoutCycles, "timeout-cycles", 0, "cycles without a beat after which a core has hung (default: by scheme)")
	flags.IntVarP(&f.workers, "jobs", "j", runtime.GOMAXPROCS(0), "builds or simulations to work on at once")
}

// addChoiceFlags adds --all and --param, which a sweep has no use for.
func (f *jobFlags) addChoiceFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.selection.All, "all", false, "every built-in core and preset")
	cmd.Flags().StringArrayVar(&f.params, "param", nil, "override a top-level parameter, as `NAME=VALUE`")
}

// check validates the flags, and completes the template of the jobs.
func (f *jobFlags) check() error {
	if f.template.Vectors < 1 || f.workers < 1 || f.template.TimeoutCycles < 0 {
		return errors.New("--vectors, --jobs and --timeout-cycles take positive numbers")
	}
	var err error
	f.template.Overrides, err = parseParams(f.params)
	return err
}

// jobs lists the simulations of the named cores.
func (f *jobFlags) jobs(cores []string) ([]job.Job, error) {
	if err := f.check(); err != nil {
		return nil, err
	}
	f.selection.Cores = cores
	return f.selection.Jobs(f.template)
}

// runnableJobs is jobs, once the flow and the simulator are known to be there.
func (f *jobFlags) runnableJobs(app *app, cores []string) ([]job.Job, error) {
	jobs, err := f.jobs(cores)
	if err == nil && f.template.Flow.Name != job.NoFlow {
		_, err = flow.New(f.template.Flow, app.tools, app.cache)
	}
	if err == nil {
		_, err = app.tools.Path("verilator")
	}
	return jobs, err
}

// runner shows progress over that many steps, until its Progress is closed.
func (a *app) runner(steps int) *job.Runner {
	return &job.Runner{Tools: a.tools, Cache: a.cache, Progress: progress.New(a.stderr, steps)}
}

// boardJob opens a board, and gives the job for the build that it holds. Close the device after.
func (f *jobFlags) boardJob(ctx context.Context, app *app, t *target, cores []string) (job.Job, attachment, error) {
	if err := f.check(); err != nil {
		return job.Job{}, attachment{}, err
	}
	if f.selection.All || len(f.params) > 0 {
		return job.Job{}, attachment{}, errors.New("a board holds one build: leave out --all and --param")
	}
	board, err := t.attach(ctx, app, cores)
	if err != nil {
		return job.Job{}, board, err
	}
	j := f.template
	j.Build, j.Target = board.build, t.spec
	if j.Ops, err = f.selection.Narrow(board.build); err != nil {
		return j, board, errors.Join(err, board.device.Close())
	}
	board.device.SetTimeoutCycles(j.Conditions().TimeoutCycles)
	return j, board, nil
}
