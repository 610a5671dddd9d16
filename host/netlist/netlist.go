// Package netlist makes synthesised netlists, and RTL that names Xilinx primitives, fit to simulate.
package netlist

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/host/cache"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/flow"
	"github.com/pqbench/pqbench/host/toolchain"
	"github.com/pqbench/pqbench/host/yosys"
)

// Design returns the very netlist whose area flow xc7 counts for d, as a design to simulate.
func Design(ctx context.Context, tools *toolchain.Toolchain, store *cache.Cache, d design.Design) (design.Design, error) {
	runner := yosys.Runner{Tools: tools, Cache: store}
	netlist, err := flow.XC7Netlist(ctx, runner, d)
	if err != nil {
		return design.Design{}, err
	}
	primitives, err := runner.Primitives(ctx, ofNetlist(d.Top, netlist), yosys.XilinxCells)
	if err != nil {
		return design.Design{}, err
	}
	var models []byte
	for inputs := 1; inputs <= 6; inputs++ {
		models = append(models, lutModel(fmt.Sprint("LUT", inputs), "INIT", inputs)...)
	}
	for _, primitive := range primitives {
		if smallCell.MatchString(primitive.Name) {
			models = append(models, primitive.Text...)
		}
	}
	flat, err := flatten(ctx, runner, d.Top, netlist, models)
	if err != nil {
		return design.Design{}, err
	}
	return WithPrimitives(ctx, tools, store, flat)
}

// ICE40 returns the netlist of an iCE40 board's bitstream, as a design to simulate.
func ICE40(ctx context.Context, tools *toolchain.Toolchain, store *cache.Cache, d design.Design, pinout flow.Pinout) (design.Design, error) {
	runner := yosys.Runner{Tools: tools, Cache: store}
	netlist, err := flow.BoardNetlist(ctx, runner, d, pinout)
	if err != nil {
		return design.Design{}, err
	}
	flat, err := flatten(ctx, runner, d.Top, netlist, lutModel("SB_LUT4", "LUT_INIT", 4))
	if err != nil {
		return design.Design{}, err
	}
	models, err := runner.Shipped(ctx, "+/ice40/cells_sim.v")
	flat.Sources = append(flat.Sources, design.File{Name: "ice40_cells.v", Content: models})
	flat.Defines = []string{"NO_ICE40_DEFAULT_ASSIGNMENTS"}
	return flat, err
}

// smallCell matches the cells that come in thousands, too many for Verilator to take as instances.
var smallCell = regexp.MustCompile(`^(FD[RSCP]E|CARRY4|MUXF\d|INV|BUFG)$`)

// lutModel is one shift. Yosys's own models are trees of multiplexers, which compile too slowly.
func lutModel(name, parameter string, inputs int) []byte {
	pins := make([]string, inputs)
	for i := range pins {
		pins[i] = fmt.Sprint("I", inputs-1-i)
	}
	const module = "module %s #(parameter [%d:0] %s = 0) (output O, input %s); assign O = %[3]s >> {%[4]s}; endmodule\n"
	return fmt.Appendf(nil, module, name, 1<<inputs-1, parameter, strings.Join(pins, ", "))
}

func ofNetlist(top string, netlist []byte) design.Design {
	return design.Design{Top: top, Sources: []design.File{{Name: "netlist.v", Content: netlist}}}
}

// flatten puts the models in the place of their instances, and optimises nothing but constants.
func flatten(ctx context.Context, runner yosys.Runner, top string, netlist, models []byte) (design.Design, error) {
	const output = "pqbench_flat.v"
	d := ofNetlist(top, netlist)
	d.Sources = slices.Insert(d.Sources, 0, design.File{Name: "models.v", Content: models})
	dir, err := runner.Process(ctx, d, "",
		"proc", "flatten", "opt_expr",
		"opt_clean -purge", "wreduce t:$shr", // or each LUT leaves up to 63 unused wires
		"splitnets", // to Verilator, a path from one bit of a vector to another is a loop
		"opt_clean -purge",
		"setundef -zero -params t:RAMB*",
		"hierarchy -top "+top,
		"write_verilog -noattr "+output)
	if err != nil {
		return design.Design{}, err
	}
	flat, err := os.ReadFile(filepath.Join(dir, output))
	return ofNetlist(top, flat), err
}
