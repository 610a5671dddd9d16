package codesign

import (
	"slices"

	"github.com/pqbench/pqbench/golden"
)

// Kyber and Saber both multiply a matrix by a vector, so they split that into requests alike.

type poly interface{ ~[256]uint16 }

// best returns the first of the named operations that the core offers, or nil.
func (c *Core) best(names ...string) *golden.Op {
	if i := slices.IndexFunc(names, c.offers); i >= 0 {
		return c.offered[names[i]]
	}
	return nil
}

func encode[P poly](c *Core, vector []P) [][]byte {
	fields := make([][]byte, len(vector))
	for i := range vector {
		fields[i] = c.encode(vector[i][:])
	}
	return fields
}

// rowCalls splits the product of some rows and s into calls of matvec, rowvec, dot or mul.
// Too few rows for a matvec are padded with zeros.
func rowCalls(op *golden.Op, rows, s [][]byte) (calls []call) {
	switch op.Name {
	case golden.MatVec, golden.RowVec:
		for part := range slices.Chunk(rows, len(op.Operands)-len(s)) {
			operands := slices.Concat(s, part)
			for len(operands) < len(op.Operands) {
				operands = append(operands, make([]byte, len(s[0])))
			}
			calls = append(calls, call{op, operands})
		}
	default:
		pairs := make([][]byte, 0, 2*len(rows))
		for i, entry := range rows {
			pairs = append(pairs, s[i%len(s)], entry)
		}
		for operands := range slices.Chunk(pairs, len(op.Operands)) {
			calls = append(calls, call{op, operands})
		}
	}
	return calls
}

// sumEach adds up every run of k terms, in place.
func sumEach[P poly](c *Core, terms []P, k int, add func(a, b *P)) (sums []P) {
	c.onHost("sums of products")
	sums = terms[:0]
	for run := range slices.Chunk(terms, k) {
		for i := 1; i < k; i++ {
			add(&run[0], &run[i])
		}
		sums = append(sums, run[0])
	}
	return sums
}

// multiply returns the product of square and rest, one matrix after the other, with s, in one
// batch. The square, if any, goes to matvec and the rest to op.
func multiply[P poly](c *Core, square, rest, s [][]byte, op *golden.Op, add func(a, b *P)) ([]P, error) {
	var calls []call
	if len(square) > 0 {
		calls = rowCalls(c.offered[golden.MatVec], square, s)
	}
	if len(rest) > 0 {
		calls = append(calls, rowCalls(op, rest, s)...)
	}
	results, err := c.offload(calls...)
	if err != nil {
		return nil, err
	}
	product, k := golden.DecodeVector[P](results), len(s)
	if len(rest) > 0 && op.Name == golden.Mul {
		product = append(product[:len(square)/k], sumEach(c, product[len(square)/k:], k, add)...)
	}
	return product[:(len(square)+len(rest))/k], nil
}

// splitSquare takes off the rows that fill a matvec, if the core offers that.
func splitSquare[P poly](c *Core, matrix []P, k int) (square, rest []P) {
	if !c.offers(golden.MatVec) || len(matrix) < k*k {
		return nil, matrix
	}
	return matrix[:k*k], matrix[k*k:]
}
