package vectors_test

import (
	"slices"
	"testing"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/vectors"
)

// schoolbook returns Σ aᵢ·bᵢ for the operands a1, b1, a2, b2 and so on.
func schoolbook(s *golden.Scheme, operands ...[]byte) []byte {
	sums := make([]int64, s.N)
	for pair := range slices.Chunk(operands, 2) {
		b := golden.Decode(pair[1])
		for i, x := range golden.Decode(pair[0]) {
			for j, y := range b {
				switch term := int64(x) * int64(y); {
				case i+j < s.N:
					sums[i+j] += term
				case s.Negacyclic:
					sums[i+j-s.N] -= term
				default:
					sums[i+j-s.N] += term
				}
			}
		}
	}
	product, q := make([]uint16, s.N), int64(s.Q)
	for i, sum := range sums {
		product[i] = uint16((sum%q + q) % q)
	}
	return golden.Encode(product)
}

// forEachVector runs check on the corners, small values and some random vectors of the operations.
func forEachVector(t *testing.T, ops []string, check func(*golden.Scheme, vectors.Vector) bool) {
	t.Helper()
	for _, s := range golden.Schemes() {
		for _, op := range s.Ops {
			if !slices.Contains(ops, op.Name) {
				continue
			}
			all := slices.Concat(vectors.Corners(s, op), vectors.SmallValues(s, op))
			for i := range 8 {
				all = append(all, vectors.Random(s, op, 1, i))
			}
			for _, v := range all {
				if !check(s, v) {
					t.Errorf("%s %s: wrong on %q", s.Name, op.Name, v.Label)
				}
			}
		}
	}
}

func eval(t *testing.T, s *golden.Scheme, name string, operands ...[]byte) []byte {
	t.Helper()
	op, err := s.Op(name)
	if err != nil {
		t.Fatal(err)
	}
	results, err := op.Eval(operands)
	if err != nil {
		t.Fatal(err)
	}
	return results[0]
}

func TestProductsMatchSchoolbook(t *testing.T) {
	forEachVector(t, []string{golden.Mul, golden.MulQ, golden.Dot}, func(s *golden.Scheme, v vectors.Vector) bool {
		return slices.Equal(v.Want[0], schoolbook(s, v.Operands...))
	})
}

func TestMatrixProductsMatchSchoolbook(t *testing.T) {
	forEachVector(t, []string{golden.MatVec, golden.RowVec}, func(s *golden.Scheme, v vectors.Vector) bool {
		var want [][]byte
		for row := range slices.Chunk(v.Operands[s.Rank:], s.Rank) {
			var pairs [][]byte
			for j, entry := range row {
				if s.Family == golden.Kyber {
					entry = eval(t, s, golden.INTT, entry)
				}
				pairs = append(pairs, v.Operands[j], entry)
			}
			want = append(want, schoolbook(s, pairs...))
		}
		return slices.EqualFunc(v.Want, want, slices.Equal)
	})
}

func TestTransformsInvertAndMultiply(t *testing.T) {
	forEachVector(t, []string{golden.NTT}, func(s *golden.Scheme, v vectors.Vector) bool {
		return slices.Equal(eval(t, s, golden.INTT, v.Want[0]), v.Operands[0])
	})
	forEachVector(t, []string{golden.BaseMul}, func(s *golden.Scheme, v vectors.Vector) bool {
		a, b := eval(t, s, golden.INTT, v.Operands[0]), eval(t, s, golden.INTT, v.Operands[1])
		return slices.Equal(v.Want[0], eval(t, s, golden.NTT, schoolbook(s, a, b)))
	})
}

// modPhi reduces a polynomial into S_m, reading its coefficients as signed.
func modPhi(s *golden.Scheme, data []byte, m int) []int {
	coefficients := golden.Decode(data)
	signed := func(c uint16) int { return (int(c)+s.Q/2)%s.Q - s.Q/2 }
	reduced := make([]int, s.N)
	for i, c := range coefficients {
		reduced[i] = ((signed(c)-signed(coefficients[s.N-1]))%m + m) % m
	}
	return reduced
}

func TestInversesInvert(t *testing.T) {
	forEachVector(t, []string{golden.Inv3, golden.InvQ}, func(s *golden.Scheme, v vectors.Vector) bool {
		prime, modulus := 3, 3
		if v.Op.Name == golden.InvQ {
			prime, modulus = 2, s.Q
		}
		if slices.Max(modPhi(s, v.Operands[0], prime)) == 0 {
			return slices.Max(v.Want[0]) == 0
		}
		product := modPhi(s, schoolbook(s, v.Operands[0], v.Want[0]), modulus)
		return product[0] == 1 && slices.Max(product[1:]) == 0
	})
}

func TestFieldsKeepToTheirRanges(t *testing.T) {
	forEachVector(t, golden.OpNames(), func(s *golden.Scheme, v vectors.Vector) bool {
		fields := slices.Concat(v.Op.Operands, v.Op.Results)
		for i, data := range slices.Concat(v.Operands, v.Want) {
			field, coefficients := fields[i], golden.Decode(data)
			outside := func(c uint16) bool {
				return int(c) >= s.Q || field.Small > 0 && int(c) > field.Small && int(c) < s.Q-field.Small
			}
			if len(data) != field.Bytes || field.Poly && slices.ContainsFunc(coefficients, outside) ||
				field.Reduced && coefficients[s.N-1] != 0 {
				return false
			}
		}
		return true
	})
}
