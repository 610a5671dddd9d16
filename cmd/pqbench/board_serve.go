package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/driver/sim"
	"github.com/pqbench/pqbench/driver/uart"
	"github.com/pqbench/pqbench/host/board"
	"github.com/pqbench/pqbench/host/netlist"
	"github.com/pqbench/pqbench/host/simboard"
)

type boardServeCommand struct {
	planFlags
	app  *app
	link string
}

func newBoardServeCommand(app *app) *cobra.Command {
	c := &boardServeCommand{app: app}
	cmd := &cobra.Command{
		Use:   "serve CORE[:PRESET] --scheme S [--link uart|xdma]",
		Short: "Run a simulated board until Ctrl-C",
		Long: `Runs the shell and the core in Verilator, behind a pseudo-terminal or a pair of FIFOs.
The first line of output is the --target that reaches it. With --board it takes that board's link,
clock and buffers, and its records get the area of the same build, once that has been made.`,
		Example: "  pqbench board serve saber_mul:compact --scheme saber --link uart",
		Args:    oneCore,
		RunE:    func(cmd *cobra.Command, args []string) error { return c.run(cmd.Context(), args[0]) },
	}
	c.addFlags(cmd)
	cmd.Flags().StringVar(&c.link, "link", "", "uart or xdma (default: the board's, or else uart)")
	return cmd
}

func (c *boardServeCommand) run(ctx context.Context, core string) error {
	plan, model, err := c.compile(ctx, core)
	if err != nil {
		return err
	}
	if err := (board.Build{Plan: plan}).Remember(c.app.cache); err != nil {
		return err
	}
	socket, err := simboard.Listen(plan.Board.Link, plan.Baud)
	if err != nil {
		return err
	}
	running, err := simboard.PowerOn(model, plan.Clock.Hz, c.app.stderr)
	if err != nil {
		return errors.Join(err, socket.Close())
	}
	fmt.Fprintln(c.app.stdout, plan.Target(socket.Path))
	return simboard.Serve(ctx, running, socket)
}

func (c *boardServeCommand) compile(ctx context.Context, core string) (plan board.Plan, model sim.Model, err error) {
	on, err := c.chooseBoard()
	if err != nil {
		return plan, model, err
	}
	runner := c.app.runner(2)
	defer runner.Progress.Close()
	if plan, err = c.plan(ctx, runner, core, on); err != nil {
		return plan, model, err
	}
	top, err := plan.Simulation()
	if err == nil {
		top, err = netlist.WithPrimitives(ctx, c.app.tools, c.app.cache, top)
	}
	if err != nil {
		return plan, model, err
	}
	defer runner.Progress.Step("compiling the simulated board")()
	model, err = simboard.Compile(ctx, c.app.tools, c.app.cache, top, on.Link)
	return plan, model, err
}

func (c *boardServeCommand) chooseBoard() (board.Board, error) {
	link := strings.ToLower(c.link)
	if link != "" && link != driver.LinkUART && link != driver.LinkXDMA {
		return board.Board{}, fmt.Errorf("unknown link %q; choose from uart, xdma", c.link)
	}
	if c.board == "" {
		return board.Generic(cmp.Or(link, driver.LinkUART), cmp.Or(c.settings.Baud, uart.DefaultBaud)), nil
	}
	on, err := board.Open(c.board)
	if err == nil && link != "" && link != on.Link {
		err = fmt.Errorf("the link of %s is %s: leave out --link or --board", on.Name, on.Link)
	}
	return on, err
}
