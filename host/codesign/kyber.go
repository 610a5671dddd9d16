package codesign

import (
	"slices"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/golden/kyber"
	"github.com/pqbench/pqbench/golden/phase"
)

type kyberRing struct{ *Core }

// transform runs ntt or intt on each polynomial.
func transform[From, To poly](c *Core, name string, vector []From, software func([]From) []To) ([]To, error) {
	op := c.offered[name]
	if op == nil {
		c.onHost(name)
		return software(vector), nil
	}
	var calls []call
	for operands := range slices.Chunk(encode(c, vector), 1) {
		calls = append(calls, call{op, operands})
	}
	results, err := c.offload(calls...)
	return golden.DecodeVector[To](results), err
}

// pointwise returns Â∘ŝ.
func (r kyberRing) pointwise(matrix, sHat []kyber.NTTPoly) (product []kyber.NTTPoly, err error) {
	op := r.offered[golden.BaseMul]
	if op == nil {
		r.onHost(golden.BaseMul)
		for row := range slices.Chunk(matrix, len(sHat)) {
			product = append(product, kyber.Dot(row, sHat))
		}
		return product, nil
	}
	results, err := r.offload(rowCalls(op, encode(r.Core, matrix), encode(r.Core, sHat))...)
	return sumEach(r.Core, golden.DecodeVector[kyber.NTTPoly](results), len(sHat), kyber.Add), err
}

// rowOp chooses how to multiply rows that fill no matvec; nil means by transforms and basemul.
// The matrix is in the NTT domain, so dot and mul first cost an inverse transform an entry.
func (r kyberRing) rowOp() *golden.Op {
	if r.offers(golden.BaseMul) && r.offers(golden.NTT) && r.offers(golden.INTT) {
		return r.best(golden.RowVec)
	}
	return r.best(golden.RowVec, golden.MatVec, golden.Dot, golden.Mul)
}

func (r kyberRing) MatVec(matrix []kyber.NTTPoly, s []kyber.Poly) (product []kyber.Poly, err error) {
	square, rest := splitSquare(r.Core, matrix, len(s))
	op := r.rowOp()
	var rows [][]byte
	switch {
	case op == nil && len(rest) > 0:
		if len(square) > 0 {
			if product, err = r.MatVec(square, s); err != nil {
				return nil, err
			}
		}
		last, err := r.byTransforms(rest, s)
		return append(product, last...), err
	case op != nil && !op.Operands[len(op.Operands)-1].NTT:
		plain, err := transform(r.Core, golden.INTT, rest, kyber.InverseNTTs)
		if err != nil {
			return nil, err
		}
		rows = encode(r.Core, plain)
	default:
		rows = encode(r.Core, rest)
	}
	return multiply[kyber.Poly](r.Core, encode(r.Core, square), rows, encode(r.Core, s), op, kyber.Add)
}

func (r kyberRing) byTransforms(matrix []kyber.NTTPoly, s []kyber.Poly) ([]kyber.Poly, error) {
	sHat, err := transform(r.Core, golden.NTT, s, kyber.NTTs)
	if err != nil {
		return nil, err
	}
	product, err := r.pointwise(matrix, sHat)
	if err != nil {
		return nil, err
	}
	return transform(r.Core, golden.INTT, product, kyber.InverseNTTs)
}

func (r kyberRing) KeyVectors(matrix []kyber.NTTPoly, s, e []kyber.Poly) (sHat, tHat []kyber.NTTPoly, err error) {
	// By linearity t̂ is also NTT(A·s + e), which lets a core with whole products do them.
	k, whole := len(s), r.offers(golden.MatVec) || r.rowOp() != nil
	if whole {
		t, err := r.MatVec(matrix, s)
		if err != nil {
			return nil, nil, err
		}
		r.clock.Enter(phase.Ring)
		for i := range t {
			kyber.Add(&t[i], &e[i])
		}
		e = t
	}
	both, err := transform(r.Core, golden.NTT, slices.Concat(s, e), kyber.NTTs)
	if err != nil {
		return nil, nil, err
	}
	sHat, tHat = both[:k], both[k:]
	if whole {
		return sHat, tHat, nil
	}
	product, err := r.pointwise(matrix, sHat)
	for i := range product {
		kyber.Add(&tHat[i], &product[i])
	}
	return sHat, tHat, err
}
