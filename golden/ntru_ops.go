package golden

import (
	"cmp"

	"github.com/pqbench/pqbench/golden/ntru"
	"github.com/pqbench/pqbench/golden/phase"
)

func ntruScheme(name string, category int, params ntru.Params) *Scheme {
	var (
		ring, n = params.Rq, params.N
		wide    = Field{Bytes: 2 * n, Poly: true, Secret: true}
		ternary = Field{Bytes: 2 * n, Poly: true, Secret: true, Small: 1}
		inS3    = Field{Bytes: 2 * n, Poly: true, Secret: true, Small: 1, Reduced: true}
		inSq    = Field{Bytes: 2 * n, Poly: true, Secret: true, Reduced: true}
		c       = []Field{wide.named("c")}
	)
	mul := func(in [][]byte) [][]byte { return [][]byte{Encode(ring.Mul(Decode(in[0]), Decode(in[1])))} }
	unary := func(f func(ntru.Poly) ntru.Poly) func([][]byte) [][]byte {
		return func(in [][]byte) [][]byte { return [][]byte{Encode(f(Decode(in[0])))} }
	}
	s := &Scheme{
		Name: name, Family: NTRU, Category: category, N: n, Q: ring.Q, Rank: 1, ProductsPerEncaps: 1,
		KATName: name, KeyGenDraws: []int{params.SampleBytes(), 32}, NTRUParams: params,
		Ops: []*Op{
			ringOp(Mul, []Field{ternary.named("a"), wide.named("b")}, c, mul),
			ringOp(MulQ, []Field{wide.named("a"), wide.named("b")}, c, mul),
			ringOp(Inv3, []Field{inS3.named("a")}, []Field{inS3.named("c")}, unary(ring.InverseS3)),
			ringOp(InvQ, []Field{wide.named("a")}, []Field{inSq.named("c")}, unary(ring.InverseSq)),
		},
	}
	secret := func(name string, bytes int) Part { return Part{Name: name, Bytes: bytes, Secret: true} }
	second, z := params.SampleBytes()-(n-1), seed("z", true)
	parts := layout{
		keyGenRandom: []Part{secret("f", n-1), secret("g", second), z},
		encapsRandom: []Part{secret("r", n-1), secret("m", second)},
		sk:           []Part{secret("f", ring.TernaryBytes()), secret("1/f", ring.TernaryBytes()), packed("1/h", n-1, s.CoefficientBits(), true), z},
	}
	return s.withKEM(parts, params.SampleBytes(), func(rings Rings, clock *phase.Clock) kem {
		return ntru.KEM{Params: params, Ring: cmp.Or[ntru.Ring](rings.NTRU, ntru.Software(ring)), Clock: clock}
	})
}
