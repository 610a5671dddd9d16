package netlist

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"text/template"

	"github.com/pqbench/pqbench/host/cache"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/toolchain"
	"github.com/pqbench/pqbench/host/yosys"
)

// WithPrimitives adds simulation models of the Xilinx primitives that d names and does not
// declare: those that Yosys ships, and block RAMs of our own, as Yosys's silently read zero.
// A design that names none comes back as it is, without a run of Yosys.
func WithPrimitives(ctx context.Context, tools *toolchain.Toolchain, store *cache.Cache, d design.Design) (design.Design, error) {
	primitives, err := yosys.Runner{Tools: tools, Cache: store}.Primitives(ctx, d, yosys.XilinxCells)
	if err != nil || len(primitives) == 0 {
		return d, err
	}
	// The design's last file may have left implicit nets forbidden, and the models' ports are such.
	models := bytes.NewBufferString("`default_nettype wire\n")
	var blockRAMs []blockRAM
	for _, primitive := range primitives {
		if lanes, isBlockRAM := blockRAMLanes[primitive.Name]; isBlockRAM {
			blockRAMs = append(blockRAMs, blockRAM{primitive.Name, lanes})
		} else {
			models.Write(primitive.Text)
		}
	}
	if blockRAMs != nil {
		err = blockRAMModels.Execute(models, blockRAMs)
	}
	d.Sources = append(slices.Clip(d.Sources), design.File{Name: "pqbench_primitives.sv", Content: models.Bytes()})
	return d, err
}

var (
	//go:embed block_ram.sv.tmpl
	blockRAMTemplate string
	blockRAMModels   = template.Must(template.New("").Funcs(template.FuncMap{"highestFirst": highestFirst}).Parse(blockRAMTemplate))
	blockRAMLanes    = map[string]int{"RAMB18E1": 2, "RAMB36E1": 4}
)

// A blockRAM fills the template of a model.
type blockRAM struct {
	Name  string
	Lanes int // bytes in the word of one port
}

// DataRows numbers the parameters INIT_00 and up.
func (b blockRAM) DataRows() []string { return hexNumbers(32 * b.Lanes) }

// ParityRows numbers the parameters INITP_00 and up.
func (b blockRAM) ParityRows() []string { return hexNumbers(4 * b.Lanes) }

// A ramPort holds the names of one port's pins.
type ramPort struct {
	Name, Low, Clock, Enable, Address, Strobes, Reset, RegisterEnable, RegisterReset string
}

// Ports lists ports A and B.
func (blockRAM) Ports() []ramPort {
	return []ramPort{
		{"A", "a", "CLKARDCLK", "ENARDEN", "ADDRARDADDR", "WEA", "RSTRAMARSTRAM", "REGCEAREGCE", "RSTREGARSTREG"},
		{"B", "b", "CLKBWRCLK", "ENBWREN", "ADDRBWRADDR", "WEBWE", "RSTRAMB", "REGCEB", "RSTREGB"},
	}
}

func hexNumbers(count int) []string {
	numbers := make([]string, count)
	for i := range numbers {
		numbers[i] = fmt.Sprintf("%02X", i)
	}
	return numbers
}

func highestFirst(prefix string, rows []string) string {
	reversed := slices.Clone(rows)
	slices.Reverse(reversed)
	return prefix + strings.Join(reversed, ", "+prefix)
}
