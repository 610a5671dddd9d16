package diagnose

import (
	"fmt"
	"slices"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/encoding"
)

// These patterns are mistakes, not design choices, so no manifest can declare them.

// holds tells whether a relation holds between every result and the right one.
func (e evidence) holds(relation func(got, want []uint16) bool) bool {
	for i, v := range e.vectors {
		for field := range v.Want {
			if !relation(golden.Decode(e.got[i][field]), golden.Decode(v.Want[field])) {
				return false
			}
		}
	}
	return true
}

func (e evidence) swappedBytes() string {
	e.got = slices.Clone(e.got)
	for i := range e.got {
		e.got[i] = swapBytes(e.got[i])
	}
	if form, ok := e.fit(); ok {
		return join("swapped bytes: the core writes coefficients as big-endian, but the low byte comes first", e.describe(encoding.Encoding{Output: form}))
	}
	return ""
}

// wrongRing compares with the products whose wrapped terms have the other sign.
func (e evidence) wrongRing() string {
	if !slices.Contains([]string{golden.Mul, golden.MulQ, golden.Dot}, e.op.Name) {
		return ""
	}
	n, q := e.scheme.N, e.scheme.Q
	wrapSign, finding := q-1, "negacyclic for cyclic: the core reduces by x^n + 1, but in this ring a term that wraps keeps its sign"
	if e.scheme.Negacyclic {
		wrapSign, finding = 1, "cyclic for negacyclic: the core reduces by x^n - 1, but in this ring a term that wraps changes its sign"
	}
	e.vectors = slices.Clone(e.vectors)
	for k, v := range e.vectors {
		long := make([]int, 2*n)
		for pair := range slices.Chunk(v.Operands, 2) {
			b := golden.Decode(pair[1])
			for i, x := range golden.Decode(pair[0]) {
				for j, y := range b {
					long[i+j] += int(x) * int(y)
				}
			}
		}
		folded := make([]uint16, n)
		for i := range folded {
			folded[i] = uint16((long[i] + wrapSign*(long[n+i]%q)) % q)
		}
		e.vectors[k].Want = [][]byte{golden.Encode(folded)}
	}
	if form, ok := e.fit(); ok {
		return join(finding, e.describe(encoding.Encoding{Output: form}))
	}
	return ""
}

// misplaced looks for right coefficients in wrong places.
func (e evidence) misplaced() string {
	const mostLanes = 32
	n := e.scheme.N
	// from gives the place in the right result of the core's coefficient i; one outside is ignored.
	moved := func(from func(i int) int) bool {
		return e.holds(func(got, want []uint16) bool {
			for i := range got {
				if j := from(i); j >= 0 && j < n && got[i] != want[j] {
					return false
				}
			}
			return true
		})
	}
	if moved(func(i int) int { return i }) {
		return ""
	}
	if moved(func(i int) int { return n - 1 - i }) {
		return "reversed order: the core gives the highest degree first"
	}
	for lanes := 2; lanes <= mostLanes; lanes *= 2 {
		if moved(func(i int) int { return i ^ (lanes - 1) }) {
			return fmt.Sprintf("reversed order within each %d coefficients: the lowest degree belongs in the lowest bits of a beat", lanes)
		}
	}
	for shift := 1; shift <= n/2; shift++ {
		if moved(func(i int) int { return i - shift }) {
			return fmt.Sprintf("shifted order: every coefficient comes %s late, as when a RAM's read delay is not allowed for", places(shift))
		}
		if moved(func(i int) int { return i + shift }) {
			return fmt.Sprintf("shifted order: every coefficient comes %s early", places(shift))
		}
	}
	return ""
}

// lossyFactor is a constant factor that has no inverse, as an even one in a ring modulo 2^k.
func (e evidence) lossyFactor() string {
	factor := e.factor(encoding.Form{})
	scaled := func(g, w uint16) bool { return int(g) == int(w)*factor%e.scheme.Q }
	if factor > 1 && e.holds(func(got, want []uint16) bool { return slices.EqualFunc(got, want, scaled) }) {
		return fmt.Sprintf("a constant factor: every coefficient is %d times the right one", factor)
	}
	return ""
}

func places(count int) string {
	if count == 1 {
		return "1 place"
	}
	return fmt.Sprint(count, " places")
}
