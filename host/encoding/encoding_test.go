package encoding

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/vectors"
)

func kyberNTT(t *testing.T) (*golden.Scheme, *golden.Op) {
	t.Helper()
	s, err := golden.SchemeByName("ml-kem-768")
	if err != nil {
		t.Fatal(err)
	}
	op, err := s.Op(golden.NTT)
	if err != nil {
		t.Fatal(err)
	}
	return s, op
}

// single is a polynomial with one term.
func single(place int, value uint16) [][]byte {
	coefficients := make([]uint16, 256)
	coefficients[place] = value
	return [][]byte{golden.Encode(coefficients)}
}

func TestKnownValues(t *testing.T) {
	s, op := kyberNTT(t)
	for _, c := range []struct {
		form  Form
		value uint16 // at place 3
		place int
		want  uint16
		mark  string
	}{
		{Form{}, 7, 3, 7, ""},
		{Form{Factor: 65536}, 1, 3, 2285, "in: ×2^16"},
		{Form{Divisor: 128}, 1, 3, 3303, "in: ÷128"},
		{Form{Factor: -1}, 1, 3, 3328, "in: ×-1"},
		{Form{Signed: true}, 3328, 3, 0xffff, "in: signed"},
		{Form{Signed: true}, 1664, 3, 1664, "in: signed"},
		{Form{Order: BitReversed}, 7, 192, 7, "in: bit-reversed"},
		{Form{Order: BitReversedPairs}, 7, 129, 7, "in: bit-reversed-pairs"},
	} {
		e, v := Encoding{Input: c.form}, vectors.Make("", op, single(3, c.value))
		if got := e.Apply(s, v).Operands; !reflect.DeepEqual(got, single(c.place, c.want)) || e.String() != c.mark {
			t.Errorf("%+v, marked %q, gave %v", c.form, e, golden.Decode(got[0]))
		}
		if !reflect.DeepEqual(v.Operands, single(3, c.value)) {
			t.Errorf("%+v changed the vector that it was given", c.form)
		}
	}
}

func TestOnlyTheDeclaredRangeIsReduced(t *testing.T) {
	s, op := kyberNTT(t)
	for _, c := range []struct {
		form      Form
		raw, want uint16
	}{
		{Form{Factor: 2}, 3329, 3329},
		{Form{Factor: 2}, 0xffff, 0xffff},
		{Form{Signed: true}, 0x10000 - 3328, 1},
		{Form{Signed: true}, 0x10000 - 3329, 0x10000 - 3329},
		{Form{Unreduced: true}, 0xffff, 0xffff % 3329},
		{Form{Unreduced: true, Signed: true}, 0x10000 - 3330, 3328},
	} {
		if got := golden.Decode(Encoding{Output: c.form}.Decode(s, op, single(0, c.raw))[0])[0]; got != c.want {
			t.Errorf("%+v took %d for %d, want %d", c.form, c.raw, got, c.want)
		}
	}
}

func TestDecodeUndoesResults(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := rapid.SampledFrom(golden.Schemes()).Draw(t, "scheme")
		e := Encoding{Output: Form{
			Factor: rapid.Int().Draw(t, "factor"), Divisor: rapid.Int().Draw(t, "divisor"),
			Signed: rapid.Bool().Draw(t, "signed"),
			Order:  rapid.SampledFrom([]Order{Natural, BitReversed, BitReversedPairs}).Draw(t, "order"),
		}}
		op := s.Ops[0]
		if e.Check(s, op) != nil {
			return
		}
		want := vectors.Random(s, op, 1, rapid.IntRange(0, 99).Draw(t, "index")).Want
		if got := e.Decode(s, op, e.Results(s, op, want)); !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("got %v back from %v", got, want)
		}
	})
}

func TestTOML(t *testing.T) {
	e := Encoding{Input: Form{Signed: true}, Output: Form{Divisor: 65536, Order: BitReversed}}
	want := "[encoding.ntt]\ninput = { signed = true }\noutput = { divisor = 65536, order = \"bit-reversed\" }\n"
	if got := e.TOML("ntt"); got != want {
		t.Errorf("got\n%s", got)
	}
}
