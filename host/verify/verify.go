// Package verify tests a core in depth, and explains each failure.
package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/checks"
	"github.com/pqbench/pqbench/host/job"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/vectors"
)

// The names of the checks.
const (
	Corners      = "corners"
	Random       = "random"
	Rejection    = "rejection"
	Refusal      = "refusal"
	Mixed        = "mixed"
	Gaps         = "gaps"
	BackPressure = "back-pressure"
	StartState   = "start-state"
	Reset        = "reset"
	ConstantTime = "constant-time"
	Netlist      = "netlist"
)

// Names lists the checks in the order in which they run. All but Netlist run by default.
var Names = []string{Corners, Random, Rejection, Refusal, Mixed, Gaps, BackPressure, StartState, Reset, ConstantTime, Netlist}

var simulatorOnly = []string{Gaps, BackPressure, StartState, Reset, Netlist}

const (
	buildStep = "build" // stands for all checks where there is no model to run them on
	mendFirst = "first mend "
)

// Options choose the checks.
type Options struct {
	Checks []string
	Dir    string // for the inputs and waveforms of failures
	Terse  bool   // a failure is not explained, and ends the verification
	Spares int    // further simulators, to run trials side by side
}

// CheckNames refuses a name that is no check's.
func CheckNames(names []string) error {
	for _, name := range names {
		if !slices.Contains(Names, name) {
			return fmt.Errorf("unknown check %q; choose from %s", name, strings.Join(Names, ", "))
		}
	}
	return nil
}

// A session verifies one build on one device.
type session struct {
	job     job.Job
	options Options
	subject measure.Subject
	spares  []measure.Subject // further simulations of the same model
	// open starts another simulation of the same model; it is nil on a board.
	open   func(ctx context.Context, waveform bool) (driver.Device, error)
	latest driver.Response // the last right one
	probes map[*golden.Op]probe
}

func (s *session) simulated() bool { return s.open != nil }

// run runs the checks on each operation. Once an operation is wrong even when undisturbed, its
// other checks could only say the same.
func (s *session) run(ctx context.Context, names []string) []checks.Check {
	var all []checks.Check
	s.probes = map[*golden.Op]probe{}
	var sound []*golden.Op
	for _, name := range s.job.Build.Ops {
		if op, err := s.subject.Scheme.Op(name); err == nil {
			sound = append(sound, op)
		}
	}
	for _, op := range slices.Clone(sound) {
		if !slices.Contains(s.job.Ops, op.Name) {
			continue
		}
		p := planner{scheme: s.subject.Scheme, op: op, plain: s.job.Conditions(), count: s.job.Vectors, width: s.subject.Device.Info().Width}
		blocked := ""
		for _, name := range names {
			if name == Rejection && op.Name != golden.Decaps || name == Refusal && !op.IsKEM() {
				continue
			}
			check := checks.Check{Subject: s.job.Label(), Name: op.Name + " " + name, Outcome: checks.NotRun, Message: blocked}
			if blocked == "" {
				check.Outcome, check.Message = s.check(ctx, &p, name, sound)
			}
			if ctx.Err() != nil {
				return all
			}
			all = append(all, check)
			if check.Outcome == checks.Failed && s.options.Terse {
				return all
			}
			if check.Outcome == checks.Broken || check.Outcome == checks.Failed && (name == Corners || name == Random) {
				blocked = mendFirst + check.Name
				sound = slices.DeleteFunc(sound, func(other *golden.Op) bool { return other == op })
			}
		}
	}
	return all
}

func (s *session) check(ctx context.Context, p *planner, name string, ops []*golden.Op) (checks.Outcome, string) {
	others := slices.DeleteFunc(slices.Clone(ops), func(op *golden.Op) bool { return op == p.op })
	switch {
	case !s.simulated() && slices.Contains(simulatorOnly, name):
		return checks.NotRun, "only the simulator can run it"
	case name == Mixed && len(others) == 0:
		return checks.NotRun, "there is no other operation to mix with"
	case name == ConstantTime && !slices.ContainsFunc(p.op.Operands, func(f golden.Field) bool { return f.Secret }):
		return checks.NotRun, "no operand is secret"
	}
	requests, f := s.attempt(ctx, p, name, others)
	f.check = name
	switch {
	case f.err == nil && name == ConstantTime && !s.simulated():
		return checks.Passed, fmt.Sprintf("%d requests, by their first and last beats", requests)
	case f.err == nil:
		return checks.Passed, fmt.Sprintf("%d requests", requests)
	case !measure.Blames(f.err) && !errors.Is(f.err, errTiming):
		return checks.Broken, f.err.Error()
	case s.options.Terse:
		return checks.Failed, f.err.Error()
	}
	return checks.Failed, s.explain(ctx, *p, f)
}

func (s *session) attempt(ctx context.Context, p *planner, name string, others []*golden.Op) (requests int, f failure) {
	if name != Mixed && name != Refusal {
		others = nil
	}
	if name != Corners || p.op.IsKEM() {
		if f := s.calibrate(ctx, p, others); f.err != nil {
			return 0, f
		}
	}
	if name == ConstantTime {
		requests, f.trial, f.err = s.constantTime(ctx, p)
		if fault := faultIn(f.err); fault != nil {
			f.recent = []vectors.Vector{fault.Vector}
		}
		return requests, f
	}
	plans := map[string]func() []trial{
		Corners: p.corners, Random: p.randomVectors, Gaps: p.gaps, BackPressure: p.backPressure,
		StartState: p.startStates, Reset: p.resets, Netlist: p.netlist, Rejection: p.rejections,
		Refusal: func() []trial { return p.refusals(others, s.simulated()) },
		Mixed:   func() []trial { return p.mixed(others, s.simulated()) },
	}
	return s.runTrials(ctx, plans[name]())
}

// runTrials stops at the first failure.
func (s *session) runTrials(ctx context.Context, trials []trial) (requests int, f failure) {
	for o := range s.outcomes(ctx, trials) {
		requests += o.requests
		if len(o.responses) > 0 {
			s.latest = o.responses[len(o.responses)-1]
		}
		if o.err != nil {
			f = failure{trial: o.trial, err: o.err}
			if fault := faultIn(o.err); fault != nil {
				f.recent = append(o.recent, fault.Vector)
			}
		}
	}
	return requests, f
}
