package golden

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/golden/phase"
	"github.com/pqbench/pqbench/golden/saber"
)

func saberScheme(title string, category int, params saber.Params) *Scheme {
	var (
		k      = params.Rank
		small  = Field{Bytes: 2 * saber.N, Poly: true, Secret: true, Small: params.SecretMax}
		public = Field{Bytes: 2 * saber.N, Poly: true}
		result = Field{Bytes: 2 * saber.N, Poly: true, Secret: true}
		c      = []Field{result.named("c")}
	)
	matVec := func(s, matrix [][]byte) [][]byte {
		return EncodeVector(saber.MatVec(DecodeVector[saber.Poly](matrix), DecodeVector[saber.Poly](s))...)
	}
	dot := func(in [][]byte) [][]byte { return matVec(unzip(in)) }
	s := &Scheme{
		Name: strings.ToLower(title), Family: Saber, Category: category,
		N: saber.N, Q: saber.Q, Rank: k, Negacyclic: true, ProductsPerEncaps: k*k + k,
		KATName: title, KeyGenDraws: []int{32, 32, 32},
		Ops: []*Op{
			ringOp(Mul, []Field{small.named("a"), public.named("b")}, c, dot),
			ringOp(Dot, pairs(small, public, k), c, dot),
			ringOp(MatVec, slices.Concat(small.vector("s", k), public.matrix("a", k)), result.vector("c", k),
				func(in [][]byte) [][]byte { return matVec(in[:k], in[k:]) }),
		},
	}
	parts := moduleLayout(k, []Part{seed("seed of rho", true), seed("sigma", true), seed("z", true)},
		packed("s", s.N, s.CoefficientBits(), true), packed("b", s.N, saber.PBits, false),
		packed("b'", s.N, saber.PBits, false), packed("c", s.N, params.TBits, false))
	return s.withKEM(parts, 32, func(rings Rings, clock *phase.Clock) kem {
		return saber.KEM{Params: params, Ring: cmp.Or[saber.Ring](rings.Saber, saber.Software{}), Clock: clock}
	})
}
