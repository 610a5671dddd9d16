//go:build long && unix

package export

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/driver/sim"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/job"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/host/starter"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
	"github.com/pqbench/pqbench/host/verilate"
	"github.com/pqbench/pqbench/vectors"
)

// BenchmarkBesideCocotb counts checked vectors per CPU second, on the same core and the same
// vectors. pqbench's time includes making the vectors and their answers; cocotb's does not.
// Neither includes the build.
func BenchmarkBesideCocotb(b *testing.B) {
	tools, store := toolchaintest.Require(b, "verilator", "cocotb-config")
	runner := job.Runner{Tools: tools, Cache: store}
	for _, op := range []string{golden.BaseMul, golden.NTT, golden.Mul} {
		b.Run(op, func(b *testing.B) {
			core, dir := filepath.Join(b.TempDir(), "small"), b.TempDir()
			must(starter.Write(core, "ml-kem-768", op))
			j := must(job.Selection{Cores: []string{core}}.Jobs(job.Job{Seed: measure.DefaultSeed, Vectors: 200}))[0]
			model := must(runner.Model(b.Context(), j.Build.Sim, verilate.Options{}))

			start := cpuTime()
			for b.Loop() {
				checkVectors(b, j, model)
			}
			ours := (cpuTime() - start).Seconds() / float64(b.N)

			must(Write(dir, j, model.Width, false))
			check(os.WriteFile(filepath.Join(dir, "peer.py"), must(os.ReadFile("testdata/peer.py")), 0o644))
			args := []string{"peer.py", j.Build.Sim.Top}
			for name, value := range j.Build.Sim.Params {
				args = append(args, "-G"+name+"="+string(value))
			}
			python := strings.TrimSpace(string(must(tools.Run(b.Context(), dir, "cocotb-config", "--python-bin"))))
			printed := must(tools.Run(b.Context(), dir, python, args...))
			seconds := regexp.MustCompile(`cpu_seconds (\S+)`).FindSubmatch(printed)
			if seconds == nil {
				b.Fatalf("the cocotb testbench failed:\n%s", printed)
			}
			theirs := must(strconv.ParseFloat(string(seconds[1]), 64))

			b.ReportMetric(float64(j.Vectors)/ours, "vectors/cpu-s")
			b.ReportMetric(float64(j.Vectors)/theirs, "cocotb-vectors/cpu-s")
			b.ReportMetric(theirs/ours, "x-cocotb")
		})
	}
}

func checkVectors(b *testing.B, j job.Job, model sim.Model) {
	device := must(sim.Open(b.Context(), model, j.Conditions()))
	subject := must(j.Subject(device))
	all := measure.RandomVectors(subject.Scheme, must(subject.Scheme.Op(j.Ops[0])), j.Seed, 0, j.Vectors)
	check(subject.Stream(b.Context(), driver.BackToBack, all, func(v vectors.Vector, response driver.Response) error {
		return subject.Judge(v, response)
	}))
	check(device.Close())
}

// cpuTime counts this process and the children that have ended.
func cpuTime() (total time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		check(syscall.Getrusage(who, &usage))
		total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return total
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
