package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/pqbench/pqbench/host/checks"
	"github.com/pqbench/pqbench/host/table"
	"github.com/pqbench/pqbench/host/verify"
)

func init() { commands = append(commands, newVerifyCommand) }

type verifyCommand struct {
	jobFlags
	app     *app
	target  target
	ci      ciFiles
	checks  []string
	netlist bool
	out     string
}

func newVerifyCommand(app *app) *cobra.Command {
	c := &verifyCommand{app: app}
	cmd := &cobra.Command{
		Use:   "verify CORE[:PRESET]...",
		Short: "Test a core in depth, and say why it is wrong",
		Long: `Runs corner and random vectors, mixed operations, gaps, back-pressure, start states, resets in
mid-request and a constant-time check, and on a KEM altered ciphertexts and malformed requests.
Each failure comes with a small input and a waveform.`,
		Example: `  pqbench verify ./my_core
  pqbench verify saber_mul:fast --scheme saber --netlist`,
		RunE: func(cmd *cobra.Command, cores []string) error { return c.run(cmd.Context(), cores) },
	}
	c.addFlags(cmd)
	c.addChoiceFlags(cmd)
	c.target.addFlags(cmd)
	c.ci.addFlags(cmd)
	cmd.Flags().StringSliceVar(&c.checks, "check", nil, "only these checks: "+strings.Join(verify.Names, ", "))
	cmd.Flags().BoolVar(&c.netlist, "netlist", false, "also run the vectors on the synthesised netlist")
	cmd.Flags().StringVar(&c.out, "out", "results/local", "save failing inputs and waveforms under `DIR`")
	return cmd
}

func (c *verifyCommand) run(ctx context.Context, cores []string) error {
	if err := verify.CheckNames(c.checks); err != nil {
		return err
	}
	options := verify.Options{Dir: filepath.Join(c.out, "failures")}
	for _, name := range verify.Names {
		byDefault := len(c.checks) == 0 && name != verify.Netlist
		if byDefault || slices.Contains(c.checks, name) || c.netlist && name == verify.Netlist {
			options.Checks = append(options.Checks, name)
		}
	}
	check := c.onBoard
	if c.target.isSim() {
		check = c.simulated
	}
	all, err := check(ctx, cores, options)
	if len(all) == 0 {
		return cmp.Or(errors.Join(err, ctx.Err()), errors.New("nothing to check: rejection is for decaps, and refusal for a KEM's operations"))
	}
	summary := verify.Summary(all)
	return errors.Join(ctx.Err(), table.Terminal(c.app.stdout, summary...), c.ci.write("pqbench verify", all, summary...), c.explain(all))
}

func (c *verifyCommand) simulated(ctx context.Context, cores []string, options verify.Options) ([]checks.Check, error) {
	if len(cores) == 0 && !c.selection.All {
		return nil, errors.New("name a core or its folder, as in `pqbench verify ./my_core`, or give --all or a board's --target")
	}
	jobs, err := c.jobs(cores)
	if err != nil {
		return nil, err
	}
	runner := c.app.runner(len(jobs))
	defer runner.Progress.Close()
	options.Spares = max(0, c.workers/len(jobs)-1)
	results := make([][]checks.Check, len(jobs))
	var group errgroup.Group
	group.SetLimit(c.workers)
	for i, j := range jobs {
		group.Go(func() error {
			defer runner.Progress.Step("verifying " + j.Label())()
			if found := verify.Simulated(ctx, runner, j, options); ctx.Err() == nil {
				results[i] = found
			}
			return nil
		})
	}
	err = group.Wait()
	return slices.Concat(results...), err
}

func (c *verifyCommand) onBoard(ctx context.Context, cores []string, options verify.Options) ([]checks.Check, error) {
	j, board, err := c.boardJob(ctx, c.app, &c.target, cores)
	if err != nil {
		return nil, err
	}
	defer board.device.Close()
	meter := c.app.runner(1).Progress
	defer meter.Close()
	defer meter.Step("verifying " + j.Label())()
	return verify.OnBoard(ctx, board.device, j, options), nil
}

// explain prints each failure in full, and gives the error that sets the exit status.
func (c *verifyCommand) explain(all []checks.Check) error {
	told := map[string]bool{}
	for _, check := range all {
		if (check.Outcome == checks.Failed || check.Outcome == checks.Broken) && !told[check.Message] {
			told[check.Message] = true
			fmt.Fprintf(c.app.stdout, "\n%s: %s, %s\n%s\n", strings.ToUpper(string(check.Outcome)), check.Subject, check.Name, check.Message)
		}
	}
	switch {
	case checks.Count(all, checks.Failed) > 0:
		return verdict{errors.New(checks.Tally(all))}
	case checks.Count(all, checks.Broken) > 0:
		return errors.New(checks.Tally(all))
	}
	return nil
}
