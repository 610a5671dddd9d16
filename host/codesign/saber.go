package codesign

import (
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/golden/saber"
)

type saberRing struct{ *Core }

func (r saberRing) MatVec(matrix, s []saber.Poly) ([]saber.Poly, error) {
	op := r.best(golden.Dot, golden.Mul, golden.MatVec)
	if op == nil {
		r.onHost("all products")
		return saber.MatVec(matrix, s), nil
	}
	square, rest := splitSquare(r.Core, matrix, len(s))
	return multiply(r.Core, encode(r.Core, square), encode(r.Core, rest), encode(r.Core, s), op, saber.Add)
}
