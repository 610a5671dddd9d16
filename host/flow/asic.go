package flow

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"github.com/pqbench/pqbench/host/cache"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/yosys"
)

// DefaultActivity is the number of transitions per net and cycle that flow asic assumes.
const DefaultActivity = 0.1

const (
	libertyFile = "pqbench_cells.lib"
	staLog      = "sta.log"
)

//go:embed asic.tcl
var staProcedure string

// asic maps a design to standard cells, and times it without wires.
type asic struct {
	yosys    yosys.Runner
	library  library
	activity float64
}

func newASIC(options Options, runner yosys.Runner) (Flow, error) {
	lib, err := readLibrary(cmp.Or(options.Liberty, DefaultLiberty))
	if err != nil {
		return nil, err
	}
	if options.Device != "" && options.Device != lib.name {
		return nil, fmt.Errorf("the device of flow asic is its library, here %s: choose another with --liberty", lib.name)
	}
	return asic{runner, lib, cmp.Or(options.Activity, DefaultActivity)}, nil
}

func (f asic) Target() record.Synthesis {
	return record.Synthesis{Flow: "asic", Device: f.library.name}
}

func (f asic) Run(ctx context.Context, d design.Design) (record.Synthesis, error) {
	return measured(ctx, f, f.yosys.Tools, []string{"yosys", "sta"}, func(result *record.Synthesis) error {
		result.FlowNote = fmt.Sprintf("before layout, with no wires and no clock tree; memories are flip-flops and gates; "+
			"power assumes %v transitions per net and cycle", f.activity)
		dir, err := f.synthesize(ctx, d)
		if err != nil {
			return err
		}
		cells, err := yosys.ReadCells(dir)
		if err != nil {
			return err
		}
		area, err := f.library.area(cells)
		if err != nil {
			return err
		}
		result.AreaUM2, result.GateEq = roundToTenth(area), new(int(math.Round(area/f.library.nand2Area)))
		if result.NoClock, err = whyUntimed(dir); err != nil || result.NoClock != "" {
			return err
		}
		if d.Part != "" {
			result.NoClock = areaOnly
			return nil
		}
		return f.time(ctx, dir, d.Top, result)
	})
}

func (f asic) synthesize(ctx context.Context, d design.Design) (string, error) {
	// Without a driver and a load ABC adds no buffers, and one wide net then takes microseconds.
	const constraints = "pqbench_abc.constr"
	d.Data = append(slices.Clip(d.Data),
		design.File{Name: libertyFile, Content: f.library.text},
		design.File{Name: constraints, Content: fmt.Appendf(nil, "set_driving_cell %s\nset_load 0.02\n", f.library.buffer)})
	commands := slices.Concat(
		prepare,
		[]string{
			"synth -flatten -noabc -top " + d.Top,
			"delete t:$scopeinfo",
			"splitnets -ports -format _", // which also drops "signed", a word that OpenSTA refuses
			"opt_clean -purge",
		},
		clockChecks("t:$_DLATCH* t:$_SR_*", "t:$_*DFF*_N*", "t:$_*DFF* %ci1:+[C] w:* %i %ci1 c:* %i", ""),
		[]string{
			"dfflibmap -liberty " + libertyFile,
			"abc -liberty " + libertyFile + " -constr " + constraints,
			"setundef -zero",
			"splitnets",
			"opt_clean -purge",
			yosys.CountCells + " -liberty " + libertyFile,
			"write_verilog -noattr -noexpr -simple-lhs " + netlistFile,
		})
	return f.yosys.Process(ctx, d, "", commands...)
}

// time has OpenSTA find the shortest period of the netlist in synthesized, and the power at it.
func (f asic) time(ctx context.Context, synthesized, top string, result *record.Synthesis) error {
	// All entries of the cache lie equally deep, and OpenSTA takes no path with a space.
	from := filepath.Join("..", "..", filepath.Base(filepath.Dir(synthesized)), filepath.Base(synthesized))
	script := fmt.Sprintf("%smeasure %s %s %s %v\n", staProcedure,
		filepath.Join(from, netlistFile), filepath.Join(from, libertyFile), tclWord(top), f.activity)
	dir, err := f.yosys.Cache.Dir(ctx, "sta", cache.Key(result.FlowVersion, script), func(dir string) error {
		if err := os.WriteFile(filepath.Join(dir, "measure.tcl"), []byte(script), 0o644); err != nil {
			return err
		}
		log, err := f.yosys.Tools.Run(ctx, dir, "sta", "-no_splash", "-no_init", "-exit", "measure.tcl")
		if err != nil {
			return err
		}
		if err := readSTA(log, new(record.Synthesis)); err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, staLog), log, 0o644)
	})
	if err != nil {
		return err
	}
	result.FlowLog = filepath.Join(dir, staLog)
	log, err := os.ReadFile(result.FlowLog)
	if err != nil {
		return err
	}
	return readSTA(log, result)
}

// The total's columns are internal, switching and leakage power, in watts.
var staFigures = regexp.MustCompile(`(?ms)^Total +(\S+) +(\S+) +(\S+) .*^shortest period (\S+) ns`)

func readSTA(log []byte, result *record.Synthesis) error {
	var figures [4]float64
	match := staFigures.FindSubmatch(log)
	for i := 0; i < len(figures) && match != nil; i++ {
		figures[i], _ = strconv.ParseFloat(string(match[i+1]), 64)
	}
	dynamicMW, staticMW, periodNS := 1000*(figures[0]+figures[1]), 1000*figures[2], figures[3]
	if !(periodNS > 0 && dynamicMW+staticMW >= 0) {
		return fmt.Errorf("OpenSTA found no clock or no power:\n%s", log[max(0, len(log)-1000):])
	}
	result.ClockMHz, result.ClockSource, result.LogicNS = roundToTenth(1000/periodNS), record.ClockEstimate, periodNS
	result.DynamicMW, result.StaticMW = new(significant(dynamicMW)), new(significant(staticMW))
	result.PowerMW = significant(dynamicMW + staticMW)
	result.PJPerCycle = significant((dynamicMW + staticMW) * periodNS)
	return nil
}

// significant rounds to four digits.
func significant(x float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 4, 64), 64)
	return rounded
}
