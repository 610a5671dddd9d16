package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/export"
	"github.com/pqbench/pqbench/host/job"
)

func init() { commands = append(commands, newExportCommand) }

type exportCommand struct {
	jobFlags
	app     *app
	out     string
	width   int
	corners bool
}

func newExportCommand(app *app) *cobra.Command {
	c := &exportCommand{app: app}
	cmd := &cobra.Command{
		Use:   "export CORE[:PRESET]...",
		Short: "Write vectors and a self-checking testbench for another simulator",
		Long: `Writes a folder for each build: a copy of the core's files, requests and responses for
$readmemh, a SystemVerilog testbench, and the list of files to compile.`,
		Example: "  pqbench export ./my_core --scheme saber --vectors 20",
		RunE:    func(cmd *cobra.Command, cores []string) error { return c.run(cmd.Context(), cores) },
	}
	c.addFlags(cmd)
	c.addChoiceFlags(cmd)
	cmd.Flags().Lookup("jobs").Hidden = true
	cmd.Flags().StringVar(&c.out, "out", "export", "the folder that the builds' folders go in")
	cmd.Flags().IntVar(&c.width, "width", 0, "bits in a beat (default: Verilator reads it from the design)")
	cmd.Flags().BoolVar(&c.corners, "corners", true, "add the corner cases")
	return cmd
}

func (c *exportCommand) run(ctx context.Context, cores []string) error {
	if len(cores) == 0 && !c.selection.All {
		return errors.New("name a core, as in `pqbench export ./my_core`")
	}
	if !slices.Contains([]int{0, 16, 32, 64, 128, 256, 512}, c.width) {
		return fmt.Errorf("--width is a power of two from 16 to 512, not %d", c.width)
	}
	jobs, err := c.jobs(cores)
	if err != nil {
		return err
	}
	for _, j := range jobs {
		if err := errors.Join(ctx.Err(), c.export(ctx, j)); err != nil {
			return err
		}
	}
	return nil
}

func (c *exportCommand) export(ctx context.Context, j job.Job) (err error) {
	width := c.width
	if width == 0 {
		runner := job.Runner{Tools: c.app.tools, Cache: c.app.cache}
		if width, err = runner.Width(ctx, j.Build.Sim); err != nil {
			return fmt.Errorf("%w\nif only your simulator can read this core, name the bits of a beat with --width", err)
		}
	}
	name := slices.DeleteFunc([]string{j.Build.Core, j.Build.Preset, j.Build.Scheme}, func(s string) bool { return s == "" })
	dir := filepath.Join(c.out, strings.Join(name, "-"))
	requests, err := export.Write(dir, j, width, c.corners)
	if err != nil {
		return err
	}
	fmt.Fprintf(c.app.stdout, "Wrote %d requests to %s; compile the files of %s there, with the top pqbench_tb.\n",
		requests, dir, export.FileList)
	if !slices.ContainsFunc(j.Build.Sim.Sources, design.File.IsVHDL) {
		fmt.Fprintf(c.app.stdout, "  cd %s && iverilog -g2012 -s pqbench_tb -f %s && vvp a.out\n", shellquote.Join(dir), export.FileList)
	}
	return nil
}
