package codesign

import (
	"testing"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/codesign/codesigntest"
)

// BenchmarkHost times the host's share of an encapsulation on a core with every ring operation.
func BenchmarkHost(b *testing.B) {
	for _, name := range []string{"ml-kem-768", "saber", "ntruhrss701"} {
		s, _ := golden.SchemeByName(name)
		_, encaps, _ := s.KEMOps()
		device := &codesigntest.Device{Scheme: s, Ops: []string{golden.Mul, golden.Dot, golden.MatVec, golden.RowVec}}
		trace, err := Record(b.Context(), device.Subject(), device.Ops, encaps, 1, 1)
		if err != nil {
			b.Fatal(err)
		}
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for r := &trace.runs[0]; b.Loop(); {
				_, _ = trace.replay(r, nil)(r.Op, r.Operands)
			}
		})
	}
}
