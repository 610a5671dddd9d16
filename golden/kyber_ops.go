package golden

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pqbench/pqbench/golden/kyber"
	"github.com/pqbench/pqbench/golden/phase"
)

func kyberScheme(name string, category int, params kyber.Params) *Scheme {
	var (
		k      = params.Rank
		poly   = Field{Bytes: 2 * kyber.N, Poly: true, Secret: true}
		hat    = Field{Bytes: 2 * kyber.N, Poly: true, Secret: true, NTT: true}
		public = Field{Bytes: 2 * kyber.N, Poly: true, NTT: true}
		c      = []Field{poly.named("c")}
		cHat   = []Field{hat.named("c")}
	)
	dot := func(in [][]byte) [][]byte {
		a, b := unzip(in)
		return EncodeVector(kyber.MatVec(kyber.NTTs(DecodeVector[kyber.Poly](b)), DecodeVector[kyber.Poly](a))...)
	}
	matVec := func(in [][]byte) [][]byte {
		return EncodeVector(kyber.MatVec(DecodeVector[kyber.NTTPoly](in[k:]), DecodeVector[kyber.Poly](in[:k]))...)
	}
	s := &Scheme{
		Name: name, Family: Kyber, Category: category,
		N: kyber.N, Q: kyber.Q, Rank: k, Negacyclic: true, ProductsPerEncaps: k*k + k,
		KATName: fmt.Sprint("Kyber", k*kyber.N), KeyGenDraws: []int{64}, KyberParams: params,
		Ops: []*Op{
			ringOp(Mul, []Field{poly.named("a"), poly.named("b")}, c, dot),
			ringOp(Dot, pairs(poly, poly, k), c, dot),
			ringOp(NTT, []Field{poly.named("a")}, cHat, func(in [][]byte) [][]byte {
				return EncodeVector(kyber.NTTs(DecodeVector[kyber.Poly](in))...)
			}),
			ringOp(INTT, []Field{hat.named("a")}, c, func(in [][]byte) [][]byte {
				return EncodeVector(kyber.InverseNTT(&DecodeVector[kyber.NTTPoly](in)[0]))
			}),
			ringOp(BaseMul, []Field{hat.named("a"), hat.named("b")}, cHat, func(in [][]byte) [][]byte {
				factors := DecodeVector[kyber.NTTPoly](in)
				return EncodeVector(kyber.Dot(factors[:1], factors[1:]))
			}),
			ringOp(MatVec, slices.Concat(poly.vector("s", k), public.matrix("a", k)), poly.vector("c", k), matVec),
			// In decryption the row is the secret key, so it is not public here.
			ringOp(RowVec, slices.Concat(poly.vector("s", k), hat.vector("a", k)), c, matVec),
		},
	}
	if params.Round3 {
		s.KeyGenDraws = []int{32, 32}
	}
	parts := moduleLayout(k, []Part{seed("d", true), seed("z", true)},
		packed("s", s.N, s.CoefficientBits(), true), packed("t", s.N, s.CoefficientBits(), false),
		packed("u", s.N, params.Du, false), packed("v", s.N, params.Dv, false))
	return s.withKEM(parts, 32, func(rings Rings, clock *phase.Clock) kem {
		return kyber.KEM{Params: params, Ring: cmp.Or[kyber.Ring](rings.Kyber, kyber.Software{}), Clock: clock}
	})
}
