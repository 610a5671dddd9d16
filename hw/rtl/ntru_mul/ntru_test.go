package ntru_test

import (
	"fmt"
	"testing"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/job/jobtest"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/vectors"
)

// open simulates a core in a shape of its own. The shapes here are small, and no preset has them.
func open(t *testing.T, core, scheme string, shape map[string]int) measure.Subject {
	return jobtest.Shape{Core: core, Scheme: scheme, Params: shape}.Open(t)
}

func ceil(a, b int) int { return (a + b - 1) / b }

// blocks gives J, P and F of docs/cores/ntru_mul.md.
func blocks(n, lanes, rows int) (words, passes, fill int) {
	return ceil(n, lanes), ceil(n, rows), rows / lanes
}

// productLatency is that of a product whose beats are whole words.
func productLatency(n, lanes, rows, pipeline int) int {
	words, passes, fill := blocks(n, lanes, rows)
	return words + fill + passes*words + pipeline + words - (passes-1)*fill
}

func TestMultiplierFollowsTheFormulas(t *testing.T) {
	const lanes, rows = 4, 20
	core := open(t, "ntru_mul", "ntruhps4096821", map[string]int{"Width": 16 * lanes, "Lanes": lanes, "Rows": rows})
	words, passes, fill := blocks(core.Scheme.N, lanes, rows)
	jobtest.ExpectCycles(t, core, "mul", productLatency(core.Scheme.N, lanes, rows, lanes/4+3), passes*words+fill+1)
}

func TestRing(t *testing.T) {
	const lanes, rows, levels = 4, 12, 1
	core := open(t, "ntru_ring", "ntruhps2048509", map[string]int{"Width": 16 * lanes, "Rows": rows, "Levels": levels})
	n := core.Scheme.N

	t.Run("follows the formulas", func(t *testing.T) {
		words := ceil(n, lanes)
		product := productLatency(n, lanes, rows, 2*levels+lanes>>(levels+1)+4)
		for op, cycles := range map[string]int{
			"mul": product, "mulq": product, "inv3": 2*n + 3*words + 2, "invq": 2*n + 2*words + 8*product + 10 - rows/lanes,
		} {
			jobtest.ExpectCycles(t, core, op, cycles, cycles)
		}
	})

	// Random operands keep the degrees of the two remainders close. These drive them far apart.
	t.Run("inverts every single term", func(t *testing.T) {
		op := jobtest.Must(core.Scheme.Op("inv3"))
		terms := func(yield func(vectors.Vector) bool) {
			for i := range n - 1 {
				term := make([]uint16, n)
				term[i] = []uint16{1, uint16(core.Scheme.Q - 1)}[i%2]
				if !yield(vectors.Make(fmt.Sprint("term ", i), op, [][]byte{golden.Encode(term)})) {
					return
				}
			}
		}
		if err := core.Stream(t.Context(), driver.Alone, terms, core.Judge); err != nil {
			t.Error(err)
		}
	})
}
