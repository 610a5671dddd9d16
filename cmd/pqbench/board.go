package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pqbench/pqbench/driver/uart"
	"github.com/pqbench/pqbench/host/board"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/job"
	"github.com/pqbench/pqbench/host/manifest"
	"github.com/pqbench/pqbench/host/table"
	"github.com/pqbench/pqbench/host/verilate"
)

func init() { commands = append(commands, newBoardCommand) }

func newBoardCommand(app *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "board",
		Short: "Build a bitstream, load it, or serve a simulated board",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newBoardBuildCommand(app), newBoardFlashCommand(app), newBoardServeCommand(app))
	return cmd
}

// planFlags choose what a board holds, alike for a real and a simulated one.
type planFlags struct {
	scheme, board string
	params        []string
	settings      board.Settings
}

func (f *planFlags) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.scheme, "scheme", "", "the scheme to build the core for, if it has several")
	flags.StringVar(&f.board, "board", "", "a board that pqbench list shows, or the path of a board file")
	flags.StringArrayVar(&f.params, "param", nil, "override a top-level parameter, as `NAME=VALUE`")
	flags.Float64Var(&f.settings.ClockMHz, "clock", 0, "run from a PLL at this many `MHz`, or just below (default: the board's own clock)")
	flags.IntVar(&f.settings.Baud, "baud", 0, fmt.Sprintf("the serial line's `rate` (default %d)", uart.DefaultBaud))
}

// core reads the one build that the flags name.
func (f *planFlags) core(spec string) (manifest.Build, error) {
	core, preset, err := manifest.Open(spec)
	if err != nil {
		return manifest.Build{}, err
	}
	scheme := f.scheme
	if schemes := core.Schemes(preset); scheme == "" && len(schemes) == 1 {
		scheme = schemes[0]
	} else if scheme == "" {
		return manifest.Build{}, fmt.Errorf("a board holds a core for one scheme: give --scheme, one of %s", strings.Join(schemes, ", "))
	}
	overrides, err := parseParams(f.params)
	if err != nil {
		return manifest.Build{}, err
	}
	return core.Build(preset, scheme, overrides)
}

// parseParams reads the values of --param.
func parseParams(params []string) (design.Params, error) {
	overrides := design.Params{}
	for _, param := range params {
		name, value, ok := strings.Cut(param, "=")
		if !ok {
			return nil, fmt.Errorf("--param %s lacks a value: write NAME=VALUE", param)
		}
		overrides[name] = design.ParseValue(value)
	}
	return overrides, nil
}

// plan compiles the core by itself first, which checks its ports and tells their width.
func (f *planFlags) plan(ctx context.Context, runner *job.Runner, spec string, on board.Board) (board.Plan, error) {
	core, err := f.core(spec)
	if err != nil {
		return board.Plan{}, err
	}
	plan, err := board.NewPlan(core, narrowestWidth, on, f.settings) // refuses bad settings at once
	if err != nil {
		return plan, err
	}
	defer runner.Progress.Step("checking " + job.Job{Build: core}.Label())()
	for _, d := range []*design.Design{&core.Sim, &core.Synth} {
		if *d, err = runner.Verilog(ctx, *d); err != nil {
			return plan, err
		}
	}
	model, err := runner.Model(ctx, core.Sim, verilate.Options{})
	if err != nil {
		return plan, err
	}
	return board.NewPlan(core, model.Width, on, f.settings)
}

const narrowestWidth = 16

func boardTable() (table.Table, error) {
	boards, err := board.Builtin()
	return table.Of("Boards", boards,
		table.Label("board", func(b board.Board) string { return b.Name }),
		table.Label("name", func(b board.Board) string { return b.Description }),
		table.Label("device", func(b board.Board) string { return b.Family + " " + b.Device }),
		table.Label("link", func(b board.Board) string { return b.Link }),
		table.Label("clock", func(b board.Board) string { return fmt.Sprint(b.ClockMHz, " MHz") }),
	), err
}
