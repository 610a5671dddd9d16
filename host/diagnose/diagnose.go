// Package diagnose says what kind of wrong a core's answers are. It states a pattern only if that
// explains every coefficient of several fresh vectors.
package diagnose

import (
	"context"
	"errors"
	"slices"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/encoding"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/vectors"
)

// samples is how many vectors a pattern must explain.
const samples = 4

// Explain experiments on a core that answers op wrongly. It gives "" where no pattern fits.
// The device is left in any state.
func Explain(ctx context.Context, subject measure.Subject, op *golden.Op, conditions driver.Conditions) string {
	p := patient{Subject: subject, op: op, conditions: conditions}
	p.vectors = slices.Collect(measure.RandomVectors(subject.Scheme, op, conditions.Seed, 0, samples))
	for _, examine := range []func(context.Context) string{p.startState, p.history, p.padding, p.arithmetic} {
		if finding := examine(ctx); finding != "" {
			return finding
		}
	}
	return ""
}

type patient struct {
	measure.Subject
	op         *golden.Op
	conditions driver.Conditions
	vectors    []vectors.Vector
}

// ask sends vectors one by one to a core fresh from power-up, or on a board from reset.
// It gives nil unless all were answered.
func (p patient) ask(ctx context.Context, all []vectors.Vector) []driver.Response {
	var err error
	if control, ok := p.Device.(driver.CycleControl); ok {
		err = control.PowerUp(ctx, p.conditions)
	} else {
		err = p.Device.Reset(ctx)
	}
	var responses []driver.Response
	if err == nil {
		err = p.Stream(ctx, driver.Alone, slices.Values(all), func(_ vectors.Vector, r driver.Response) error {
			responses = append(responses, r)
			return nil
		})
	}
	if err != nil {
		return nil
	}
	return responses
}

// every tells whether each sample's verdict is the given one, where nil is a right answer.
func (p patient) every(ctx context.Context, verdict error) bool {
	responses := p.ask(ctx, p.vectors)
	for i, response := range responses {
		if !errors.Is(p.Judge(p.vectors[i], response), verdict) {
			return false
		}
	}
	return responses != nil
}

func (p patient) startState(ctx context.Context) string {
	if _, ok := p.Device.(driver.CycleControl); !ok || p.conditions.Start == driver.StartZeros || p.every(ctx, nil) {
		return ""
	}
	p.conditions.Start = driver.StartZeros
	if !p.every(ctx, nil) {
		return ""
	}
	return "the core is right only when its registers and memories start at zero: reset the control, and clear what accumulates before each use"
}

// history asks one question after different others. The first request only warms the core up.
func (p patient) history(ctx context.Context) string {
	v := p.vectors
	answers := p.ask(ctx, []vectors.Vector{v[3], v[1], v[0], v[2], v[0], v[0]})
	if answers == nil || slices.Equal(answers[2].Data, answers[4].Data) && slices.Equal(answers[4].Data, answers[5].Data) {
		return ""
	}
	return "state is left from the last request: one request gets different answers, depending on what came before it"
}

func (p patient) padding(ctx context.Context) string {
	if !p.every(ctx, measure.ErrPadding) {
		return ""
	}
	return "non-zero padding: the results are right, but the rest of the last beat must be zeros"
}

// arithmetic tries other forms of the operands, and fits a form of the results to each.
func (p patient) arithmetic(ctx context.Context) string {
	if p.op.IsKEM() {
		return ""
	}
	declared := p.Encodings[p.op.Name]
	for _, input := range inputForms(p.Scheme, p.op) {
		p.Encodings = map[string]encoding.Encoding{p.op.Name: {Input: input.form}}
		sent := slices.Clone(p.vectors)
		for i := range sent {
			sent[i].Operands = input.rearrange(sent[i].Operands)
		}
		got := p.results(p.ask(ctx, sent))
		if got == nil {
			continue
		}
		if finding := (evidence{p.Scheme, p.op, p.vectors, got}).explain(input, declared); finding != "" {
			return finding
		}
		// Where the manifest's form is right on these vectors, the fault is of a rarer kind.
		if input.plain() && declared == (encoding.Encoding{}) && p.every(ctx, nil) {
			break
		}
	}
	return ""
}

// results cuts each response into its fields, as they are. It gives nil if a length is wrong.
func (p patient) results(responses []driver.Response) (all [][][]byte) {
	for _, response := range responses {
		fields, whole := driver.Unpack(response.Data, golden.Lengths(p.op.Results), p.Device.Info().Width)
		if !whole {
			return nil
		}
		all = append(all, fields)
	}
	return all
}
