package diagnose

import (
	"slices"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/encoding"
)

// An inputForm is a guess at how the core reads its operands. A constant factor needs no guess,
// since it shows in the results.
type inputForm struct {
	form      encoding.Form
	rearrange func(operands [][]byte) [][]byte
	mistake   string // for a guess that no manifest can declare
}

func (f inputForm) plain() bool { return f.form == encoding.Form{} && f.mistake == "" }

var orders = []encoding.Order{encoding.Natural, encoding.BitReversed, encoding.BitReversedPairs}

// inputForms lists the guesses, the simplest first.
func inputForms(s *golden.Scheme, op *golden.Op) []inputForm {
	var forms []inputForm
	for _, order := range orders {
		for _, signed := range []bool{false, true} {
			form := encoding.Form{Order: order, Signed: signed}
			if (encoding.Encoding{Input: form}).Check(s, op) == nil {
				forms = append(forms, inputForm{form: form, rearrange: slices.Clone[[][]byte]})
			}
		}
	}
	forms = append(forms, inputForm{rearrange: swapBytes, mistake: "swapped bytes: the core reads coefficients as big-endian, but the low byte comes first"})
	if len(op.Operands)%2 == 0 {
		forms = append(forms, inputForm{rearrange: swapPairs[[]byte], mistake: "swapped operands: the core takes " + op.Operands[1].Name + " before " + op.Operands[0].Name})
	}
	return forms
}

func swapPairs[T any](items []T) []T {
	swapped := make([]T, len(items))
	for i := range items {
		swapped[i] = items[i^1]
	}
	return swapped
}

func swapBytes(fields [][]byte) [][]byte {
	swapped := make([][]byte, len(fields))
	for i, field := range fields {
		swapped[i] = swapPairs(field)
	}
	return swapped
}
