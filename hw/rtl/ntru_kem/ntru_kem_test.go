package ntru_test

import (
	"bytes"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/job/jobtest"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/vectors"
)

const keyBits = 30

func randomBytes(field golden.Field, seed int) []byte {
	return rapid.SliceOfN(rapid.Byte(), field.Bytes, field.Bytes).Example(seed)
}

// keyPair gives pk and sk.
func keyPair(s *golden.Scheme) [][]byte {
	keyGen, _, _ := s.KEMOps()
	return vectors.Make("", keyGen, [][]byte{randomBytes(keyGen.Operands[0], 1)}).Want
}

// latency also checks the answer against the golden model.
func latency(t *testing.T, core measure.Subject, v vectors.Vector) (uint64, error) {
	response, err := driver.Call(t.Context(), core.Device, core.Request(v))
	if err != nil {
		return 0, err
	}
	return response.Latency(), core.Judge(v, response)
}

// Random keys never tie, and never let one run of a merge drain far ahead of the other.
func sortKeys(count int) *rapid.Generator[[]uint32] {
	return rapid.Custom(func(r *rapid.T) []uint32 {
		edges := rapid.SampledFrom([]uint32{0, 1<<(keyBits-1) - 1, 1 << (keyBits - 1), 1<<keyBits - 1})
		values := rapid.SliceOfN(rapid.OneOf(edges, rapid.Uint32Max(1<<keyBits-1)), 1, 200).Draw(r, "values")
		keys := rapid.SliceOfN(rapid.SampledFrom(values), count, count).Draw(r, "keys")
		for block := range slices.Chunk(keys, rapid.SampledFrom([]int{1, 16, 100, count}).Draw(r, "block")) {
			slices.Sort(block)
		}
		if rapid.Bool().Draw(r, "falling") {
			slices.Reverse(keys)
		}
		return keys
	})
}

func TestSortsTiesAndRunsInFixedTime(t *testing.T) {
	for name, shape := range map[string]jobtest.Shape{
		"eight lanes": {Scheme: "ntruhps2048677"},
		"four lanes":  {Scheme: "ntruhps2048509", Params: map[string]int{"Lanes": 16, "Rows": 32, "Levels": 2, "SortLanes": 4}},
	} {
		t.Run(name, func(t *testing.T) {
			shape.Core = "ntru_kem"
			core := shape.Open(t)
			_, encaps, _ := core.Scheme.KEMOps()
			pk, field := keyPair(core.Scheme)[0], encaps.Operands[1]
			want := jobtest.Must(latency(t, core, vectors.Make("random keys", encaps, [][]byte{pk, randomBytes(field, 2)})))

			rapid.Check(t, func(r *rapid.T) {
				random := make([]byte, field.Bytes)
				packed := field.Part(random, "m")
				for i, key := range sortKeys(core.Scheme.N-1).Draw(r, "keys") {
					for bit := range keyBits {
						packed[(i*keyBits+bit)/8] |= byte(key>>bit&1) << ((i*keyBits + bit) % 8)
					}
				}
				if got, err := latency(t, core, vectors.Make("drawn keys", encaps, [][]byte{pk, random})); err != nil || got != want {
					r.Fatalf("%d cycles, want %d (%v)", got, want, err)
				}
			})
		})
	}
}

// Unpacking ignores what these changes touch, so the ciphertext stays valid.
func TestIgnoresTheSlackOfASecretKey(t *testing.T) {
	core := jobtest.Shape{Core: "ntru_kem", Scheme: "ntruhps2048677"}.Open(t)
	_, encaps, decaps := core.Scheme.KEMOps()
	keys := keyPair(core.Scheme)
	sent := vectors.Make("", encaps, [][]byte{keys[0], randomBytes(encaps.Operands[1], 2)}).Want

	sk := keys[1]
	for _, name := range []string{"f", "1/f"} {
		packed := decaps.Operands[0].Part(sk, name)
		packed[len(packed)-1] += 3 + 9 + 27 + 81 // the digits beyond the polynomial
		for i, b := range packed {
			if b <= 255-243 {
				packed[i] += 243
			}
		}
	}
	inverse := decaps.Operands[0].Part(sk, "1/h")
	inverse[len(inverse)-1] |= 0xf0

	v := vectors.Make("slack in sk", decaps, [][]byte{sk, sent[0]})
	if !bytes.Equal(v.Want[0], sent[1]) {
		t.Fatal("the golden model rejects the ciphertext")
	}
	if _, err := latency(t, core, v); err != nil {
		t.Error(err)
	}
}

func TestKeepsItsCycleBudgets(t *testing.T) {
	for scheme, budgets := range map[string]map[string]int{
		"ntruhrss701":    {golden.KeyGen: 7500, golden.Encaps: 700, golden.Decaps: 2000},
		"ntruhps2048677": {golden.KeyGen: 8000, golden.Encaps: 1000, golden.Decaps: 2000},
	} {
		core := jobtest.Shape{Core: "ntru_kem", Scheme: scheme}.Open(t)
		for name, budget := range budgets {
			result := jobtest.Must(core.Run(t.Context(), jobtest.Must(core.Scheme.Op(name)), measure.DefaultSeed, 1))
			if got := result.Cycles.LatencyCycles; got > budget {
				t.Errorf("%s %s takes %d cycles, more than %d", scheme, name, got, budget)
			}
		}
	}
}
