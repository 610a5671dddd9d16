package flow

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/yosys"
)

// A Pinout ties a board's top level to its FPGA.
type Pinout struct {
	Family      string // ice40 or ecp5
	Device      string
	Package     string      // if not the device's default
	Constraints design.File // a .pcf or .lpf
	ClockMHz    float64     // the placer's target; missing it is no error
}

func (p Pinout) chip(runner yosys.Runner) (chip, error) {
	families := []family{ice40, ecp5}
	i := slices.IndexFunc(families, func(f family) bool { return f.name == p.Family })
	if i < 0 {
		return chip{}, fmt.Errorf("nextpnr builds for ice40 and ecp5, not for %q", p.Family)
	}
	c, err := families[i].chip(p.Device, runner)
	c.part.pins = cmp.Or(p.Package, c.part.pins)
	return c, err
}

func (c chip) synthesizeBoard(ctx context.Context, d design.Design) (string, error) {
	return c.synthesize(ctx, d, c.part.bufferFlags, "write_json "+routerInput, "write_verilog -noattr "+netlistFile)
}

// Bitstream places and routes a board's top level, and gives its figures with its slowest clock.
// There is no bitstream if the figures have an Overflow.
func Bitstream(ctx context.Context, runner yosys.Runner, d design.Design, pinout Pinout) (record.Synthesis, []byte, error) {
	c, err := pinout.chip(runner)
	if err != nil {
		return record.Synthesis{}, nil, err
	}
	var bitstream []byte
	result, err := measured(ctx, c, runner.Tools, []string{"yosys", c.router()}, func(result *record.Synthesis) error {
		synthesized, err := c.synthesizeBoard(ctx, d)
		if err != nil {
			return err
		}
		if err := c.count(synthesized, result); err != nil {
			return err
		}
		run, err := c.route(ctx, synthesized, []design.File{pinout.Constraints},
			c.family.constraintsFlag, pinout.Constraints.Name, c.family.configFlag, "config", "--freq", fmt.Sprint(pinout.ClockMHz))
		if err != nil {
			return err
		}
		result.FlowLog, result.Overflow = filepath.Join(run.dir, routerLog), run.overflow
		if len(run.clocksMHz) > 0 {
			result.ClockMHz, result.ClockSource = run.clocksMHz[0], record.ClockRouted
		}
		if run.overflow == "" {
			bitstream, err = c.pack(ctx, filepath.Join(run.dir, "config"))
		}
		return err
	})
	return result, bitstream, err
}

func (c chip) pack(ctx context.Context, config string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "pqbench-pack")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if _, err := c.yosys.Tools.Run(ctx, dir, c.family.packer, config, "bitstream"); err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, "bitstream"))
}

// BoardNetlist returns the Verilog netlist that Bitstream places and routes.
func BoardNetlist(ctx context.Context, runner yosys.Runner, d design.Design, pinout Pinout) ([]byte, error) {
	c, err := pinout.chip(runner)
	if err != nil {
		return nil, err
	}
	dir, err := c.synthesizeBoard(ctx, d)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, netlistFile))
}
