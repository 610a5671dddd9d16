package verify

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/golden/bitpack"
	"github.com/pqbench/pqbench/golden/ntru"
	"github.com/pqbench/pqbench/host/checks"
	"github.com/pqbench/pqbench/host/job"
)

func verifyModel(t *testing.T, name string, fault func(*call), names ...string) []checks.Check {
	t.Helper()
	device, j := modelJob(t, name, fault)
	return OnBoard(t.Context(), device, j, Options{Checks: names, Dir: t.TempDir()})
}

func TestARightKEMPasses(t *testing.T) {
	for _, name := range golden.SchemeNames() {
		all := verifyModel(t, name, func(*call) {}, Corners, Random, Rejection, Refusal, Mixed, ConstantTime)
		if checks.Count(all, checks.Passed) != 3*5+1 {
			t.Errorf("%s: %+v", name, all)
		}
	}
}

// ignoring is an NTRU core that lacks one of its three checks.
func ignoring(clear func(*ntru.Faults)) func(*call) {
	return func(c *call) {
		if !c.rejects() {
			return
		}
		params := c.scheme.NTRUParams
		_, _, faults, _ := ntru.KEM{Params: params, Ring: ntru.Software(params.Rq)}.Decrypt(c.in[0], c.in[1])
		if clear(&faults); faults == (ntru.Faults{}) {
			c.accept()
		}
	}
}

// overlooking is a core whose comparison misses a bit of the ciphertext, counted from its end.
func overlooking(bit int) func(*call) {
	return func(c *call) {
		if c.rejects() {
			mended := *c
			mended.in = [][]byte{c.in[0], slices.Clone(c.in[1])}
			at := 8*len(c.in[1]) - bit
			mended.in[1][at/8] ^= 1 << (at % 8)
			if mended.out, _ = c.op.Eval(mended.in); !mended.rejects() {
				c.out = mended.out
			}
		}
	}
}

func when(condition func(*call) bool, effect func(*call)) func(*call) {
	return func(c *call) {
		if condition(c) {
			effect(c)
		}
	}
}

func slowerBy(op, part string) func(*call) {
	return when(func(c *call) bool { return c.is(op) }, func(c *call) {
		c.cycles += int(slices.Concat(c.part(0, part), c.part(len(c.in)-1, part))[0])
	})
}

func spoiling(op string, result int, part string) func(*call) {
	return when(func(c *call) bool { return c.is(op) && c.out != nil }, func(c *call) {
		c.op.Results[result].Part(c.out[result], part)[3]++
	})
}

