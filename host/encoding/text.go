package encoding

import (
	"fmt"
	"math/bits"
	"strconv"
	"strings"
)

// String is the mark for a table, such as "in: signed; out: ×2^16, bit-reversed".
// It is empty if nothing is converted.
func (e Encoding) String() string {
	var sides []string
	if words := e.Input.String(); words != "" {
		sides = append(sides, "in: "+words)
	}
	if words := e.Output.String(); words != "" {
		sides = append(sides, "out: "+words)
	}
	return strings.Join(sides, "; ")
}

// TOML gives the lines that declare the encoding for op in a core.toml.
func (e Encoding) TOML(op string) string {
	lines := fmt.Sprintf("[encoding.%s]\n", op)
	if keys := e.Input.keys(); keys != "" {
		lines += fmt.Sprintf("input = { %s }\n", keys)
	}
	if keys := e.Output.keys(); keys != "" {
		lines += fmt.Sprintf("output = { %s }\n", keys)
	}
	return lines
}

func (f Form) String() string {
	return f.list(func(t trait) string { return t.word })
}

func (f Form) keys() string {
	return f.list(func(t trait) string { return t.key })
}

// A trait is one way in which a form departs from the contract.
type trait struct {
	present   bool
	word, key string
}

func (f Form) list(spell func(trait) string) string {
	var spelled []string
	for _, t := range []trait{
		{orOne(f.Factor) != 1, "×" + short(f.Factor), fmt.Sprintf("factor = %d", f.Factor)},
		{orOne(f.Divisor) != 1, "÷" + short(f.Divisor), fmt.Sprintf("divisor = %d", f.Divisor)},
		{f.Signed, "signed", "signed = true"},
		{f.Unreduced, "unreduced", "unreduced = true"},
		{f.Order != Natural, string(f.Order), fmt.Sprintf("order = %q", f.Order)},
	} {
		if t.present {
			spelled = append(spelled, spell(t))
		}
	}
	return strings.Join(spelled, ", ")
}

// short writes a large power of two as one.
func short(constant int) string {
	if constant > 256 && bits.OnesCount(uint(constant)) == 1 {
		return fmt.Sprintf("2^%d", bits.TrailingZeros(uint(constant)))
	}
	return strconv.Itoa(constant)
}
