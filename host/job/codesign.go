package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/driver/sim"
	"github.com/pqbench/pqbench/host/codesign"
	"github.com/pqbench/pqbench/host/flow"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/verilate"
)

// A Codesign measures whole KEM operations on the builds of some jobs, whatever their own Ops.
type Codesign struct {
	*Runner
	Ops     []string // of keygen, encaps and decaps
	Options codesign.Options
	Save    func(record.Record) error
}

// A traced record still lacks the host's times. It has no trace if it failed.
type traced struct {
	record.Record
	trace *codesign.Trace
}

// CodesignSteps is how many steps of progress the jobs' co-designs take.
func CodesignSteps(jobs []Job) int { return Steps(jobs) + len(jobs) }

// Simulate powers up the job's build, ready for any of its operations. Close the device after.
func (r *Runner) Simulate(ctx context.Context, j Job) (*sim.Device, error) {
	model, err := r.Model(ctx, j.Build.Sim, verilate.Options{})
	if err != nil {
		return nil, err
	}
	j.Ops = j.Build.Ops
	return sim.Open(ctx, model, j.Conditions())
}

// RunAll simulates and synthesises side by side, and only then times the host, one job at a time,
// so that its own tools do not disturb it. It returns the finished records, also with an error.
func (c Codesign) RunAll(ctx context.Context, jobs []Job, workers int) (records []record.Record, err error) {
	pending, failures := make([][]traced, len(jobs)), make([]error, len(jobs))
	Each(ctx, jobs, workers, func(i int) { pending[i], failures[i] = c.simulate(ctx, jobs[i]) })
	for i, j := range jobs {
		if err := cmp.Or(ctx.Err(), failures[i]); err != nil {
			return records, err
		}
		finished, err := c.finish(ctx, j, pending[i])
		if records = append(records, finished...); err != nil {
			return records, err
		}
	}
	return records, nil
}

func (c Codesign) simulate(ctx context.Context, j Job) (pending []traced, err error) {
	var synthesiser flow.Flow
	if j.Flow.Name != NoFlow {
		if synthesiser, err = flow.New(j.Flow, c.Tools, c.Cache); err != nil {
			return nil, err
		}
	}
	end := c.Progress.Step("simulating the KEM on " + j.Label())
	device, openErr := c.Simulate(ctx, j)
	version, _ := c.Tools.Version(ctx, "verilator")
	passed := false
	for _, op := range c.Ops {
		t := c.traced(j, op, nil, openErr)
		if openErr == nil {
			t = c.trace(ctx, device, j, op)
			t.Tools = map[string]string{"verilator": version}
		}
		pending, passed = append(pending, t), passed || t.Status == record.OK
	}
	if openErr == nil {
		err = device.Close()
	}
	end()
	if synthesiser != nil {
		defer c.Progress.Step("synthesising " + j.Label())()
		synthesis := synthesiser.Target()
		if passed {
			synthesis = c.synthesise(ctx, synthesiser, j)
		}
		for i := range pending {
			pending[i].Synthesis = synthesis
		}
	}
	return pending, err
}

// RunOn is RunAll for the build that a board holds. It takes two steps of progress.
func (c Codesign) RunOn(ctx context.Context, device driver.Device, j Job, synthesis record.Synthesis) ([]record.Record, error) {
	end := c.Progress.Step("running the KEM on " + j.Label())
	var pending []traced
	for _, op := range c.Ops {
		t := c.trace(ctx, device, j, op)
		info := device.Info()
		t.Target, t.Board, t.SimulatedBoard = info.Link, info.Board.Name, info.Board.Simulated
		t.RunningMHz, t.Synthesis = float64(info.Board.ClockHz)/1e6, synthesis
		pending = append(pending, t)
	}
	end()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return c.finish(ctx, j, pending)
}

func (c Codesign) trace(ctx context.Context, device driver.Device, j Job, name string) traced {
	subject, err := j.Subject(device)
	if err != nil {
		return c.traced(j, name, nil, err)
	}
	op, err := subject.Scheme.Op(name)
	if err = errors.Join(err, device.Reset(ctx)); err != nil {
		return c.traced(j, name, nil, err)
	}
	trace, err := codesign.Record(ctx, subject, j.Build.Ops, op, j.Seed, j.Vectors)
	return c.traced(j, name, trace, err)
}

func (c Codesign) traced(j Job, op string, trace *codesign.Trace, err error) traced {
	r := j.measured(op, measure.Result{}, err)
	r.Kind, r.Converted = record.KindCodesign, "" // the host's time includes any conversion
	var further []string
	if j.Target == "" {
		further = j.Flow.Args()
	}
	if j.Vectors != codesign.DefaultVectors {
		further = append(further, "--vectors", fmt.Sprint(j.Vectors))
	}
	j.Vectors = measure.DefaultVectors // which Command leaves out
	r.Command = j.Command("codesign", op, append(further, c.Options.Args()...)...)
	return traced{r, trace}
}

func (c Codesign) finish(ctx context.Context, j Job, pending []traced) (records []record.Record, err error) {
	defer c.Progress.Step("timing the host for " + j.Label())()
	for _, t := range pending {
		if t.trace != nil {
			if err := t.trace.Complete(ctx, c.Options, &t.Record); err != nil {
				return records, err
			}
		}
		records = append(records, t.Record)
		if err := c.Save(t.Record); err != nil {
			return records, err
		}
	}
	return records, nil
}
