package flow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/pqbench/pqbench/host/cache"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/toolchain"
	"github.com/pqbench/pqbench/host/vendorreport"
	"github.com/pqbench/pqbench/host/yosys"
)

const (
	vivadoPart     = "xc7a200tsbg484-1"
	firstPeriodNS  = 4.0
	mostVivadoRuns = 8
	closeEnough    = 0.02 // of the period

	utilisationReport = "pqbench_utilisation.rpt"
	timingReport      = "pqbench_timing.rpt"
	powerReport       = "pqbench_power.rpt"
)

// vivado implements a design out of context, at one period after another.
type vivado struct {
	tools *toolchain.Toolchain
	cache *cache.Cache
	part  string
}

func newVivado(options Options, runner yosys.Runner) (Flow, error) {
	return vivado{runner.Tools, runner.Cache, cmp.Or(options.Device, vivadoPart)}, nil
}

func (f vivado) Target() record.Synthesis { return record.Synthesis{Flow: "vivado", Device: f.part} }

func (f vivado) Run(ctx context.Context, d design.Design) (record.Synthesis, error) {
	if d.Part != "" {
		return f.Target(), errors.New("flow vivado does not measure a kernel on its own: use flow xc7")
	}
	version, err := f.tools.Run(ctx, "", "vivado", "-version")
	if err != nil {
		return f.Target(), err
	}
	result, err := searchPeriod(func(periodNS float64) (record.Synthesis, error) {
		return f.implement(ctx, string(version), d, periodNS)
	})
	if err != nil {
		return f.Target(), err
	}
	result.Device = f.part
	result.FlowNote = "out of context, and paths to and from ports are not timed; " + result.FlowNote
	return result, nil
}

// searchPeriod gives the run with the highest clock among those that met their constraint.
// Vivado stops once it has met one, so the slack of a single run understates a design.
func searchPeriod(implement func(periodNS float64) (record.Synthesis, error)) (record.Synthesis, error) {
	var best record.Synthesis
	missed, met, period := 0.0, math.Inf(1), firstPeriodNS
	for range mostVivadoRuns {
		run, err := implement(period)
		if err != nil || run.SlackNS == nil {
			return run, err
		}
		reached := period - *run.SlackNS
		if *run.SlackNS < 0 {
			missed = period
		} else if reached < met {
			best, met = run, reached
		}
		switch {
		case best.SlackNS == nil:
			period = reached * (1 + closeEnough)
		case missed == 0:
			period = 0.9 * met
		case met-missed <= closeEnough*met:
			return best, nil
		default:
			period = (met + missed) / 2
		}
		period = math.Round(1000*period) / 1000
	}
	if best.SlackNS == nil {
		return best, fmt.Errorf("no period up to %v ns met timing in %d runs of Vivado", missed, mostVivadoRuns)
	}
	return best, nil
}

func (f vivado) implement(ctx context.Context, version string, d design.Design, periodNS float64) (record.Synthesis, error) {
	files := []design.File{
		{Name: "pqbench.tcl", Content: []byte(vivadoScript(d, f.part))},
		{Name: "pqbench.xdc", Content: fmt.Appendf(nil, "create_clock -name aclk -period %.3f [get_ports aclk]\n", periodNS)},
	}
	dir, err := f.cache.Dir(ctx, "vivado", cache.Key(version, d, files), func(dir string) error {
		if err := errors.Join(d.Stage(dir), design.WriteFiles(dir, files)); err != nil {
			return err
		}
		_, err := f.tools.Run(ctx, dir, "vivado", "-mode", "batch", "-nojournal", "-source", "pqbench.tcl")
		if errors.As(err, new(*toolchain.Failure)) {
			// Placement fails for a design that is too big, as the report after synthesis shows.
			if figures, _ := readVivado(dir); figures.Overflow != "" {
				return nil
			}
		} else if err == nil {
			_, err = readVivado(dir)
		}
		return err
	})
	if err != nil {
		return record.Synthesis{}, err
	}
	return readVivado(dir)
}

func readVivado(dir string) (record.Synthesis, error) {
	var reports []design.File
	var figures vendorreport.Figures
	for _, name := range []string{utilisationReport, timingReport, powerReport} {
		content, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return figures.Synthesis, err
		}
		reports = append(reports, design.File{Name: name, Content: content})
		if figures, err = vendorreport.Read(reports, ""); err != nil {
			return figures.Synthesis, err
		}
		if figures.Overflow != "" {
			figures.NoClock = notRouted
			return figures.Synthesis, nil
		}
	}
	figures.FlowLog = filepath.Join(dir, timingReport)
	return figures.Synthesis, nil
}

func vivadoScript(d design.Design, part string) string {
	var lines []string
	for _, name := range d.SourceNames() {
		lines = append(lines, "read_verilog -sv "+tclWord(name))
	}
	synth := fmt.Sprintf("synth_design -mode out_of_context -top %s -part %s -include_dirs .", tclWord(d.Top), tclWord(part))
	for _, name := range d.Params.Names() {
		synth += " -generic " + tclWord(name+"="+string(d.Params[name]))
	}
	for _, define := range d.Defines {
		synth += " -verilog_define " + tclWord(define)
	}
	return strings.Join(append(lines,
		"read_xdc -mode out_of_context pqbench.xdc",
		synth,
		"opt_design",
		"report_utilization -file "+utilisationReport,
		"place_design",
		"phys_opt_design",
		"route_design",
		"report_utilization -file "+utilisationReport,
		"report_timing_summary -file "+timingReport,
		"report_power -file "+powerReport,
		"",
	), "\n")
}

var tclSpecial = regexp.MustCompile(`[^\w./=+-]`)

// tclWord makes any text one word of Tcl, in which nothing is substituted.
func tclWord(text string) string {
	return strings.ReplaceAll(tclSpecial.ReplaceAllString(text, `\$0`), "\\\n", `\n`)
}
