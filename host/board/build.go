package board

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"

	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/flow"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/toolchain"
	"github.com/pqbench/pqbench/host/vendorreport"
	"github.com/pqbench/pqbench/host/yosys"
)

// The files of a build's folder, beside the bitstream.
const (
	SourceDir    = "src"
	VivadoScript = "build.tcl"
	buildFile    = "build.json"
)

// ShellSuffix marks the flow of an area that includes the shell, which no bare core's competes with.
const ShellSuffix = "+shell"

// A Build is a plan, with its area and highest clock once it has been routed.
type Build struct {
	Plan
	Synthesis record.Synthesis `json:"synthesis,omitzero"`
}

// Routed tells whether the build has figures.
func (b Build) Routed() bool { return b.Synthesis.Flow != "" }

// Bitstream is the name of the bitstream's file, whose ending tells the loader its format.
func (p Plan) Bitstream() string {
	if p.Board.Family == ICE40 {
		return "pqbench.bin"
	}
	return "pqbench.bit"
}

var constraintTemplates = map[string]string{
	ICE40: "boards/ice40/pins.pcf.tmpl", ECP5: "boards/ecp5/pins.lpf.tmpl", XC7: "boards/xc7/pins.xdc.tmpl",
}

// Pinout ties the plan's design to its FPGA.
func (p Plan) Pinout() (flow.Pinout, error) {
	constraints, err := embedded(constraintTemplates[p.Board.Family], view{Plan: p})
	return flow.Pinout{
		Family: p.Board.Family, Device: p.Board.Device, Package: p.Board.Package,
		Constraints: constraints, ClockMHz: p.Clock.MHz(),
	}, err
}

// WriteProject writes into dir all that a build reads, and runs no tool.
func (p Plan) WriteProject(dir string) error {
	top, err := p.Design()
	if err != nil {
		return err
	}
	pinout, err := p.Pinout()
	if err != nil {
		return err
	}
	top = yosys.WithDefinesFile(top)
	// What an earlier plan left must not pass for this one's.
	if old, err := readBuild(filepath.Join(dir, buildFile)); err != nil || old.ID != p.ID {
		if err := os.Remove(filepath.Join(dir, p.Bitstream())); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	top.Data = append([]design.File{pinout.Constraints, fileList(top)}, top.Data...)
	if err := top.Stage(filepath.Join(dir, SourceDir)); err != nil {
		return err
	}
	if p.Board.Family == XC7 {
		script, err := embedded("boards/xc7/"+VivadoScript+templateSuffix, view{Plan: p, Design: top, Bitstream: p.Bitstream()})
		if err == nil {
			err = design.WriteFiles(dir, []design.File{script})
		}
		if err != nil {
			return err
		}
	}
	return Build{Plan: p}.write(filepath.Join(dir, buildFile))
}

// fileList gives the reading order to a project of the user's own.
func fileList(d design.Design) design.File {
	list := design.File{Name: "pqbench_sources.f"}
	for _, name := range d.SourceNames() {
		list.Content = fmt.Appendln(list.Content, name)
	}
	return list
}

// Make builds the bitstream in dir. A Xilinx build without Vivado ends as a project, not Routed.
func (p Plan) Make(ctx context.Context, runner yosys.Runner, dir string) (Build, error) {
	if p.Board.Family == XC7 {
		return p.makeWithVivado(ctx, runner.Tools, dir)
	}
	b := Build{Plan: p}
	top, err := p.Design()
	if err != nil {
		return b, err
	}
	pinout, err := p.Pinout()
	if err != nil {
		return b, err
	}
	var bitstream []byte
	if b.Synthesis, bitstream, err = flow.Bitstream(ctx, runner, top, pinout); err != nil {
		return b, err
	}
	b.Synthesis.Flow += ShellSuffix
	if p.usesLargeRAM() {
		b.Synthesis.FlowNote = "the SPRAM that holds the shell's buffers is not counted"
	}
	switch {
	case b.Synthesis.Overflow != "":
		return b, fmt.Errorf("the core with its shell does not fit %s, since it needs %s: choose a smaller preset or a larger board", p.Board.Name, b.Synthesis.Overflow)
	case b.Synthesis.ClockMHz-0.05 < p.Clock.MHz(): // the figure may be rounded up to its tenth
		return b, fmt.Errorf("the design does not meet timing: it reaches %v MHz, and must run at %v MHz; lower --clock\ncritical path: %s",
			b.Synthesis.ClockMHz, p.Clock.MHz(), b.Synthesis.FlowLog)
	}
	if err := p.WriteProject(dir); err != nil {
		return b, err
	}
	if err := renameio.WriteFile(filepath.Join(dir, p.Bitstream()), bitstream, 0o644, renameio.WithTempDir(dir)); err != nil {
		return b, err
	}
	return b, b.write(filepath.Join(dir, buildFile))
}

func (p Plan) makeWithVivado(ctx context.Context, tools *toolchain.Toolchain, dir string) (Build, error) {
	if err := p.WriteProject(dir); err != nil {
		return Build{}, err
	}
	if _, err := tools.Run(ctx, dir, "vivado", "-mode", "batch", "-source", VivadoScript); err != nil && !errors.Is(err, toolchain.ErrMissing) {
		return Build{}, err
	}
	return Load(dir)
}

// Load reads the build in dir, with the reports of Vivado if that has made the bitstream since.
func Load(dir string) (Build, error) {
	b, err := readBuild(filepath.Join(dir, buildFile))
	if errors.Is(err, fs.ErrNotExist) {
		return b, fmt.Errorf("%s has no %s: name the --out folder of `pqbench board build`", dir, buildFile)
	}
	if _, missing := os.Stat(filepath.Join(dir, b.Bitstream())); err != nil || missing != nil || b.Board.Family != XC7 {
		return b, err
	}
	files := []design.File{{Name: "utilization.rpt"}, {Name: "timing.rpt"}, {Name: "clock.txt"}}
	for i := range files {
		if files[i].Content, err = os.ReadFile(filepath.Join(dir, files[i].Name)); err != nil {
			return b, fmt.Errorf("%w: copy it from where Vivado ran, or run %s again", err, VivadoScript)
		}
	}
	figures, err := vendorreport.Read(files[:2], string(bytes.TrimSpace(files[2].Content)))
	b.Synthesis = figures.Synthesis
	b.Synthesis.Flow += ShellSuffix
	return b, err
}

// Flash loads the build in dir onto its board, into the flash memory too if persist is set.
// The loader takes the further arguments, and prints to log.
func (b Build) Flash(ctx context.Context, tools *toolchain.Toolchain, dir string, persist bool, further []string, log io.Writer) error {
	if _, err := os.Stat(filepath.Join(dir, b.Bitstream())); err != nil {
		return fmt.Errorf("%s has no %s yet: run `pqbench board build`, or for a Xilinx board its %s", dir, b.Bitstream(), VivadoScript)
	}
	var args []string
	if b.Board.Loader != "" {
		args = append(args, "-b", b.Board.Loader)
	}
	if persist {
		args = append(args, "-f")
	}
	bitstream, err := filepath.Abs(filepath.Join(dir, b.Bitstream()))
	if err != nil {
		return err
	}
	cmd, err := tools.Command(ctx, "openFPGALoader", append(append(args, further...), bitstream)...)
	if err != nil {
		return err
	}
	cmd.Stdout, cmd.Stderr = log, log
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("openFPGALoader failed (%w): check that %s is plugged in, and that a udev rule lets you use its USB device", err, b.Board.Name)
	}
	return nil
}
