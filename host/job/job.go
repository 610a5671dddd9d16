// Package job takes builds through simulation and synthesis to records.
package job

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/flow"
	"github.com/pqbench/pqbench/host/manifest"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/host/record"
)

// NoFlow is the name of the flow that skips area and clock.
const NoFlow = "none"

// A Job measures the operations of one build. It is plain data, so another machine can run it.
type Job struct {
	Build         manifest.Build
	Overrides     design.Params // those of the build's parameters that the manifest did not set
	Ops           []string
	Seed          uint64
	Vectors       int
	TimeoutCycles int    // 0 derives it from the scheme and the operations
	Target        string // as on the command line; empty for the simulator
	Flow          flow.Options
}

// Label names the job in messages.
func (j Job) Label() string {
	return strings.TrimSpace(fmt.Sprint(j.record("").Name(), " ", j.Build.Scheme, " ", j.Overrides))
}

// Command is a command line that repeats one operation of the job, with further arguments.
func (j Job) Command(verb, op string, further ...string) string {
	args := []string{"pqbench", verb}
	if j.Target != "" {
		args = append(args, "--target", j.Target)
	} else {
		core := j.record("")
		if j.Build.Path != "" {
			core.Core = j.Build.Path
		}
		args = append(args, core.Name(), "--scheme", j.Build.Scheme)
	}
	if op != "" {
		args = append(args, "--op", op)
	}
	for _, name := range j.Overrides.Names() {
		value, _ := j.Overrides[name].Text()
		args = append(args, "--param", name+"="+value)
	}
	if j.Seed != measure.DefaultSeed {
		args = append(args, "--seed", fmt.Sprint(j.Seed))
	}
	if j.Vectors != measure.DefaultVectors {
		args = append(args, "--vectors", fmt.Sprint(j.Vectors))
	}
	if j.TimeoutCycles != 0 {
		args = append(args, "--timeout-cycles", fmt.Sprint(j.TimeoutCycles))
	}
	return shellquote.Join(append(args, further...)...)
}

// Conditions are those of a plain measurement: a random start state, no gaps and no stalls.
func (j Job) Conditions() driver.Conditions {
	conditions := driver.Conditions{Seed: j.Seed, TimeoutCycles: j.TimeoutCycles}
	if scheme, err := golden.SchemeByName(j.Build.Scheme); err == nil && j.TimeoutCycles == 0 {
		conditions.TimeoutCycles = measure.TimeoutCycles(scheme, j.Ops)
	}
	return conditions
}

// Subject is the job's build on a device.
func (j Job) Subject(device driver.Device) (measure.Subject, error) {
	scheme, err := golden.SchemeByName(j.Build.Scheme)
	return measure.Subject{Device: device, Scheme: scheme, Encodings: j.Build.Encodings}, err
}

// record is what is known of an operation before anything has run.
func (j Job) record(op string) record.Record {
	b := j.Build
	return record.Record{
		Kind: record.KindCore, Core: b.Core, Preset: b.Preset, Params: b.Params, Scheme: b.Scheme, Op: op,
		Target: driver.LinkSim, Converted: b.Encodings[op].String(),
		Provenance: record.Provenance{CorePath: b.Path, SourceHash: b.SourceHash, Seed: &j.Seed},
	}
}

// measured is the record of an operation once its vectors have run, or have failed to.
func (j Job) measured(op string, result measure.Result, err error) record.Record {
	r := j.record(op)
	r.Status, r.Verified, r.Cycles = Status(err), result.Verified, result.Cycles
	if result.Verified > 0 {
		r.Mismatches = &result.Mismatches
	}
	if err != nil {
		r.Message = err.Error()
	}
	return r
}

// Status is the verdict that an error amounts to.
func Status(err error) record.Status {
	switch {
	case err == nil:
		return record.OK
	case errors.Is(err, driver.ErrHung):
		return record.Hung
	case measure.Blames(err):
		return record.Wrong
	default:
		return record.Error
	}
}

func (j Job) measure(ctx context.Context, device driver.Device, name string) (measure.Result, error) {
	subject, err := j.Subject(device)
	if err != nil {
		return measure.Result{}, err
	}
	op, err := subject.Scheme.Op(name)
	if err != nil {
		return measure.Result{}, err
	}
	return subject.Run(ctx, op, j.Seed, j.Vectors)
}
