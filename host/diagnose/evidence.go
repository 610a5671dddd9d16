package diagnose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/encoding"
	"github.com/pqbench/pqbench/vectors"
)

// evidence is the results that a core gave, unconverted, beside the right ones.
type evidence struct {
	scheme  *golden.Scheme
	op      *golden.Op
	vectors []vectors.Vector
	got     [][][]byte // by vector and field
}

// explain words the pattern that the results show under one guess at the input, or gives "".
func (e evidence) explain(input inputForm, declared encoding.Encoding) string {
	if output, ok := e.fit(); ok {
		found := encoding.Encoding{Input: input.form, Output: output}
		switch {
		case input.mistake != "":
			return join(input.mistake, e.describe(found))
		case found == declared:
			return ""
		case found == encoding.Encoding{}:
			return fmt.Sprintf("the core keeps the contract's form: delete [encoding.%s] from core.toml", e.op.Name)
		}
		return e.describe(found) + "\nIf that is by design, put these lines in core.toml:\n\n" + found.TOML(e.op.Name)
	}
	for _, mistake := range []func() string{e.swappedBytes, e.wrongRing, e.misplaced, e.lossyFactor} {
		if finding := mistake(); finding != "" {
			return join(input.mistake, e.describe(encoding.Encoding{Input: input.form}), finding)
		}
	}
	return ""
}

func join(findings ...string) string {
	return strings.Join(slices.DeleteFunc(findings, func(f string) bool { return f == "" }), "; ")
}

// fit looks for a form that a manifest can declare and that makes every result right.
func (e evidence) fit() (encoding.Form, bool) {
	for _, order := range orders {
		for _, form := range []encoding.Form{{}, {Signed: true}, {Unreduced: true}, {Signed: true, Unreduced: true}} {
			form.Order = order
			if (encoding.Encoding{Output: form}).Check(e.scheme, e.op) != nil {
				continue
			}
			factor := e.factor(form)
			form.Factor, form.Divisor = spellFactor(factor, e.scheme.Q)
			if candidate := (encoding.Encoding{Output: form}); factor != 0 && candidate.Check(e.scheme, e.op) == nil && e.rightUnder(candidate) {
				return form, true
			}
		}
	}
	return encoding.Form{}, false
}

func (e evidence) rightUnder(candidate encoding.Encoding) bool {
	for i, v := range e.vectors {
		if !slices.EqualFunc(candidate.Decode(e.scheme, e.op, e.got[i]), v.Want, slices.Equal) {
			return false
		}
	}
	return true
}

// factor finds the constant that turns the first right result into the core's, or gives 0.
func (e evidence) factor(form encoding.Form) int {
	got := golden.Decode(encoding.Encoding{Output: form}.Decode(e.scheme, e.op, e.got[0])[0])
	want := golden.Decode(e.vectors[0].Want[0])
	for factor := 1; factor < e.scheme.Q; factor++ {
		if slices.EqualFunc(got, want, func(g, w uint16) bool { return int(g) == int(w)*factor%e.scheme.Q }) {
			return factor
		}
	}
	return 0
}

// spellFactor writes a residue as designers think of it: a power of two, or one over it.
func spellFactor(residue, q int) (factor, divisor int) {
	const widestPower = 30
	if residue == 1 {
		return 0, 0
	}
	for power := 2; power <= 1<<widestPower; power *= 2 {
		if power%q == residue {
			return power, 0
		}
		if power%q*residue%q == 1 {
			return 0, power
		}
	}
	if residue > q/2 {
		residue -= q
	}
	return residue, 0
}

func (e evidence) describe(found encoding.Encoding) string {
	var findings []string
	out := found.Output
	if scale := out.Scale(e.scheme.Q); scale != 1 {
		findings = append(findings, fmt.Sprintf("a constant factor: every coefficient is %d times the right one%s", scale, factorHint(out)))
	}
	for _, side := range []struct {
		name string
		form encoding.Form
	}{{"operands", found.Input}, {"results", out}} {
		if side.form.Order != encoding.Natural {
			findings = append(findings, fmt.Sprintf("the core's %s are in %s order", side.name, side.form.Order))
		}
		if side.form.Signed {
			findings = append(findings, fmt.Sprintf("the core's %s are signed, not in [0, q)", side.name))
		}
	}
	if out.Unreduced {
		findings = append(findings, "the results are unreduced: right modulo q, but not below it")
	}
	return join(findings...)
}

func factorHint(f encoding.Form) string {
	const montgomery = 1 << 16
	switch {
	case f.Factor == montgomery:
		return ", which is Montgomery's 2^16"
	case f.Divisor == montgomery:
		return ", which is the 2^-16 that a Montgomery reduction leaves"
	case f.Factor == 128:
		return ", as when the inverse NTT lacks its 1/128"
	case f.Factor == -1:
		return ", so the sign is flipped"
	}
	return ""
}
