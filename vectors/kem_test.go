package vectors

import (
	"bytes"
	"crypto/sha3"
	"slices"
	"strings"
	"testing"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/golden/kyber"
	"github.com/pqbench/pqbench/golden/ntru"
)

func eachScheme(t *testing.T, test func(*testing.T, *golden.Scheme), families ...golden.Family) {
	for _, s := range golden.Schemes() {
		if len(families) == 0 || slices.Contains(families, s.Family) {
			t.Run(s.Name, func(t *testing.T) { test(t, s) })
		}
	}
}

// rejected tells whether a decapsulation's answer depends on z, as only the rejection secret does.
func rejected(v Vector) bool {
	sk := v.Operands[0]
	return !bytes.Equal(v.Want[0], Make("", v.Op, [][]byte{flipped(sk, 8*len(sk)-1), v.Operands[1]}).Want[0])
}

func TestPartsFillTheirFields(t *testing.T) {
	eachScheme(t, func(t *testing.T, s *golden.Scheme) {
		keyGen, encaps, decaps := s.KEMOps()
		for _, field := range slices.Concat(keyGen.Operands, encaps.Operands, decaps.Operands) {
			total := 0
			for _, data := range field.Split(make([]byte, field.Bytes)) {
				total += len(data)
			}
			if total != field.Bytes {
				t.Errorf("the parts of %s have %d of its %d bytes", field.Name, total, field.Bytes)
			}
		}
		e := randomExchange(s, 0, 0)
		if hash := sha3.Sum256(e.pk); s.Family != golden.NTRU && !bytes.Equal(decaps.Operands[0].Part(e.sk, golden.KeyHash), hash[:]) {
			t.Error("sk's H(pk) is not the hash of pk")
		}
	})
}

func TestCiphertextsAreValidJustWhereTheirLabelsSay(t *testing.T) {
	eachScheme(t, func(t *testing.T, s *golden.Scheme) {
		_, _, decaps := s.KEMOps()
		for _, v := range slices.Concat(Corners(s, decaps), Rejections(s, 20)) {
			valid := strings.HasPrefix(v.Label, "valid") || strings.HasPrefix(v.Label, "the matrix")
			// HRSS has no weight to check, so r = m = 0 passes.
			valid = valid || s.NTRUParams.HRSS && v.Label == "ct all 00"
			if !v.Refused && rejected(v) == valid {
				t.Errorf("%s: rejected is %v", v.Label, valid)
			}
		}
	})
}

func TestRejectionsCanReachEveryCoefficient(t *testing.T) {
	s, _ := golden.SchemeByName("lightsaber")
	if all, want := Rejections(s, 1<<20), (s.Rank+1)*(s.N+1); len(all) != want {
		t.Errorf("%d alterations, want %d", len(all), want)
	}
}

func TestEachNTRURejectionTripsOnlyItsCause(t *testing.T) {
	eachScheme(t, func(t *testing.T, s *golden.Scheme) {
		kem := ntru.KEM{Params: s.NTRUParams, Ring: ntru.Software(s.NTRUParams.Rq)}
		reached := map[string]bool{}
		for _, v := range ntruRejections(randomExchange(s, 0, -1)) {
			cause, _, _ := strings.Cut(v.Label, ":")
			reached[cause] = true
			_, _, faults, _ := kem.Decrypt(v.Operands[0], v.Operands[1])
			got := [3]bool{faults.SpareBits != 0, faults.RangeOfR != 0, faults.WeightOfM != 0}
			if got != [3]bool{cause == "spare bits", cause == "range of r", cause == "weight of m"} {
				t.Errorf("%s trips %+v", v.Label, faults)
			}
		}
		if reached["spare bits"] != (s.N != 821) || !reached["range of r"] || reached["weight of m"] == kem.HRSS {
			t.Errorf("reached %v", reached)
		}
	}, golden.NTRU)
}

func TestUnluckySeedsReachAFourthBlock(t *testing.T) {
	eachScheme(t, func(t *testing.T, s *golden.Scheme) {
		_, encaps, _ := s.KEMOps()
		for i, v := range unluckySeeds(randomExchange(s, 0, -1), encaps) {
			entry := byte(i % 2 * (s.Rank - 1))
			stream := sha3.SumSHAKE128(append(encaps.Operands[0].Part(v.Operands[0], golden.MatrixSeed), entry, entry), 3*blockBytes)
			accepted := 0
			for b := range slices.Chunk(stream, 3) {
				for _, value := range []int{int(b[0]) | int(b[1]&15)<<8, int(b[1]>>4) | int(b[2])<<4} {
					if value < kyber.Q {
						accepted++
					}
				}
			}
			if i < 2 && accepted != kyber.N-i || i == 2 && accepted >= kyber.N {
				t.Errorf("%s: three blocks give %d values", v.Label, accepted)
			}
		}
	}, golden.Kyber)
}

func TestRefusedKeysAreRefused(t *testing.T) {
	eachScheme(t, func(t *testing.T, s *golden.Scheme) {
		_, encaps, decaps := s.KEMOps()
		for _, op := range []*golden.Op{encaps, decaps} {
			keys := RefusedKeys(s, op)
			if (len(keys) > 0) != strings.HasPrefix(s.Name, "ml-kem") || slices.ContainsFunc(keys, func(v Vector) bool { return !v.Refused }) {
				t.Errorf("%s has %d keys, or one that passes", op.Name, len(keys))
			}
		}
	})
}
