//go:build long

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
)

const speedPage = checkout + "/docs/speed.md"

var (
	speedTable  = regexp.MustCompile(`(?m)^\| job \| cache \|.*\n(\|.*\n)*`)
	loadAverage = regexp.MustCompile(`(load average at the end was )\d+\.\d+`)
)

// BenchmarkCommands times the real program. A run of all its jobs rewrites the table of docs/speed.md.
func BenchmarkCommands(b *testing.B) {
	bin := b.TempDir()
	if output, err := exec.Command("go", "build", "-o", bin, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	var rows []string
	for _, j := range timedJobs {
		b.Run(strings.NewReplacer("`", "", "./", "").Replace(j.name)+","+j.cache, func(b *testing.B) {
			var c cost
			for b.Loop() {
				d := &desk{t: b, dir: b.TempDir()}
				d.setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
				c = j.timeAt(d)
			}
			b.ReportMetric(float64(c.wall), "ns/op")
			b.ReportMetric(c.tools.Seconds(), "tools-s")
			b.ReportMetric(c.own.Seconds(), "own-s")
			b.ReportMetric(float64(c.peakMB), "MB")
			rows = append(rows, j.row(c))
		})
	}
	table := "| job | cache | wall, s | tools' CPU, s | own CPU, s | own share | wall beyond tools | peak MB |\n" +
		"|---|---|--:|--:|--:|--:|--:|--:|\n" + strings.Join(rows, "")
	fmt.Print("\n", table)
	if len(rows) == len(timedJobs) {
		page, err := os.ReadFile(speedPage)
		noError(b, err)
		load, err := os.ReadFile("/proc/loadavg")
		noError(b, err)
		page = loadAverage.ReplaceAll(page, append([]byte("${1}"), bytes.Fields(load)[1]...))
		noError(b, os.WriteFile(speedPage, speedTable.ReplaceAllLiteral(page, []byte(table)), 0o644))
	}
}

// timeAt brings the cache into the job's state, and times it: the best of five runs, if it is short.
func (j timedJob) timeAt(d *desk) cost {
	_, shared := toolchaintest.Require(d.t, "verilator", "yosys", "nextpnr-ice40")
	j.prepare(d)
	root := d.coldCache()
	if j.cache == cold {
		return j.run(d)
	}
	kinds := []string{"model", "yosys", "xc7-timing"}
	if j.cache == warm {
		kinds = append(kinds, "simulation")
	}
	for _, kind := range kinds {
		noError(d.t, os.MkdirAll(filepath.Join(shared.Root, kind), 0o755))
		noError(d.t, os.Symlink(filepath.Join(shared.Root, kind), filepath.Join(root, kind)))
	}
	again := func() cost {
		if j.cache != warm {
			d.sh(`rm -rf "$PQBENCH_CACHE/simulation" other export results`).expect(d.t, 0)
		}
		return j.run(d)
	}
	builds := func() int {
		entries, _ := filepath.Glob(filepath.Join(root, "[my]*", "*"))
		return len(entries)
	}
	before, best := builds(), again()
	if j.cache == warm || j.cache == built && builds() != before {
		best = again()
	}
	for run := 1; run < 5 && best.wall < 300*time.Millisecond; run++ {
		if c := again(); c.wall < best.wall {
			best = c
		}
	}
	return best
}

func (j timedJob) row(c cost) string {
	tools, share, beyond, peak := "–", "–", "–", "–"
	if c.tools > 0 {
		tools = fmt.Sprintf("%.2f", c.tools.Seconds())
	}
	if c.tools > time.Second/2 {
		share = fmt.Sprintf("%.0f%%", 100*c.own.Seconds()/(c.own+c.tools).Seconds())
	}
	// A build runs two compilers at once, so only a simulation has its tool's time for a bound.
	if c.tools > time.Second/2 && j.cache == built {
		beyond = fmt.Sprintf("%.0f%%", 100*(c.wall-c.tools).Seconds()/c.wall.Seconds())
	}
	if c.peakMB > 0 {
		peak = fmt.Sprint(c.peakMB)
	}
	return fmt.Sprintf("| %s | %s | %.3f | %s | %.3f | %s | %s | %s |\n", j.name, j.cache, c.wall.Seconds(), tools, c.own.Seconds(), share, beyond, peak)
}
