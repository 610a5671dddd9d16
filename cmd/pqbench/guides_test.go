package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/pqbench/pqbench/host/flow"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
)

var (
	// Only these are typed; make, go, git and the like have other tests or none.
	typeable = regexp.MustCompile(`^(pqbench|sed|mv|cp|cd export)\b`)
	// These would change the machine, need a cable or a cluster, or never end.
	neverTyped = regexp.MustCompile(`pqbench (setup|completion|board flash|board serve)|--slurm|--flow vivado|~|\$HOME| /`)
	// A page's board is a simulated one, whatever port it names.
	boardTarget = regexp.MustCompile(`(uart|xdma):\S+`)
	// These take seconds, since they run nothing, a small core, or what other tests have built.
	quick = regexp.MustCompile(`^(sed|mv|cp|cd)|^pqbench (new|list|report|rank|compare|import|export)|^pqbench \w+ \./my_core`)
	slow  = regexp.MustCompile(`000000|--flow (ice40|ecp5|asic)|--netlist|--target|--measure|--all|my_kem`)
)

// toolsFor names the optional tool that a phrase of a step calls for.
var toolsFor = map[string]string{"iverilog": "iverilog", "icebreaker": "nextpnr-ice40", "ecp5": "nextpnr-ecp5", "asic": "sta"}

const vendorSamples = checkout + "/host/vendorreport/testdata/"

// broughtFiles are what the pages take their reader to have.
var broughtFiles = map[string]string{
	"utilization.rpt": vendorSamples + "vivado-utilisation.rpt",
	"timing.rpt":      vendorSamples + "vivado-timing.rpt",
	"power.rpt":       vendorSamples + "vivado-power.rpt",
	"top.fit.rpt":     vendorSamples + "quartus.fit.summary",
	"top.sta.rpt":     vendorSamples + "quartus.sta.rpt",
	"cells.lib":       flow.DefaultLiberty,

	"results/records.json":           publishedResults + "/records.json",
	"results/local/records.json":     publishedResults + "/records.json",
	"results/simulated/records.json": publishedResults + "/records.json",
	"lab1/records.json":              publishedResults + "/records.json",
	"lab2/records.json":              publishedResults + "/records.json",
}

// follow types a page's steps, or those that pass the test, into a shell in one folder.
func follow(t *testing.T, p page, wanted func(line string) bool) *desk {
	steps := slices.DeleteFunc(p.steps(), func(s step) bool {
		return !typeable.MatchString(s.line) || neverTyped.MatchString(s.line) || !wanted(s.line)
	})
	if len(steps) == 0 {
		return nil
	}
	toolchaintest.Require(t, "verilator", "yosys")
	d := newDesk(t)
	d.setenv("GITHUB_STEP_SUMMARY", "summary.md")
	for name, from := range broughtFiles {
		noError(t, os.MkdirAll(filepath.Dir(d.path(name)), 0o755))
		if content, err := os.ReadFile(from); err == nil {
			putText(t, d.path(name), string(content))
		}
	}
	d.sh("pqbench kat --scheme saber --count 2 --out - >saber.rsp").expect(t, 0)
	if !slices.ContainsFunc(steps, func(s step) bool { return strings.HasPrefix(s.line, "pqbench new my_core") }) {
		d.sh("pqbench new my_core --scheme saber").expect(t, 0)
	}
	board := sync.OnceValue(func() string { return serveBoard(t, compactSaber...) })
	for _, s := range steps {
		for phrase, tool := range toolsFor {
			if strings.Contains(s.line, phrase) {
				requireFitTool(t, tool)
			}
		}
		t.Log(s.line)
		d.sh(boardTarget.ReplaceAllStringFunc(s.line, func(string) string { return board() })).expect(t, s.status, s.prints...)
	}
	return d
}

func requireFitTool(t *testing.T, tool string) {
	tools, _ := toolchaintest.Require(t, tool)
	if version, _ := tools.Version(t.Context(), tool); tool == "iverilog" && strings.HasPrefix(version, "11.") && os.Getenv("CI") == "" {
		t.Skip("Icarus 11 cannot read the adapters")
	}
}

func TestTheQuickStepsOfEveryPageWork(t *testing.T) {
	for _, p := range manual(t) {
		t.Run(p.name, func(t *testing.T) {
			follow(t, p, func(line string) bool { return quick.MatchString(line) && !slow.MatchString(line) })
		})
	}
}

var latexBlock = regexp.MustCompile("(?s)```latex\n(.*?)```")

func TestTheTutorialEndsInAPaper(t *testing.T) {
	tutorial := page{"tutorial", textOf(t, checkout+"/docs/tutorial.md")}
	d := follow(t, tutorial, func(string) bool { return true })
	toolchaintest.Require(t, "pdflatex", "pdftotext")
	putText(t, d.path("paper.tex"), firstGroups(latexBlock, tutorial.text)[0])
	d.sh("pdflatex -halt-on-error paper && pdftotext paper.pdf -").expect(t, 0, "Table 1", "Lanes=16", "latency")
}
