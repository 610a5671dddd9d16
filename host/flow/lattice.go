package flow

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/yosys"
)

// A family is a series of Lattice FPGAs that Yosys and nextpnr know.
type family struct {
	name       string
	parts      []part // the default first
	library    string // declares the primitives that a board's top level names
	routerArgs []string

	lutCells        map[string]int // LUT4s in each type of cell
	ffCell, dspCell string         // these three are prefixes
	ramCell         string
	ramKilobits     int
	constraintsFlag string
	configFlag      string // has nextpnr write what the packer reads
	packer          string
}

// A part is one device of a family.
type part struct {
	name        string
	flag        string // nextpnr's name for it
	pins        string // the default package
	synthFlags  string
	bufferFlags string // for a board's shell, whose buffers may take RAM that suits no core
}

var ice40 = family{
	name: "ice40",
	parts: []part{
		{name: "ice40hx8k", flag: "hx8k", pins: "ct256"},
		{name: "ice40hx1k", flag: "hx1k", pins: "tq144"},
		{name: "ice40lp8k", flag: "lp8k", pins: "cm225", synthFlags: "-device lp"},
		{name: "ice40up5k", flag: "up5k", pins: "sg48", synthFlags: "-device u -dsp", bufferFlags: "-spram"},
	},
	library:  "+/ice40/cells_sim.v",
	lutCells: map[string]int{"SB_LUT4": 1},
	ffCell:   "SB_DFF", dspCell: "SB_MAC16", ramCell: "SB_RAM40_4K", ramKilobits: 4,
	constraintsFlag: "--pcf", configFlag: "--asc", packer: "icepack",
}

var ecp5 = family{
	name: "ecp5",
	parts: []part{
		{name: "lfe5u-85f", flag: "85k", pins: "CABGA381"},
		{name: "lfe5u-45f", flag: "45k", pins: "CABGA381"},
		{name: "lfe5u-25f", flag: "25k", pins: "CABGA381"},
	},
	library:    "+/lattice/cells_bb_ecp5.v",
	routerArgs: []string{"--router", "router2"}, // the default router does not finish a Keccak round
	lutCells:   map[string]int{"LUT4": 1, "CCU2C": 2, "TRELLIS_DPR16X4": 6},
	ffCell:     "TRELLIS_FF", dspCell: "MULT18X18D", ramCell: "DP16KD", ramKilobits: 18,
	constraintsFlag: "--lpf", configFlag: "--textcfg", packer: "ecppack",
}

// A chip is a part, with the tools that build for it.
type chip struct {
	family family
	part   part
	yosys  yosys.Runner
}

// chip finds a device by either of its names.
func (f family) chip(device string, runner yosys.Runner) (chip, error) {
	wanted := strings.ToLower(cmp.Or(device, f.parts[0].name))
	var names []string
	for _, p := range f.parts {
		if wanted == p.name || wanted == p.flag {
			return chip{f, p, runner}, nil
		}
		names = append(names, p.name)
	}
	return chip{}, fmt.Errorf("flow %s has no device %q: choose from %s", f.name, device, strings.Join(names, ", "))
}

func (c chip) Target() record.Synthesis {
	return record.Synthesis{Flow: c.family.name, Device: c.part.name}
}

func (c chip) router() string { return "nextpnr-" + c.family.name }

func (c chip) synthCommand(top string) string {
	return fmt.Sprintf("synth_%s -top %s %s", c.family.name, top, c.part.synthFlags)
}

// synthesize maps d to the chip's cells, counts them, and then runs the given writers.
func (c chip) synthesize(ctx context.Context, d design.Design, flags string, writers ...string) (string, error) {
	mapping := []string{c.synthCommand(d.Top) + " " + flags, "delete t:$scopeinfo", yosys.CountCells}
	return c.yosys.Process(ctx, d, c.family.library, slices.Concat(prepare, mapping, writers)...)
}

// count gives the area of the netlist in synthesized, by the weights of slices_eq in quarter slices.
func (c chip) count(synthesized string, result *record.Synthesis) error {
	cells, err := yosys.ReadCells(synthesized)
	if err != nil {
		return err
	}
	f := c.family
	lut, ff := cells.Weighted(f.lutCells), cells.WithPrefix(f.ffCell)
	dsp, ram := cells.WithPrefix(f.dspCell), cells.WithPrefix(f.ramCell)
	result.LUT, result.FF, result.DSP, result.EBR = &lut, &ff, &dsp, &ram
	result.LUT4Eq = new(int(math.Round(float64(lut) + float64(ff)/2 + 400*float64(dsp) + 400*float64(ram*f.ramKilobits)/18)))
	return nil
}
