package golden_test

import (
	"crypto/mlkem"
	"slices"
	"testing"
	"time"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/vectors"
)

// BenchmarkKEM times each operation from bytes to bytes, in turns with crypto/mlkem's ML-KEM-768
// encapsulation. The metric x-mlkem is the ratio of their medians. In x-mlkem-parsed, crypto/mlkem
// has parsed the key and expanded its matrix beforehand, which ours still has to do.
func BenchmarkKEM(b *testing.B) {
	private, err := mlkem.GenerateKey768()
	if err != nil {
		b.Fatal(err)
	}
	parsed := private.EncapsulationKey()
	pk := parsed.Bytes()
	for _, s := range golden.Schemes() {
		keyGen, encaps, decaps := s.KEMOps()
		for _, op := range []*golden.Op{keyGen, encaps, decaps} {
			b.Run(s.Name+"/"+op.Name, func(b *testing.B) {
				operands := vectors.RandomOperands(s, op, 1, 0)
				turns := []func(){
					func() { _, _ = op.Eval(operands) },
					func() { key, _ := mlkem.NewEncapsulationKey768(pk); key.Encapsulate() },
					func() { parsed.Encapsulate() },
				}
				times := make([][]time.Duration, len(turns))
				for b.Loop() {
					for i, turn := range turns {
						start := time.Now()
						turn()
						times[i] = append(times[i], time.Since(start))
					}
				}
				median := func(i int) float64 { slices.Sort(times[i]); return float64(times[i][b.N/2]) }
				b.ReportMetric(median(0), "ns/op")
				b.ReportMetric(median(0)/median(1), "x-mlkem")
				b.ReportMetric(median(0)/median(2), "x-mlkem-parsed")
			})
		}
	}
}

// BenchmarkVector times a random vector with its answer, which verification pays for each request.
func BenchmarkVector(b *testing.B) {
	for _, name := range []string{"ml-kem-768", "saber", "ntruhrss701"} {
		s, _ := golden.SchemeByName(name)
		for _, op := range s.Ops {
			b.Run(name+"/"+op.Name, func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					vectors.Random(s, op, 1, i)
				}
			})
		}
	}
}
