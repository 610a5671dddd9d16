package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/codesign"
	"github.com/pqbench/pqbench/host/job"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/vectors/kat"
)

// A katCheck takes a file's records one by one through the golden model, and then through a core.
type katCheck struct {
	*katCommand
	scheme  *golden.Scheme
	runner  *job.Runner
	matched int
	skipped string // the scheme of a record that is of another
	// The core is opened once a record has proved to be of the scheme.
	job    job.Job
	device driver.Device
	engine *codesign.Core
}

func (c *katCommand) check(ctx context.Context) error {
	if len(c.schemes) != 1 {
		return fmt.Errorf("--check needs one --scheme; choose from %s", strings.Join(golden.SchemeNames(), ", "))
	}
	scheme, err := golden.SchemeByName(c.schemes[0])
	if err != nil {
		return err
	}
	check := katCheck{katCommand: c, scheme: scheme, runner: c.app.runner(1)}
	end := check.runner.Progress.Step("checking " + c.file)
	err = kat.ReadFile(c.file, func(r kat.Record) error { return check.take(ctx, r) })
	end()
	check.runner.Progress.Close()
	if check.device != nil {
		defer check.device.Close()
	}
	if err != nil {
		return err
	}
	return check.report()
}

func (c *katCheck) take(ctx context.Context, r kat.Record) error {
	if ctx.Err() != nil || !r.IsOf(c.scheme) {
		c.skipped = r.Scheme
		return ctx.Err()
	}
	if err := r.Check(c.scheme, golden.Software); err != nil {
		if other := r.Fits(); other != nil {
			err = fmt.Errorf("%w\nthat record fits %s instead: check the file with --scheme %[2]s", err, other.Name)
		}
		return verdict{fmt.Errorf("%s is not %s: %w", c.file, c.scheme.Name, err)}
	}
	if c.matched++; !c.onCore() {
		return nil
	}
	if c.engine == nil {
		j, device, err := c.open(ctx, c.runner)
		if err != nil {
			return blameCore(err)
		}
		c.job, c.device = j, device
		subject, err := j.Subject(device)
		if err != nil {
			return err
		}
		c.engine = codesign.New(ctx, subject, j.Build.Ops)
	}
	if err := r.Check(c.scheme, c.engine.Run); err != nil {
		return blameCore(fmt.Errorf("%s: %w", c.job.Label(), err))
	}
	return nil
}

func (c *katCheck) report() error {
	if c.matched == 0 {
		return fmt.Errorf("%s has no records of %s: its last is of %q", c.file, c.scheme.Name, c.skipped)
	}
	fmt.Fprintf(c.app.stdout, "%s: %d of %[2]d records match the golden model of %s\n", c.file, c.matched, c.scheme.Name)
	if !c.onCore() {
		return nil
	}
	var calls []string
	for _, op := range slices.Sorted(maps.Keys(c.engine.Calls)) {
		calls = append(calls, fmt.Sprint(c.engine.Calls[op], " ", op))
	}
	if len(calls) == 0 {
		return fmt.Errorf("nothing in %s reached the core, which offers only %s", c.file, strings.Join(c.job.Build.Ops, ", "))
	}
	fmt.Fprintf(c.app.stdout, "%s: %d of %[2]d records match on %s (%s), which answered %s\n",
		c.file, c.matched, c.job.Label(), whereRun(c.device.Info()), strings.Join(calls, ", "))
	if len(c.engine.OnHost) > 0 {
		fmt.Fprintf(c.app.stdout, "ring work that stayed on the host: %s\n", strings.Join(c.engine.OnHost, ", "))
	}
	return nil
}

func (c *katCommand) open(ctx context.Context, runner *job.Runner) (job.Job, driver.Device, error) {
	flags := jobFlags{
		selection: job.Selection{Schemes: c.schemes}, workers: 1,
		template: job.Job{Seed: measure.DefaultSeed, Vectors: measure.DefaultVectors, TimeoutCycles: c.timeout},
	}
	var cores []string
	if c.core != "" {
		cores = []string{c.core}
	}
	if !c.target.isSim() {
		j, board, err := flags.boardJob(ctx, c.app, &c.target, cores)
		if err == nil {
			if err = board.device.Reset(ctx); err != nil {
				err = errors.Join(err, board.device.Close())
			}
		}
		return j, board.device, err
	}
	jobs, err := flags.jobs(cores)
	if err != nil {
		return job.Job{}, nil, err
	}
	device, err := runner.Simulate(ctx, jobs[0])
	return jobs[0], device, err
}

// blameCore makes a verdict of an error that is the core's fault.
func blameCore(err error) error {
	if measure.Blames(err) || errors.As(err, new(*kat.Mismatch)) {
		return verdict{err}
	}
	return err
}

func whereRun(info driver.Info) string {
	switch {
	case info.Board == nil:
		return "simulated"
	case info.Board.Simulated:
		return "a simulated board"
	}
	return "board " + info.Board.Name
}
