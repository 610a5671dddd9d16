package vectors

import (
	"fmt"
	"slices"

	"github.com/pqbench/pqbench/golden"
)

// A pattern gives coefficient i of an operand whose greatest value is top.
type pattern func(i, top int) int

func zero(_, _ int) int       { return 0 }
func minusOne(_, _ int) int   { return -1 }
func greatest(_, top int) int { return top }
func least(_, top int) int    { return -top }
func ramp(i, top int) int     { return i%(2*top+1) - top }

func alternating(i, top int) int { return top - i%2*2*top }

func constant(value int) pattern { return func(_, _ int) int { return value } }

func term(degree int, value pattern) pattern {
	return func(i, top int) int {
		if i != degree {
			return 0
		}
		return value(i, top)
	}
}

// Corners returns the operation's corner cases, which are the same on every call.
func Corners(s *golden.Scheme, op *golden.Op) []Vector {
	if op.IsKEM() {
		return kemCorners(s, op)
	}
	last, one := s.N-1, constant(1)
	if op.Operands[0].Reduced {
		last--
	}
	var corners []Vector
	for _, corner := range []struct {
		label       string
		left, right pattern
	}{
		{"all zero", zero, zero},
		{"all q-1", minusOne, minusOne},
		{"zero by q-1", zero, minusOne},
		{"q-1 by zero", minusOne, zero},
		{"greatest by q-1", greatest, minusOne},
		{"least by q-1", least, minusOne},
		{"greatest by greatest", greatest, greatest},
		{"least by greatest", least, greatest},
		{"alternating extremes", alternating, alternating},
		{"one by a ramp", term(0, one), ramp},
		{"a ramp by one", ramp, term(0, one)},
		{"minus one by a ramp", term(0, minusOne), ramp},
		{"x by the last term", term(1, one), term(s.N-1, one)},
		{"the last term by x", term(last, one), term(1, one)},
		{"last terms, extreme", term(last, least), term(s.N-1, minusOne)},
		{"middle terms that wrap", term((s.N+1)/2, greatest), term((s.N+1)/2, minusOne)},
	} {
		operands := make([][]byte, len(op.Operands))
		for i, field := range op.Operands {
			if field.Name[0] == op.Operands[0].Name[0] { // a1, a2, … are the left factors
				operands[i] = fill(s, field, corner.left)
			} else {
				operands[i] = fill(s, field, corner.right)
			}
		}
		// An operation of one operand sees only the left patterns, some of which repeat.
		repeated := func(v Vector) bool { return slices.EqualFunc(v.Operands, operands, slices.Equal) }
		if !slices.ContainsFunc(corners, repeated) {
			corners = append(corners, Make(corner.label, op, operands))
		}
	}
	return corners
}

// SmallValues returns, for each value that a small operand's coefficients can take, a vector with
// that value in every place and random other operands. It is empty if no operand is small.
func SmallValues(s *golden.Scheme, op *golden.Op) []Vector {
	var vectors []Vector
	bound := op.Operands[0].Small
	for value := -bound; bound > 0 && value <= bound; value++ {
		operands := RandomOperands(s, op, 0, -1-len(vectors))
		for i, field := range op.Operands {
			if field.Small > 0 {
				operands[i] = fill(s, field, constant(value))
			}
		}
		vectors = append(vectors, Make(fmt.Sprintf("small operands all %d", value), op, operands))
	}
	return vectors
}

func fill(s *golden.Scheme, field golden.Field, value pattern) []byte {
	top := s.Q / 2
	if field.Small > 0 {
		top = field.Small
	}
	coefficients := make([]uint16, s.N)
	for i := range coefficients {
		coefficients[i] = uint16((value(i, top) + s.Q) % s.Q)
	}
	return fit(field, golden.Encode(coefficients))
}
