package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/vectors"
)

// A shrinker makes a failing trial small, within a budget of replays.
type shrinker struct {
	subject measure.Subject
	replays int
}

func (s *shrinker) fails(ctx context.Context, t trial) bool {
	if s.replays <= 0 {
		return false
	}
	s.replays--
	err := t.run(ctx, s.subject, nil)
	if errors.Is(err, driver.ErrHung) {
		s.replays = 0 // each costs a whole time-out
	}
	return measure.Blames(err)
}

// shrink keeps as few of the recent vectors as still fail, the last being the one that did, and
// then simplifies that one. It reports false if the failure needs more than those vectors.
func (s *shrinker) shrink(ctx context.Context, t trial, recent []vectors.Vector) ([]vectors.Vector, bool) {
	for kept := 1; kept <= len(recent); kept++ {
		sequence := slices.Clone(recent[len(recent)-kept:])
		if s.fails(ctx, t.with(sequence...)) {
			s.simplify(ctx, t, sequence)
			return sequence, true
		}
	}
	return nil, false
}

// simplify clears ever shorter runs of the last vector's coefficients, and then sets them to 1.
func (s *shrinker) simplify(ctx context.Context, t trial, sequence []vectors.Vector) {
	v := &sequence[len(sequence)-1]
	if v.Op.IsKEM() {
		return
	}
	try := func(operand, from, to int, value uint16) {
		before := *v
		coefficients := golden.Decode(v.Operands[operand])
		run := coefficients[from:min(to, len(coefficients))]
		if !slices.ContainsFunc(run, func(c uint16) bool { return c > value }) {
			return
		}
		for i := range run {
			run[i] = value
		}
		operands := slices.Clone(v.Operands)
		operands[operand] = golden.Encode(coefficients)
		if *v = vectors.Make(before.Label, v.Op, operands); !s.fails(ctx, t.with(sequence...)) {
			*v = before
		}
	}
	n := s.subject.Scheme.N
	for length := 1 << 10; length >= 1 && s.replays > 0; length /= 2 {
		for operand := range v.Operands {
			for from := 0; from < n; from += length {
				try(operand, from, from+length, 0)
			}
		}
	}
	for operand := range v.Operands {
		for i := 0; i < n && s.replays > 0; i++ {
			try(operand, i, i+1, 1)
		}
	}
}

// spell writes fields on one line, cutting each after that many terms.
func spell(scheme *golden.Scheme, fields []golden.Field, values [][]byte, most int) string {
	var spelled []string
	for i, value := range values {
		text := fmt.Sprintf("%x", value)
		if fields[i].Poly {
			text = polynomial(golden.Decode(value), scheme.Q, most)
		} else if len(value) > most {
			text = fmt.Sprintf("%x... (%d bytes)", value[:most], len(value))
		}
		spelled = append(spelled, fields[i].Name+" = "+text)
	}
	return strings.Join(spelled, "; ")
}

func polynomial(coefficients []uint16, q, most int) string {
	var terms []string
	for degree, c := range coefficients {
		value := int(c)
		if value > q/2 && value < q {
			value -= q
		}
		if value != 0 && degree == 0 {
			terms = append(terms, fmt.Sprint(value))
		} else if value != 0 {
			terms = append(terms, fmt.Sprintf("%d*x^%d", value, degree))
		}
	}
	if len(terms) == 0 {
		return "0"
	}
	if len(terms) > most {
		terms = append(terms[:most], fmt.Sprintf("... (%d terms)", len(terms)))
	}
	return strings.ReplaceAll(strings.Join(terms, " + "), "+ -", "- ")
}
