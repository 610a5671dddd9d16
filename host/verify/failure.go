package verify

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/host/diagnose"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/vectors"
)

const (
	// Shrinking may spend this many simulated cycles, and no more replays than this.
	shrinkCycles, mostReplays, replaysOnBoard = 4_000_000, 400, 6
	// A waveform of a hung core would otherwise hold a whole time-out of nothing.
	hungWaveformCycles = 5_000
	termsShown         = 4
)

// A failure is a trial that went wrong, with the vectors that led up to it.
type failure struct {
	check  string
	trial  trial
	recent []vectors.Vector // ends with the one that failed, if any did
	err    error
}

// explain words a failure, and leaves its input and waveform in files.
func (s *session) explain(ctx context.Context, p planner, f failure) string {
	lines := []string{f.err.Error()}
	if f.trial.setting != "" {
		lines[0] = f.trial.setting + ", " + f.err.Error()
	}
	for _, diagnosis := range []string{diagnose.KEM(s.subject, faultIn(f.err), f.recent), s.diagnose(ctx, p, f)} {
		if diagnosis != "" {
			lines = append(lines, "diagnosis: "+diagnosis)
		}
	}
	stem := s.fileStem(p.op.Name, f.check)
	small, sequence := s.smallest(ctx, f)
	if len(sequence) > 0 {
		last := sequence[len(sequence)-1]
		label := "failing input"
		if len(sequence) > 1 {
			label += fmt.Sprintf(", behind %d more", len(sequence)-1)
		}
		lines = append(lines, label+": "+spell(p.scheme, last.Op.Operands, last.Operands, termsShown))
		if fault := s.rerun(ctx, f, small); fault != nil && fault.Got != nil {
			lines = append(lines,
				"  gives: "+spell(p.scheme, fault.Vector.Op.Results, fault.Got, termsShown),
				"  right: "+spell(p.scheme, fault.Vector.Op.Results, fault.Vector.Want, termsShown))
		}
		lines = append(lines, "whole input: "+pathOr(stem+".txt", writeInput(stem+".txt", p, sequence)))
	}
	if s.simulated() {
		lines = append(lines, "waveform: "+pathOr(stem+".vcd", s.writeWaveform(ctx, stem+".vcd", small, f.err)))
	}
	return strings.Join(append(lines, "repeat with: "+s.job.Command("verify", p.op.Name, "--check", f.check)), "\n")
}

func pathOr(path string, err error) string {
	if err != nil {
		return "not written: " + err.Error()
	}
	return path
}

// diagnose is for a core that is wrong even when left undisturbed.
func (s *session) diagnose(ctx context.Context, p planner, f failure) string {
	if f.check != Corners && f.check != Random && f.check != StartState || !errors.Is(f.err, measure.ErrWrong) {
		return ""
	}
	return diagnose.Explain(ctx, s.subject, p.op, f.trial.conditions)
}

// smallest gives the trial to record, and those of its vectors that are worth showing.
func (s *session) smallest(ctx context.Context, f failure) (trial, []vectors.Vector) {
	if len(f.recent) == 0 {
		return f.trial.with(), nil
	}
	culprit := f.recent[len(f.recent)-1:]
	if errors.Is(f.err, errTiming) {
		return f.trial, culprit
	}
	if errors.Is(f.err, driver.ErrHung) && len(f.recent) == 1 && f.trial.pace == driver.Alone {
		return f.trial.with(culprit...), culprit
	}
	shrinker := shrinker{subject: s.subject, replays: replaysOnBoard}
	if s.simulated() {
		shrinker.replays = min(max(shrinkCycles/int(max(s.latest.Latency(), faultLatency(f.err))), 2*len(f.recent)), mostReplays)
	}
	if sequence, ok := shrinker.shrink(ctx, f.trial, f.recent); ok {
		return f.trial.with(sequence...), sequence
	}
	return f.trial, culprit
}

// rerun gets the core's answer to the smallest trial, where a wrong answer was the fault.
func (s *session) rerun(ctx context.Context, f failure, small trial) *measure.Fault {
	if !errors.Is(f.err, measure.ErrWrong) {
		return nil
	}
	return faultIn(small.run(ctx, s.subject, nil))
}

func (s *session) fileStem(op, check string) string {
	b := s.job.Build
	name := record.Record{Core: b.Core, Preset: b.Preset, Params: b.Params, Scheme: b.Scheme, Op: op + " " + check}
	return filepath.Join(s.options.Dir, name.FileStem())
}

func writeInput(path string, p planner, sequence []vectors.Vector) error {
	var text strings.Builder
	for _, v := range sequence {
		fields := spell(p.scheme, v.Op.Operands, v.Operands, math.MaxInt) + "; " + spell(p.scheme, v.Op.Results, v.Want, math.MaxInt)
		fmt.Fprintf(&text, "# %s on %q, and its right answer\n%s\n\n", v.Op.Name, v.Label, strings.ReplaceAll(fields, "; ", "\n"))
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text.String()), 0o644)
}

// writeWaveform replays a trial on a model that can trace.
func (s *session) writeWaveform(ctx context.Context, path string, t trial, cause error) error {
	path, err := filepath.Abs(path)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o755)
	}
	if err != nil {
		return err
	}
	device, err := s.open(ctx, true)
	if err != nil {
		return err
	}
	defer device.Close()
	subject := s.subject
	subject.Device = device
	t.conditions.Waveform = path
	if errors.Is(cause, driver.ErrHung) {
		t.conditions.TimeoutCycles = min(t.conditions.TimeoutCycles, hungWaveformCycles+2*int(s.latest.Latency()))
	}
	// Left unchecked, the trial runs to its end, where the harness completes the file.
	if err = t.prepare(ctx, subject); err == nil {
		err = subject.Stream(ctx, t.pace, t.vectors, func(vectors.Vector, driver.Response) error { return nil })
	}
	if measure.Blames(err) {
		return nil
	}
	return err
}

func faultLatency(err error) uint64 {
	if fault := faultIn(err); fault != nil {
		return fault.Latency
	}
	return 0
}
