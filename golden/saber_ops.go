package golden

import (
	"slices"

	"github.com/pqbench/pqbench/golden/saber"
)

func saberScheme(name string, category, k, secretMax int) *Scheme {
	var (
		small  = Field{Bytes: 2 * saber.N, Poly: true, Secret: true, Small: secretMax}
		public = Field{Bytes: 2 * saber.N, Poly: true}
		result = Field{Bytes: 2 * saber.N, Poly: true, Secret: true}
		c      = []Field{result.named("c")}
	)
	matVec := func(s, matrix [][]byte) [][]byte {
		return EncodeVector(saber.MatVec(DecodeVector[saber.Poly](matrix), DecodeVector[saber.Poly](s))...)
	}
	dot := func(in [][]byte) [][]byte { return matVec(unzip(in)) }
	return &Scheme{
		Name: name, Family: Saber, Category: category,
		N: saber.N, Q: saber.Q, Rank: k, Negacyclic: true, ProductsPerEncaps: k*k + k,
		Ops: []*Op{
			ringOp(Mul, []Field{small.named("a"), public.named("b")}, c, dot),
			ringOp(Dot, pairs(small, public, k), c, dot),
			ringOp(MatVec, slices.Concat(small.vector("s", k), public.matrix("a", k)), result.vector("c", k),
				func(in [][]byte) [][]byte { return matVec(in[:k], in[k:]) }),
		},
	}
}
