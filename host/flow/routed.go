package flow

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/pqbench/pqbench/host/cache"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/yosys"
)

//go:embed harness.sv
var harnessSource []byte

const mappedCore = "pqbench_core.il"

// routed places and routes a core on a Lattice FPGA. The core is mapped and counted alone, and
// only then put into a harness, which can therefore neither prune it nor add to its area.
type routed struct {
	chip
	seeds int
}

func (f family) open(options Options, runner yosys.Runner) (Flow, error) {
	c, err := f.chip(options.Device, runner)
	return routed{c, max(1, options.Seeds)}, err
}

func (f routed) Run(ctx context.Context, d design.Design) (record.Synthesis, error) {
	return measured(ctx, f, f.yosys.Tools, []string{"yosys", f.router()}, func(result *record.Synthesis) error {
		writers := append([]string{"select " + d.Top, "write_rtlil -selected " + mappedCore, "select -clear"}, listPorts(d.Top)...)
		synthesized, err := f.synthesize(ctx, d, "", writers...)
		if err != nil {
			return err
		}
		if err := f.count(synthesized, result); err != nil {
			return err
		}
		if d.Part != "" {
			result.NoClock = areaOnly
			return nil
		}
		ports, err := readPorts(synthesized, d.Top)
		if err != nil {
			return err
		}
		harnessed, err := f.harness(ctx, synthesized, d.Top, ports)
		if err != nil {
			return err
		}
		return f.routeSeeds(ctx, harnessed, result)
	})
}

func (f routed) routeSeeds(ctx context.Context, harnessed string, result *record.Synthesis) error {
	var runs []routing
	for seed := 1; seed <= f.seeds; seed++ {
		run, err := f.route(ctx, harnessed, nil, "--seed", strconv.Itoa(seed))
		if err != nil {
			return err
		}
		result.FlowLog = filepath.Join(run.dir, routerLog)
		switch {
		case run.overflow != "":
			result.Overflow, result.NoClock = run.overflow, notRouted
			return nil
		case len(run.clocksMHz) != 1:
			result.NoClock = "nextpnr cannot time the paths to and from a gated or derived clock"
			return nil
		}
		runs = append(runs, run)
	}
	if f.seeds > 1 {
		for _, run := range runs {
			result.SeedsMHz = append(result.SeedsMHz, run.clocksMHz[0])
		}
		result.FlowNote = fmt.Sprintf("the clock is the median of %d placements", f.seeds)
	}
	// Of an even number the lower, so that the clock is one that a placement reached.
	slices.SortStableFunc(runs, func(a, b routing) int { return slices.Compare(a.clocksMHz, b.clocksMHz) })
	median := runs[(len(runs)-1)/2]
	result.ClockMHz, result.ClockSource = median.clocksMHz[0], record.ClockRouted
	result.FlowLog = filepath.Join(median.dir, routerLog)
	return nil
}

// harness maps the harness around an empty socket, and then fills that with the mapped core.
func (f routed) harness(ctx context.Context, synthesized, top string, ports []port) (string, error) {
	socket, inputs, outputs := socketFor(top, ports)
	files := []design.File{{Name: "harness.sv", Content: harnessSource}, {Name: "socket.v", Content: socket}}
	commands := []string{
		"read_verilog -lib socket.v",
		"read_verilog -sv harness.sv",
		fmt.Sprintf("chparam -set Inputs %d -set Outputs %d pqbench_harness", inputs, outputs),
		f.synthCommand("pqbench_harness"),
		"read_rtlil " + mappedCore,
		"setattr -mod -unset top " + top,
		"read_verilog -overwrite socket.v",
		"flatten pqbench_harness",
		"delete t:$scopeinfo",
		"hierarchy -top pqbench_harness",
		"write_json " + routerInput,
	}
	key := cache.Key(filepath.Base(synthesized), files, commands)
	return f.yosys.Cache.Dir(ctx, "harness", key, func(dir string) error {
		core, err := os.ReadFile(filepath.Join(synthesized, mappedCore))
		if err != nil {
			return err
		}
		if err := design.WriteFiles(dir, append(files, design.File{Name: mappedCore, Content: core})); err != nil {
			return err
		}
		_, err = f.yosys.Script(ctx, dir, commands...)
		return err
	})
}

// socketFor gathers a core's ports into one vector each way, and gives their widths.
func socketFor(top string, ports []port) (verilog []byte, inputs, outputs int) {
	connections := ".aclk(clk_i)"
	for _, p := range ports {
		vector, used := "outputs_o", &outputs
		if p.input {
			vector, used = "inputs_i", &inputs
		}
		connections += fmt.Sprintf(",\n    .\\%s (%s[%d+:%d])", p.name, vector, *used, p.width)
		*used += p.width
	}
	inputs, outputs = max(1, inputs), max(1, outputs)
	const module = "module pqbench_socket(input clk_i, input [%d:0] inputs_i, output [%d:0] outputs_o);\n  %s core(%s);\nendmodule\n"
	return fmt.Appendf(nil, module, inputs-1, outputs-1, top, connections), inputs, outputs
}