func TestEachKEMCheckCatchesItsFault(t *testing.T) {
	accept := (*call).accept
	leakZ := when(func(c *call) bool { return c.previous != nil && c.previous.is(golden.Decaps) }, func(c *call) {
		copy(c.spare, c.previous.part(0, "z"))
	})
	for _, c := range []struct {
		name, scheme, check, phrase string
		fault                       func(*call)
	}{
		{"the end of v is not compared", "ml-kem-512", "decaps rejection", "coefficient 255 of ct's v", overlooking(4)},
		{"the end of u is not compared", "kyber768", "decaps rejection", "coefficient 255 of ct's u3", overlooking(4*256 + 10)},
		{"the start of c is not compared", "lightsaber", "decaps rejection", "coefficient 0 of ct's c", overlooking(3 * 256)},
		{"a rejection sticks", "saber", "decaps rejection", `"random`, when(func(c *call) bool {
			return c.previous != nil && c.previous.rejects() && !c.rejects()
		}, accept)},
		{"no check of the spare bits", "ntruhrss701", "decaps rejection", "spare bits", ignoring(func(f *ntru.Faults) { f.SpareBits = 0 })},
		{"no check of r", "ntruhps4096821", "decaps rejection", "range of r", ignoring(func(f *ntru.Faults) { f.RangeOfR = 0 })},
		{"no check of m", "ntruhps2048509", "decaps rejection", "weight of m", ignoring(func(f *ntru.Faults) { f.WeightOfM = 0 })},
		{"a comparison of strings", "saber", "decaps corners", "behind a zero byte", when(func(c *call) bool {
			return c.rejects() && c.in[1][0] == 0 && c.in[1][1] != 0
		}, accept)},

		{"a rejection is slower", "ml-kem-768", "decaps constant-time", "depend on a secret", when((*call).rejects, func(c *call) { c.cycles++ })},
		{"s moves the cycles", "ml-kem-512", "decaps constant-time", "depend on a secret", slowerBy(golden.Decaps, "s2")},
		{"m moves the cycles", "ml-kem-512", "encaps constant-time", "depend on a secret", slowerBy(golden.Encaps, "random")},
		{"z moves the cycles", "kyber512", "keygen constant-time", "depend on a secret", slowerBy(golden.KeyGen, "z")},
		{"Saber's seed moves the cycles", "saber", "encaps constant-time", "depend on a secret", slowerBy(golden.Encaps, golden.MatrixSeed)},
		{"the sort moves the cycles", "ntruhps2048509", "keygen constant-time", "depend on a secret", slowerBy(golden.KeyGen, "g")},

		{"a short request passes", "saber", "encaps refusal", "-1 beats", when(func(c *call) bool { return c.extraBeats == -1 }, accept)},
		{"a long request passes", "ntruhps2048509", "keygen refusal", "+1 beats", when(func(c *call) bool { return c.extraBeats > 0 }, accept)},
		{"a refusal sticks", "saber", "decaps refusal", "the status in m_axis_tuser is 1", when(func(c *call) bool {
			return c.previous != nil && c.previous.out == nil
		}, func(c *call) { c.out = nil })},
		{"one lane of pk is not checked", "ml-kem-768", "encaps refusal", "of pk's t1", when(func(c *call) bool {
			if !c.is(golden.Encaps) || c.out != nil {
				return false
			}
			values := make([]uint16, 256)
			bitpack.Unpack(values, c.in[0], 12)
			return slices.IndexFunc(values, func(v uint16) bool { return v >= 3329 })%16 == 5
		}, accept)},
		{"the hash in sk is not checked", "ml-kem-1024", "decaps refusal", "sk's t1 flipped", when(func(c *call) bool { return c.is(golden.Decaps) && c.out == nil }, accept)},

		{"a refusal leaks", "saber", "keygen refusal", "sk's z, of an earlier request", leakZ},
		{"padding leaks", "ntruhrss701", "encaps mixed", "sk's z, of an earlier request", leakZ},

		{"a wrong hash", "ml-kem-768", "keygen random", "the only field that differs is sk's H(pk)", spoiling(golden.KeyGen, 1, golden.KeyHash)},
		{"a wrong v", "ml-kem-768", "encaps random", "byte 3 of ct's v", spoiling(golden.Encaps, 0, "v")},
		{"round 3 for ML-KEM", "ml-kem-512", "keygen random", "first field that differs is pk's t1, then", func(c *call) {
			round3, _ := golden.SchemeByName("kyber512")
			c.out, _ = round3.Engine(golden.Rings{}, nil)(c.op, c.in)
		}},
		{"round 3's secret", "ml-kem-512", "encaps random", "this is the answer of kyber512", func(c *call) {
			round3, _ := golden.SchemeByName("kyber512")
			c.out, _ = round3.Engine(golden.Rings{}, nil)(c.op, c.in)
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, check, _ := strings.Cut(c.check, " ")
			all := verifyModel(t, c.scheme, c.fault, check)
			got := all[slices.IndexFunc(all, func(check checks.Check) bool { return check.Name == c.check })]
			if got.Outcome != checks.Failed || !strings.Contains(got.Message, c.phrase) {
				t.Errorf("%s %s, want a failure with %q:\n%s", got.Name, got.Outcome, c.phrase, got.Message)
			}
		})
	}
}

// simulateModel gives the first verdict, and the time-out that its last trial ran under.
func simulateModel(t *testing.T, m *model, j job.Job, check string) (checks.Check, int) {
	device := &simulatedModel{model: m}
	s := session{job: j, options: Options{Terse: true}, open: func(context.Context, bool) (driver.Device, error) { return device, nil }}
	s.job.Ops = []string{golden.Encaps}
	s.subject, _ = j.Subject(device)
	return s.run(t.Context(), []string{check})[0], device.conditions.TimeoutCycles
}

func TestACounterOfBeatsThatWrapsIsCaught(t *testing.T) {
	m, j := modelJob(t, "saber", when(func(c *call) bool { return c.extraBeats > 0 && c.extraBeats%256 == 0 }, (*call).accept))
	if got, _ := simulateModel(t, m, j, Refusal); got.Outcome != checks.Failed || !strings.Contains(got.Message, "+256 beats") {
		t.Errorf("got %+v", got)
	}
}

func TestTheTimeOutFollowsTheSlowestOperationOfACheck(t *testing.T) {
	m, j := modelJob(t, "saber", when(func(c *call) bool { return c.is(golden.KeyGen) }, func(c *call) { c.cycles = 9_999 }))
	for _, c := range []struct {
		check       string
		given, want int
	}{{Corners, 0, 101 * hungAfterLatencies}, {Mixed, 0, 10_000 * hungAfterLatencies}, {Corners, 777_777, 777_777}} {
		j.TimeoutCycles = c.given
		if got, timeout := simulateModel(t, m, j, c.check); got.Outcome != checks.Passed || timeout != c.want {
			t.Errorf("%+v: a time-out of %d, and %+v", c, timeout, got)
		}
	}
}
