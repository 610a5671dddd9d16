package vectors

import (
	"fmt"
	"slices"

	"github.com/pqbench/pqbench/golden"
)

// SameCycles returns requests of a KEM's operation that a constant-time core serves in the same
// cycles: corners, and those of count random exchanges. They differ in everything but Kyber's matrix
// seed, whose rejection sampling takes a public time. Its key generation derives that seed from d.
func SameCycles(s *golden.Scheme, op *golden.Op, seed uint64, count int) (all []Vector) {
	base := randomExchange(s, seed, 0)
	for i := range count {
		e, name := randomExchange(s, seed, i), fmt.Sprint("random exchange ", i)
		all = append(all, e.vector(name, op))
		if i > 0 && op.Name != golden.KeyGen {
			all = append(all, base.encapsulated(e.random).vector("the first key with the message of "+name, op))
		}
		if i > 0 && op.Name == golden.Decaps {
			all = append(all, base.decaps("the first key with the ct of "+name, e.ct))
			all = append(all, Make("the first pk with the secrets of "+name, op, [][]byte{withSecrets(op.Operands[0], base.sk, e.sk), base.ct}))
		}
	}
	all = append(all, plainCorners(base, op)...)
	if op.Name == golden.Decaps {
		all = append(all, Rejections(s, 0)...)
	}
	if s.Family != golden.Kyber {
		return all
	}
	if op.Name == golden.Decaps {
		zeros := base
		zeros.sk = make([]byte, len(base.sk))
		all = append(all, zeros.withPK(make([]byte, len(base.pk))).vector("a key of zeros", op))
	}
	for i, v := range all {
		all[i] = underMatrixOf(base, v)
	}
	return slices.DeleteFunc(all, func(v Vector) bool { return v.Refused })
}

// withSecrets gives a key the secret parts of another.
func withSecrets(field golden.Field, key, donor []byte) []byte {
	key = slices.Clone(key)
	for part, data := range field.Split(key) {
		if part.Secret {
			copy(data, field.Part(donor, part.Name))
		}
	}
	return key
}

// underMatrixOf moves a Kyber request to the matrix of an exchange.
func underMatrixOf(base exchange, v Vector) Vector {
	field, name := v.Op.Operands[0], golden.MatrixSeed
	if v.Op.Name == golden.KeyGen {
		name = "d"
	}
	operands := slices.Clone(v.Operands)
	operands[0] = slices.Clone(operands[0])
	own, wanted := field.Part(operands[0], name), field.Part(base.operands(v.Op)[0], name)
	if slices.Equal(own, wanted) {
		return v
	}
	copy(own, wanted)
	if v.Op.Name == golden.Decaps {
		e := base
		e.sk = operands[0]
		operands = e.withPK(base.scheme.PublicKey(e.sk)).operands(v.Op)
	}
	return Make(v.Label, v.Op, operands)
}
