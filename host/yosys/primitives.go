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
	commentOrString = regexp.MustCompile(`//.*|/\*(?s:.*?)\*/|"(\\.|[^"\\\n])*"`)
	// Vendors name their primitives in capitals.
	instance      = regexp.MustCompile(`\b([A-Z][A-Z0-9_]+)(?:\s*#\s*\(|\s+(?:[A-Za-z_][\w$]*|\\\S+)\s*[(\[])`)
	declaration   = regexp.MustCompile(`\b(?:module|interface)\s+(\w+)`)
	libraryModule = regexp.MustCompile(`(?ms)^module\s+(\w+).*?^endmodule`)
	specifyBlock  = regexp.MustCompile(`(?s)\bspecify\b.*?\bendspecify\b`)
)

// Primitives returns the modules of a library that d instantiates and does not declare, without
// their timing. It runs Yosys only if some name looks like a primitive's.
func (r Runner) Primitives(ctx context.Context, d design.Design, library string) ([]Module, error) {
	wanted, declared := map[string]bool{}, map[string]bool{}
	for _, file := range slices.Concat(d.Sources, d.Data) {
		code := commentOrString.ReplaceAll(file.Content, []byte(" "))
		for _, match := range instance.FindAllSubmatch(code, -1) {
			wanted[string(match[1])] = true
		}
		for _, match := range declaration.FindAllSubmatch(code, -1) {
			declared[string(match[1])] = true
		}
	}
	for name := range declared {
		delete(wanted, name)
	}
	if len(wanted) == 0 || library == "" {
		return nil, nil
	}
	text, err := r.Shipped(ctx, library)
	if err != nil {
		return nil, err
	}
	var modules []Module
	for _, match := range libraryModule.FindAllSubmatch(text, -1) {
		if name := string(match[1]); wanted[name] {
			modules = append(modules, Module{name, append(specifyBlock.ReplaceAll(match[0], nil), '\n')})
		}
	}
	return modules, nil
}
