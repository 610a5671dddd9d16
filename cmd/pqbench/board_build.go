package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/host/board"
	"github.com/pqbench/pqbench/host/yosys"
)

type boardBuildCommand struct {
	planFlags
	app         *app
	out         string
	sourcesOnly bool
}

func newBoardBuildCommand(app *app) *cobra.Command {
	c := &boardBuildCommand{app: app}
	cmd := &cobra.Command{
		Use:   "build CORE[:PRESET] --scheme S --board B --out DIR",
		Short: "Make the bitstream of a core in the shell",
		Long: `Builds with Yosys and nextpnr for iCE40 and ECP5, and fails if the design does not fit or meet
timing. For Xilinx it runs Vivado if that is on PATH, and otherwise leaves a project for it.`,
		Example: `  pqbench board build saber_mul:compact --scheme saber --board icebreaker --out build/saber
  pqbench board build ./my_core --board ulx3s --clock 75 --out build/mine`,
		Args: oneCore,
		RunE: func(cmd *cobra.Command, args []string) error { return c.run(cmd.Context(), args[0]) },
	}
	c.addFlags(cmd)
	cmd.Flags().StringVar(&c.out, "out", "", "the folder for the bitstream and its sources")
	cmd.Flags().BoolVar(&c.sourcesOnly, "sources-only", false, "write the sources and constraints, for a project of your own, and stop")
	_ = cmd.MarkFlagRequired("board")
	_ = cmd.MarkFlagRequired("out")
	return cmd
}

func (c *boardBuildCommand) run(ctx context.Context, core string) error {
	on, err := board.Open(c.board)
	if err != nil {
		return err
	}
	build, err := c.build(ctx, core, on)
	if err != nil {
		return err
	}
	c.describe(build)
	return build.Remember(c.app.cache)
}

func (c *boardBuildCommand) build(ctx context.Context, core string, on board.Board) (board.Build, error) {
	runner := c.app.runner(2)
	defer runner.Progress.Close()
	plan, err := c.plan(ctx, runner, core, on)
	if err != nil {
		return board.Build{}, err
	}
	defer runner.Progress.Step("building for " + on.Name)()
	if c.sourcesOnly {
		return board.Build{Plan: plan}, plan.WriteProject(c.out)
	}
	return plan.Make(ctx, yosys.Runner{Tools: c.app.tools, Cache: c.app.cache}, c.out)
}

func (c *boardBuildCommand) describe(b board.Build) {
	say := func(label, text string) { fmt.Fprintf(c.app.stdout, "%-10s %s\n", label, text) }
	say("sources", filepath.Join(c.out, board.SourceDir))
	clock := fmt.Sprint(b.Clock.MHz(), " MHz")
	if b.Routed() {
		var area []string
		for _, resource := range b.Synthesis.Resources() {
			area = append(area, fmt.Sprint(resource.Used, " ", resource.Name))
		}
		say("bitstream", filepath.Join(c.out, b.Bitstream()))
		say("area", strings.Join(area, ", ")+", with the shell")
		clock += fmt.Sprintf("; the highest is %v MHz (%s)", b.Synthesis.ClockMHz, b.Synthesis.ClockSource)
	}
	say("clock", clock)
	switch {
	case c.sourcesOnly:
		return
	case !b.Routed():
		fmt.Fprintln(c.app.stderr, "Vivado is not on PATH, so there is no bitstream yet")
		say("next", shellquote.Join("vivado", "-mode", "batch", "-source", filepath.Join(c.out, board.VivadoScript)))
	}
	say("next", shellquote.Join("pqbench", "board", "flash", c.out))
	say("next", runOn(b.Plan))
}

// runOn is the command that measures a loaded board, on its usual port.
func runOn(plan board.Plan) string {
	port := "PORT"
	if plan.Board.Link == driver.LinkXDMA {
		port = "/dev/xdma0"
	}
	return "pqbench run --target " + plan.Target(port)
}
