package yosys

import (
	"context"
	"regexp"
	"slices"

	"github.com/pqbench/pqbench/host/design"
)

// XilinxCells is the library of Xilinx primitives for which Yosys has models.
const XilinxCells = "+/xilinx/cells_sim.v"

// A Module is the Verilog text of one primitive.
type Module struct {
	Name string
	Text []byte
}

var (
	vendorsName   = regexp.MustCompile(`^[A-Z][A-Z0-9_]+$`)
	libraryModule = regexp.MustCompile(`(?ms)^module\s+(\w+).*?^endmodule`)
	specifyBlock  = regexp.MustCompile(`(?s)\bspecify\b.*?\bendspecify\b`)
)

// Primitives returns the modules of a library that d instantiates and does not declare, without
// their timing. It runs Yosys only if some name looks like a primitive's.
func (r Runner) Primitives(ctx context.Context, d design.Design, library string) ([]Module, error) {
	declared, instantiated := d.Modules()
	wanted := slices.DeleteFunc(instantiated, func(name string) bool {
		return !vendorsName.MatchString(name) || slices.Contains(declared, name)
	})
	if len(wanted) == 0 || library == "" {
		return nil, nil
	}
	text, err := r.Shipped(ctx, library)
	if err != nil {
		return nil, err
	}
	var modules []Module
	for _, match := range libraryModule.FindAllSubmatch(text, -1) {
		if name := string(match[1]); slices.Contains(wanted, name) {
			modules = append(modules, Module{name, append(specifyBlock.ReplaceAll(match[0], nil), '\n')})
		}
	}
	return modules, nil
}
