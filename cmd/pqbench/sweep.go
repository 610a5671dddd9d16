package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/pqbench/pqbench/host/flow"
	"github.com/pqbench/pqbench/host/job"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/report"
	"github.com/pqbench/pqbench/host/sweep"
	"github.com/pqbench/pqbench/host/table"
)

func init() { commands = append(commands, newSweepCommand, newSweepTaskCommand) }

type sweepCommand struct {
	jobFlags
	app                 *app
	output              recordOutput
	axes, flows, sbatch []string
	timeout             time.Duration
	memoryGiB           float64
	slurm, retryFailed  bool
	given               func(flag string) bool
}

func newSweepCommand(app *app) *cobra.Command {
	c := &sweepCommand{app: app}
	cmd := &cobra.Command{
		Use:   "sweep CORE[:PRESET]",
		Short: "Explore a core's parameters, here or on a Slurm cluster",
		Long: `Crosses parameters, schemes and flows, verifies and measures every point, and marks the Pareto front.
A point that is illegal, too big or too slow is reported, and the rest go on. Run again with the
same --out, a sweep takes up where it stopped.`,
		Example: `  pqbench sweep ./my_core --param Lanes=4,8,16 --param Width=32,64 --scheme saber --op mul
  pqbench sweep ./my_core --param Stages=1..6 --flow xc7,ecp5 --slurm --sbatch=--partition=short`,
		Args: oneCore,
		RunE: func(cmd *cobra.Command, cores []string) error { return c.run(cmd.Context(), cores) },
	}
	flags := cmd.Flags()
	c.given = flags.Changed
	flags.StringArrayVar(&c.axes, "param", nil, "the values of a top-level parameter, as `NAME=A,B,C` or NAME=1..8")
	flags.StringSliceVar(&c.flows, "flow", []string{flow.Default},
		"`FLOWS`, each with an optional :DEVICE: "+strings.Join(flow.Names(), ", ")+", or "+job.NoFlow)
	flags.DurationVar(&c.timeout, "timeout", time.Hour, "give up a point after this long")
	flags.Float64Var(&c.memoryGiB, "memory", 2, "`GIB` of memory to allow for each point")
	flags.BoolVar(&c.retryFailed, "retry-failed", false, "run the points again that failed in an earlier sweep")
	flags.BoolVar(&c.slurm, "slurm", false, "run the points as Slurm job arrays; the nodes must share --out")
	flags.StringArrayVar(&c.sbatch, "sbatch", nil, "pass an `OPTION` to sbatch, as in --sbatch=--time=2:00:00")
	c.addFlags(cmd)
	addFlowSettings(cmd, &c.template.Flow)
	c.output.addFlags(cmd)
	return cmd
}

func (c *sweepCommand) run(ctx context.Context, cores []string) error {
	space, err := c.space(cores)
	if err != nil {
		return err
	}
	jobs, err := space.Jobs(c.template)
	if err != nil {
		return err
	}
	points, err := sweep.Points(ctx, jobs, c.timeout, c.app.tools, c.app.cache)
	if err != nil {
		return err
	}
	executor, err := c.executor()
	if err != nil {
		return err
	}
	records, err := sweep.Sweep{Out: c.output.dir, RetryFailed: c.retryFailed, Executor: executor, Log: c.app.stderr}.Run(ctx, points)
	if len(records) == 0 {
		return err
	}
	return errors.Join(err, c.print(records, space.Axes), explainFailures(c.app, records))
}

func (c *sweepCommand) space(cores []string) (sweep.Space, error) {
	space := sweep.Space{Selection: c.selection}
	space.Selection.Cores = cores
	switch {
	case c.timeout <= 0 || !(c.memoryGiB > 0):
		return space, errors.New("--timeout and --memory take positive values, such as 30m and 4")
	case len(c.sbatch) > 0 && !c.slurm:
		return space, errors.New("--sbatch needs --slurm")
	case len(c.flows) == 0:
		return space, errors.New("--flow is empty: name a flow, or " + job.NoFlow)
	}
	for _, text := range c.axes {
		axis, err := sweep.ParseAxis(text)
		if err != nil {
			return space, err
		}
		space.Axes = append(space.Axes, axis)
	}
	for _, text := range c.flows {
		space.Flows = append(space.Flows, sweep.ParseFlow(text, c.template.Flow))
	}
	return space, c.check()
}

func (c *sweepCommand) executor() (sweep.Executor, error) {
	if !c.slurm {
		workers := sweep.Workers(os.DirFS("/"), c.workers, c.memoryGiB)
		if workers < c.workers {
			fmt.Fprintf(c.app.stderr, "memory allows %d points at once, at %g GiB each (--memory)\n", workers, c.memoryGiB)
		}
		_, err := c.app.tools.Path("verilator")
		return sweep.Local{Run: quietRunner(c.app), Workers: workers}, err
	}
	// Only what the user asked for is passed on, since a cluster has defaults of its own.
	slurm := sweep.Slurm{Args: c.sbatch, Log: c.app.stderr}
	if c.given("memory") {
		slurm.Args = append(slurm.Args, fmt.Sprintf("--mem=%.0fM", math.Ceil(c.memoryGiB*1024)))
	}
	if c.given("jobs") {
		slurm.Throttle = c.workers
	}
	var err error
	slurm.Program, err = os.Executable()
	return slurm, err
}

// quietRunner leaves progress to the sweep, which counts points and not their steps.
func quietRunner(app *app) sweep.RunFunc {
	return (&job.Runner{Tools: app.tools, Cache: app.cache}).Run
}

func (c *sweepCommand) print(records []record.Record, axes []sweep.Axis) error {
	results := report.Report{Records: records}
	if c.output.format == formatJSON {
		return results.SweepJSON(c.app.stdout)
	}
	var params []string
	for _, axis := range axes {
		params = append(params, axis.Name)
	}
	return table.Terminal(c.app.stdout, results.SweepTables(params)...)
}

func newSweepTaskCommand(app *app) *cobra.Command {
	return &cobra.Command{
		Use:    sweep.TaskCommand + " BATCH INDEX",
		Short:  "Measure one point of a sweep, as a Slurm task",
		Hidden: true,
		Args:   cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			index, err := strconv.Atoi(args[1])
			if err == nil {
				// Without this, a node that lacks the tools would journal that as the point's result.
				_, err = app.tools.Path("verilator")
			}
			if err != nil {
				return err
			}
			return sweep.RunTask(cmd.Context(), args[0], index, quietRunner(app))
		},
	}
}
