package job

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/driver/sim"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
	"github.com/pqbench/pqbench/host/verilate"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// BenchmarkSimulation sets a checked batch, with fresh vectors and the golden model, beside
// a bare C++ loop on the same model. Each iteration runs both.
func BenchmarkSimulation(b *testing.B) {
	const requests, distinct = 2000, 64
	tools, store := toolchaintest.Require(b, "verilator")
	runner := &Runner{Tools: tools, Cache: store}
	selection := Selection{Cores: []string{"kyber_ntt", "saber_mul", "ntru_mul", "saber_mul:compact"}, Schemes: defaultSchemes, Ops: defaultOps}
	for _, j := range must(selection.Jobs(Job{Seed: 1})) {
		b.Run(j.Label(), func(b *testing.B) {
			ctx := b.Context()
			model := must(runner.Model(ctx, j.Build.Sim, verilate.Options{}))
			bare := must(verilate.Program(ctx, tools, store, j.Build.Sim, verilate.Options{}, must(os.ReadFile("testdata/bare.cpp")),
				func([]verilate.Port) (int, error) { return model.Width, nil }))
			device := must(sim.Open(ctx, model, j.Conditions()))
			defer device.Close()
			subject := must(j.Subject(device))
			op := must(subject.Scheme.Op(j.Ops[0]))
			var data []byte
			for v := range measure.RandomVectors(subject.Scheme, op, j.Seed, 0, distinct) {
				data = append(data, subject.Request(v).Data...)
			}
			file := filepath.Join(b.TempDir(), "requests")
			must(0, os.WriteFile(file, data, 0o644))

			var checkedTime, bareTime time.Duration
			for b.Loop() {
				start := time.Now()
				must(0, subject.Stream(ctx, driver.BackToBack, measure.RandomVectors(subject.Scheme, op, j.Seed, 0, requests), subject.Judge))
				checkedTime += time.Since(start)
				start = time.Now()
				must(0, exec.CommandContext(ctx, bare.Program, file, fmt.Sprint(len(data)/distinct), fmt.Sprint(requests), fmt.Sprint(op.Code)).Run())
				bareTime += time.Since(start)
			}
			b.ReportMetric(100*bareTime.Seconds()/checkedTime.Seconds(), "%-of-bare")
			b.ReportMetric(float64(b.N*requests)/checkedTime.Seconds(), "vectors/s")
		})
	}
}
