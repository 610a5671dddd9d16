package codesign

import (
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/golden/ntru"
	"github.com/pqbench/pqbench/golden/phase"
)

type ntruRing struct {
	*Core
	software ntru.Rq
}

func (r ntruRing) call(op *golden.Op, polys ...ntru.Poly) (ntru.Poly, error) {
	defer r.clock.Enter(phase.Ring)
	operands := make([][]byte, len(polys))
	for i, p := range polys {
		operands[i] = r.encode(p)
	}
	results, err := r.offload(call{op, operands})
	if err != nil {
		return nil, err
	}
	return golden.Decode(results[0]), nil
}

func (r ntruRing) MulTernary(a, b ntru.Poly) (ntru.Poly, error) {
	if op := r.best(golden.Mul, golden.MulQ); op != nil {
		return r.call(op, a, b)
	}
	r.onHost(golden.Mul)
	return r.software.Mul(a, b), nil
}

func (r ntruRing) Mul(a, b ntru.Poly) (ntru.Poly, error) {
	if op := r.offered[golden.MulQ]; op != nil {
		return r.call(op, a, b)
	}
	r.onHost(golden.MulQ)
	return r.software.Mul(a, b), nil
}

func (r ntruRing) InverseS3(f ntru.Poly) (ntru.Poly, error) {
	if op := r.offered[golden.Inv3]; op != nil {
		return r.call(op, f)
	}
	r.onHost(golden.Inv3)
	return r.software.InverseS3(f), nil
}

func (r ntruRing) InverseSq(a ntru.Poly) (ntru.Poly, error) {
	switch {
	case r.offers(golden.InvQ):
		return r.call(r.offered[golden.InvQ], a)
	case r.offers(golden.MulQ):
		r.onHost("the inverse mod 2")
		return r.software.LiftInverse(a, r.software.InverseS2(a), r.Mul)
	}
	r.onHost(golden.InvQ)
	return r.software.InverseSq(a), nil
}
