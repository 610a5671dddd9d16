package golden_test

import (
	"bytes"
	"crypto/mlkem"
	"crypto/mlkem/mlkemtest"
	"errors"
	"slices"
	"strings"
	"testing"

	circl "github.com/cloudflare/circl/kem/schemes"
	"pgregory.net/rapid"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/vectors"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// An exchange is one drawn run of a KEM, with a ciphertext that has one bit flipped.
type exchange struct{ seed, random, pk, sk, ct, ss, altered, rejection []byte }

func drawExchange(t *rapid.T, s *golden.Scheme) (x exchange) {
	keyGen, encaps, decaps := s.KEMOps()
	index := rapid.Int().Draw(t, "index")
	x.seed, x.random = vectors.RandomOperands(s, keyGen, 1, index)[0], vectors.RandomOperands(s, encaps, 2, index)[1]
	keys := must(keyGen.Eval([][]byte{x.seed}))
	sent := must(encaps.Eval([][]byte{keys[0], x.random}))
	x.pk, x.sk, x.ct, x.ss, x.altered = keys[0], keys[1], sent[0], sent[1], slices.Clone(sent[0])
	bit := rapid.IntRange(0, 8*len(x.ct)-1).Draw(t, "bit")
	x.altered[bit/8] ^= 1 << (bit % 8)
	x.rejection = must(decaps.Eval([][]byte{x.sk, x.altered}))[0]
	return x
}

func same(t *rapid.T, got, want [][]byte) {
	t.Helper()
	for i := range want {
		if !bytes.Equal(got[i], want[i]) {
			t.Fatalf("value %d differs", i)
		}
	}
}

func TestBothSidesAgreeUnlessTheCiphertextIsAltered(t *testing.T) {
	for _, s := range golden.Schemes() {
		t.Run(s.Name, rapid.MakeCheck(func(t *rapid.T) {
			x := drawExchange(t, s)
			_, _, decaps := s.KEMOps()
			same(t, must(decaps.Eval([][]byte{x.sk, x.ct})), [][]byte{x.ss})
			if bytes.Equal(x.rejection, x.ss) {
				t.Fatal("an altered ciphertext gave the shared secret")
			}
		}))
	}
}

func TestKyberFamilyMatchesCircl(t *testing.T) {
	for _, s := range golden.Schemes() {
		if s.Family != golden.Kyber {
			continue
		}
		theirs := circl.ByName(s.Name)
		t.Run(s.Name, rapid.MakeCheck(func(t *rapid.T) {
			x := drawExchange(t, s)
			pk, sk := theirs.DeriveKeyPair(x.seed)
			ct, ss, err := theirs.EncapsulateDeterministically(pk, x.random)
			same(t, [][]byte{x.pk, x.sk, x.ct, x.ss, x.rejection}, [][]byte{
				must(pk.MarshalBinary()), must(sk.MarshalBinary()), ct, must(ss, err), must(theirs.Decapsulate(sk, x.altered)),
			})
		}))
	}
}

func TestMLKEMMatchesTheStandardLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := drawExchange(t, must(golden.SchemeByName("ML-KEM-768")))
		key := must(mlkem.NewDecapsulationKey768(x.seed))
		ss, ct, err := mlkemtest.Encapsulate768(key.EncapsulationKey(), x.random)
		same(t, [][]byte{x.pk, x.ct, x.ss, x.rejection},
			[][]byte{key.EncapsulationKey().Bytes(), ct, must(ss, err), must(key.Decapsulate(x.altered))})
	})
	rapid.Check(t, func(t *rapid.T) {
		x := drawExchange(t, must(golden.SchemeByName("mlkem_1024")))
		key := must(mlkem.NewDecapsulationKey1024(x.seed))
		ss, ct, err := mlkemtest.Encapsulate1024(key.EncapsulationKey(), x.random)
		same(t, [][]byte{x.pk, x.ct, x.ss, x.rejection},
			[][]byte{key.EncapsulationKey().Bytes(), ct, must(ss, err), must(key.Decapsulate(x.altered))})
	})
}

func TestOnlyMLKEMRefusesKeys(t *testing.T) {
	for _, s := range golden.Schemes() {
		var refused, want []string
		for _, op := range s.Ops {
			for _, v := range vectors.Corners(s, op) {
				if v.Refused {
					refused = append(refused, v.Label)
				}
			}
		}
		if strings.HasPrefix(s.Name, "ml-kem") {
			want = []string{"pk all ff", "pk starts with q", "pk ends with q", "unreduced pk", "hash in sk altered", "pk in sk altered"}
		}
		if !slices.Equal(refused, want) {
			t.Errorf("%s refuses %q, want %q", s.Name, refused, want)
		}
	}
}

func TestEvalKeepsItsOperandsAndRefusesWrongLengths(t *testing.T) {
	for _, s := range golden.Schemes() {
		for _, op := range s.Ops {
			operands := vectors.Random(s, op, 1, 0).Operands
			if !slices.EqualFunc(operands, vectors.RandomOperands(s, op, 1, 0), bytes.Equal) {
				t.Errorf("%s %s changed its operands", s.Name, op.Name)
			}
			for _, wrong := range [][][]byte{operands[1:], append([][]byte{operands[0][1:]}, operands[1:]...)} {
				if _, err := op.Eval(wrong); !errors.Is(err, golden.ErrRefused) {
					t.Errorf("%s %s: got %v", s.Name, op.Name, err)
				}
			}
		}
	}
}

func TestUnknownNamesListTheChoices(t *testing.T) {
	if _, err := golden.SchemeByName("kyber"); err == nil || !strings.Contains(err.Error(), "kyber768") {
		t.Errorf("got %v", err)
	}
	if _, err := must(golden.SchemeByName("Saber")).Op(golden.NTT); err == nil || !strings.Contains(err.Error(), "mul, dot") {
		t.Errorf("got %v", err)
	}
}
