package board

import (
	"bytes"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/hw"
)

const templateSuffix = ".tmpl"

var shellSources = []string{
	"rtl/shell/shell_pkg.sv", "boards/board_pkg.sv.tmpl",
	"rtl/common/sdp_ram.sv", "rtl/common/stream_fifo.sv", "rtl/common/skid_buffer.sv",
	"rtl/shell/shell_sp_ram.sv", "rtl/shell/shell_crc.sv", "rtl/shell/shell_deframer.sv",
	"rtl/shell/shell_framer.sv", "rtl/shell/shell_receiver.sv", "rtl/shell/shell_requests.sv",
	"rtl/shell/shell_runner.sv", "rtl/shell/shell_sender.sv", "rtl/shell/pqbench_shell.sv",
	"boards/pqbench_system.sv.tmpl", "boards/board_reset.sv",
}

// The shell's copies of common parts get names of their own, since a core may have any parts.
var commonPart = regexp.MustCompile(`\b(sdp_ram|stream_fifo|skid_buffer)\b`)

// sources lists the files around the core, with the top level last. A simulated board has neither
// a PLL nor the XDMA IP.
func (p Plan) sources(simulated bool) []string {
	clock := "boards/direct/board_clock.sv"
	if p.Clock.PLL != nil && !simulated {
		clock = "boards/" + p.Board.Family + "/board_clock.sv"
	}
	if p.Board.Link == driver.LinkUART {
		return slices.Concat(shellSources, []string{"rtl/shell/shell_uart.sv", clock, "boards/pqbench_uart_top.sv"})
	}
	names := slices.Concat(shellSources, []string{"rtl/shell/shell_crossing.sv", "rtl/shell/shell_xdma.sv", "boards/pqbench_xdma.sv"})
	if !simulated {
		names = append(names, clock, "boards/xc7/pqbench_xdma_top.sv")
	}
	return names
}

// Design is the board's whole top level, to be synthesised.
func (p Plan) Design() (design.Design, error) { return p.assemble(p.Core.Synth, false) }

// Simulation is the top level of the simulated board.
func (p Plan) Simulation() (design.Design, error) { return p.assemble(p.Core.Sim, true) }

// view is what the templates see.
type view struct {
	Plan
	Design    design.Design
	Text      string
	Bitstream string
}

// assemble reads the shell first, so that no directive in the core's files can bear on it.
func (p Plan) assemble(core design.Design, simulated bool) (design.Design, error) {
	text, err := p.identity(simulated)
	if err != nil {
		return design.Design{}, err
	}
	whole := design.Design{Defines: core.Defines, Data: core.Data}
	for _, name := range p.sources(simulated) {
		file, err := embedded(name, view{Plan: p, Design: core, Text: text})
		if err != nil {
			return whole, err
		}
		if !strings.HasSuffix(name, templateSuffix) {
			file.Name = commonPart.ReplaceAllString(file.Name, "shell_$1")
			file.Content = commonPart.ReplaceAll(file.Content, []byte("shell_$1"))
		}
		whole.Top, whole.Sources = strings.TrimSuffix(file.Name, ".sv"), append(whole.Sources, file)
	}
	whole.Sources = append(whole.Sources, core.Sources...)
	return whole, nil
}

// embedded reads a file of hw/, and fills it in if it is a template.
func embedded(name string, v view) (design.File, error) {
	file := design.File{Name: strings.TrimSuffix(path.Base(name), templateSuffix)}
	var err error
	if file.Content, err = fs.ReadFile(hw.FS, name); err != nil || !strings.HasSuffix(name, templateSuffix) {
		return file, err
	}
	parsed, err := template.New(name).Parse(string(file.Content))
	if err != nil {
		return file, err
	}
	var filled bytes.Buffer
	err = parsed.Execute(&filled, v)
	file.Content = filled.Bytes()
	return file, err
}
