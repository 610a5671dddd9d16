package kat

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/pqbench/pqbench/golden"
)

// A Mismatch is a record that an engine disagrees with.
type Mismatch struct {
	Record  Record
	Op      string
	Problem string
}

func (m *Mismatch) Error() string { return fmt.Sprintf("%s, %s: %s", m.Record.Name, m.Op, m.Problem) }

// IsOf is false for a record that names another scheme, as ACVP puts several in one file.
func (r Record) IsOf(s *golden.Scheme) bool {
	return r.Scheme == "" || golden.SameName(r.Scheme, s.Name)
}

// Fits returns a scheme under which the golden model gives the record's answers, or nil.
func (r Record) Fits() *golden.Scheme {
	for _, s := range golden.Schemes() {
		if !r.Refused && r.IsOf(s) && r.Check(s, golden.Software) == nil {
			return s
		}
	}
	return nil
}

// Check runs every operation that the record has the inputs for. It stops at the first wrong
// answer with a *Mismatch, or at the engine's first failure with that error.
func (r Record) Check(s *golden.Scheme, engine golden.Engine) error {
	ran, err := r.run(s, engine)
	switch refused := errors.Is(err, golden.ErrRefused); {
	case errors.As(err, new(*Mismatch)):
		return err
	case err != nil && !refused:
		return fmt.Errorf("%s, %s: %w", r.Name, ran, err)
	case refused && !r.Refused:
		return &Mismatch{r, ran, err.Error()}
	case !refused && r.Refused:
		return &Mismatch{r, ran, "the input was accepted, but the file says to refuse it"}
	}
	return nil
}

// isKeyCheck tells a record that holds only a key, to be accepted or refused.
func (r Record) isKeyCheck() bool {
	return r.Seed == nil && r.D == nil && r.M == nil && r.CT == nil && (r.PK == nil) != (r.SK == nil)
}

// run returns the name of the last operation that it tried.
func (r Record) run(s *golden.Scheme, engine golden.Engine) (last string, err error) {
	keyGen, encaps, decaps := s.KEMOps()
	known := r // with the fields that the file leaves out, as they are computed
	switch {
	case len(r.Seed) == seedBytes && !r.Refused:
		known.Seed, known.M = expandSeed(s, r.Seed)
	case r.D != nil:
		known.Seed = slices.Concat(r.D, r.Z)
	case r.isKeyCheck() && r.PK != nil:
		known.M = make([]byte, encaps.Operands[1].Bytes)
	case r.isKeyCheck():
		known.CT = make([]byte, s.CiphertextBytes)
	}
	for _, step := range []struct {
		op       *golden.Op
		operands []*[]byte
	}{
		{keyGen, []*[]byte{&known.Seed}},
		{encaps, []*[]byte{&known.PK, &known.M}},
		{decaps, []*[]byte{&known.SK, &known.CT}},
	} {
		var operands [][]byte
		for _, operand := range step.operands {
			if *operand != nil {
				operands = append(operands, *operand)
			}
		}
		if len(operands) < len(step.operands) {
			continue
		}
		last = step.op.Name
		results, err := engine(step.op, operands)
		if err != nil {
			return last, err
		}
		for i, field := range step.op.Results {
			want := known.field(field.Name)
			if *want != nil && !r.Refused && !bytes.Equal(*want, results[i]) {
				return last, &Mismatch{r, last, field.Name + difference(*want, results[i])}
			}
			*want = results[i]
		}
	}
	return last, nil
}

func difference(want, got []byte) string {
	if len(want) != len(got) {
		return fmt.Sprintf(" has %d bytes in the file, not %d", len(want), len(got))
	}
	i := 0
	for want[i] == got[i] {
		i++
	}
	return fmt.Sprintf(" differs at byte %d: the file has %02X, but %02X was computed", i, want[i], got[i])
}
