package verify

import (
	"context"
	"slices"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/driver/sim"
	"github.com/pqbench/pqbench/host/checks"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/job"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/host/verilate"
)

// OnBoard runs the checks that a board can, and reports the others as not run.
func OnBoard(ctx context.Context, device driver.Device, j job.Job, options Options) []checks.Check {
	subject, err := j.Subject(device)
	if err != nil {
		return unbuilt(j, buildStep, err)
	}
	return (&session{job: j, options: options, subject: subject}).run(ctx, options.Checks)
}

// Simulated runs the checks on the job's RTL, and Netlist on the circuit synthesised from it.
func Simulated(ctx context.Context, runner *job.Runner, j job.Job, options Options) []checks.Check {
	var all []checks.Check
	if names := slices.DeleteFunc(slices.Clone(options.Checks), func(name string) bool { return name == Netlist }); len(names) > 0 {
		all = simulate(ctx, runner, j, j.Build.Sim, options, names)
	}
	if !slices.Contains(options.Checks, Netlist) || checks.Count(all, checks.Failed)+checks.Count(all, checks.Broken) > 0 {
		return all
	}
	circuit, err := runner.Netlist(ctx, j.Build.Synth)
	if err != nil {
		return append(all, unbuilt(j, Netlist, err)...)
	}
	return append(all, simulate(ctx, runner, j, circuit, options, []string{Netlist})...)
}

func simulate(ctx context.Context, runner *job.Runner, j job.Job, d design.Design, options Options, names []string) []checks.Check {
	s := session{job: j, options: options}
	s.open = func(ctx context.Context, waveform bool) (driver.Device, error) {
		model, err := runner.Model(ctx, d, verilate.Options{Waveform: waveform})
		if err != nil {
			return nil, err
		}
		return sim.New(model)
	}
	subjects := make([]measure.Subject, 1+options.Spares)
	for i := range subjects {
		device, err := s.open(ctx, false)
		if err != nil {
			return unbuilt(j, buildStep, err)
		}
		defer device.Close()
		if subjects[i], err = j.Subject(device); err != nil {
			return unbuilt(j, buildStep, err)
		}
	}
	s.subject, s.spares = subjects[0], subjects[1:]
	return s.run(ctx, names)
}

func unbuilt(j job.Job, name string, err error) []checks.Check {
	return []checks.Check{{Subject: j.Label(), Name: name, Outcome: checks.Broken, Message: err.Error()}}
}
