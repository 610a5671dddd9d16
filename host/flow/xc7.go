package flow

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/yosys"
)

const (
	xc7Device   = "xc7a200t"
	netlistFile = "pqbench_netlist.v"
)

// LUTs that serve as RAM or shift registers count; inverters do not.
var (
	xc7LogicLUTs  = map[string]int{"LUT1": 1, "LUT2": 1, "LUT3": 1, "LUT4": 1, "LUT5": 1, "LUT6": 1, "LUT6_2": 1}
	xc7MemoryLUTs = map[string]int{
		"SRL16E": 1, "SRLC16E": 1, "SRLC32E": 1,
		"RAM32X1S": 1, "RAM64X1S": 1, "RAM128X1S": 2, "RAM256X1S": 4,
		"RAM32X1D": 2, "RAM64X1D": 2, "RAM128X1D": 4, "RAM32M": 4, "RAM64M": 4,
	}
	// These are counted otherwise, or take no room of their own.
	xc7OtherCells = regexp.MustCompile(`^(\$.*|[FL]D\w+|DSP48E1|RAMB(18|36)E1|CARRY4|MUXF\d|INV|[IO]?BUFG?|GND|VCC)$`)
)

// xc7 estimates area and clock on an Artix-7 with Yosys alone.
type xc7 struct{ yosys yosys.Runner }

func newXC7(options Options, runner yosys.Runner) (Flow, error) {
	if options.Device != "" && !strings.EqualFold(options.Device, xc7Device) {
		return nil, fmt.Errorf("flow xc7 has one device, %s: for %q, use flow vivado", xc7Device, options.Device)
	}
	return xc7{runner}, nil
}

func (xc7) Target() record.Synthesis { return record.Synthesis{Flow: "xc7", Device: xc7Device} }

func (f xc7) Run(ctx context.Context, d design.Design) (record.Synthesis, error) {
	return measured(ctx, f, f.yosys.Tools, []string{"yosys"}, func(result *record.Synthesis) error {
		dir, err := f.synthesize(ctx, d)
		if err != nil {
			return err
		}
		cells, err := yosys.ReadCells(dir)
		if err != nil {
			return err
		}
		countXC7(cells, result)
		if result.NoClock, err = whyUntimed(dir); err != nil || result.NoClock != "" {
			return err
		}
		return f.time(ctx, dir, d.Top, result)
	})
}

var olderYosys = regexp.MustCompile(`^0\.[2-5]\d\b`)

func (f xc7) synthesize(ctx context.Context, d design.Design) (dir string, err error) {
	version, err := f.yosys.Tools.Version(ctx, "yosys")
	if err != nil {
		return "", err
	}
	synth := "synth_xilinx -family xc7 -flatten -abc9 -noiopad -top " + d.Top
	mapping := []string{synth}
	if olderYosys.MatchString(version) {
		// Yosys 0.23 gives a RAMB36E1 ports of the wrong width, which crash abc9 unless hierarchy trims them.
		mapping = []string{synth + " -run :map_luts", "hierarchy -top " + d.Top, synth + " -run map_luts:"}
	}
	writers := []string{
		yosys.CountCells,
		"delete t:$print t:$check t:$scopeinfo",
		"write_verilog -noattr " + netlistFile,
	}
	return f.yosys.Process(ctx, d, yosys.XilinxCells, slices.Concat(mapping, writers, xc7ClockChecks)...)
}

// XC7Netlist returns the Verilog netlist whose cells flow xc7 counts.
func XC7Netlist(ctx context.Context, runner yosys.Runner, d design.Design) ([]byte, error) {
	dir, err := xc7{runner}.synthesize(ctx, d)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, netlistFile))
}

func countXC7(cells yosys.Cells, result *record.Synthesis) {
	memoryLUTs := cells.Weighted(xc7MemoryLUTs)
	lut := cells.Weighted(xc7LogicLUTs) + memoryLUTs
	ff, dsp := cells.WithPrefix("FD"), cells["DSP48E1"]
	bram36 := float64(cells["RAMB36E1"]) + float64(cells["RAMB18E1"])/2
	result.LUT, result.FF, result.DSP, result.BRAM36 = &lut, &ff, &dsp, &bram36
	result.SlicesEq = new(record.SlicesEq(lut, ff, dsp, bram36))
	known := func(cell string) bool {
		return xc7LogicLUTs[cell]+xc7MemoryLUTs[cell] > 0 || xc7OtherCells.MatchString(cell)
	}
	if unknown := cells.Except(known); unknown != "" {
		result.FlowNote = "the area leaves out " + unknown
	}
	result.Overflow = overflow(
		demand{"LUT", float64(lut), 134_600},
		demand{"LUT as memory", float64(memoryLUTs), 46_200},
		demand{"FF", float64(ff), 269_200},
		demand{"DSP", float64(dsp), 740},
		demand{"BRAM36", bram36, 365},
	)
}
