package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pqbench/pqbench/host/checks"
	"github.com/pqbench/pqbench/host/job"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/report"
)

func init() { commands = append(commands, newRunCommand) }

type runCommand struct {
	jobFlags
	app    *app
	target target
	output recordOutput
	ci     ciFiles
}

func newRunCommand(app *app) *cobra.Command {
	c := &runCommand{app: app}
	cmd := &cobra.Command{
		Use:   "run [CORE[:PRESET]...]",
		Short: "Verify, measure and rank cores",
		Long: `Checks every response against the golden model, counts cycles, synthesises, and ranks.
CORE is a built-in core's name, or the path of a folder with a core.toml. With none, it takes
mul on each family's balanced multiplier at NIST category 3, and ends by ranking the whole KEMs.`,
		Example: `  pqbench run
  pqbench run --scheme ntruhrss701 --op mulq
  pqbench run mlkem saber_kem --scheme ml-kem-768,saber
  pqbench run ./my_core saber_mul:fast --scheme saber --op mul`,
		RunE: func(cmd *cobra.Command, cores []string) error { return c.run(cmd.Context(), cores) },
	}
	c.addFlags(cmd)
	c.addChoiceFlags(cmd)
	addFlowFlags(cmd, &c.template.Flow)
	c.target.addFlags(cmd)
	c.output.addFlags(cmd)
	c.ci.addFlags(cmd)
	return cmd
}

func (c *runCommand) run(ctx context.Context, cores []string) error {
	measure := c.onBoard
	if c.target.isSim() {
		measure = c.simulated
	}
	records, err := measure(ctx, cores)
	if len(records) == 0 {
		return err
	}
	if last := records[len(records)-1]; len(cores) == 1 && last.FlowLog != "" {
		fmt.Fprintf(c.app.stderr, "critical path for %s: %s\n", last.Scheme, last.FlowLog)
	}
	// A table is shown at once; JSON waits, to be one document.
	var printErr error
	if c.output.format == formatTable {
		printErr = c.output.print(c.app, records)
	}
	if err == nil && c.isDefault(cores) && !slices.ContainsFunc(records, func(r record.Record) bool { return r.LatencyUS == 0 }) {
		var candidates []record.Record
		candidates, err = endWithCandidates(ctx, c.app, c.jobFlags, &c.output)
		records = append(records, candidates...)
	}
	if c.output.format == formatJSON {
		printErr = c.output.print(c.app, records)
	}
	return errors.Join(err, printErr,
		c.ci.write("pqbench run", checks.OfRecords(records), report.Report{Records: records}.Tables()...),
		explainFailures(c.app, records))
}

// isDefault tells whether the command line chose no build.
func (c *runCommand) isDefault(cores []string) bool {
	return c.target.isSim() && !c.selection.All && len(slices.Concat(cores, c.selection.Schemes, c.selection.Ops, c.params)) == 0
}

func (c *runCommand) simulated(ctx context.Context, cores []string) ([]record.Record, error) {
	jobs, err := c.runnableJobs(c.app, cores)
	if err != nil {
		return nil, err
	}
	runner := c.app.runner(job.Steps(jobs))
	defer runner.Progress.Close()
	return runner.RunAll(ctx, jobs, c.workers, c.output.save)
}

func (c *runCommand) onBoard(ctx context.Context, cores []string) ([]record.Record, error) {
	j, board, err := c.boardJob(ctx, c.app, &c.target, cores)
	if err != nil {
		return nil, err
	}
	defer board.device.Close()
	runner := c.app.runner(len(j.Ops))
	defer runner.Progress.Close()
	return runner.RunOn(ctx, board.device, j, board.synthesis, c.output.save)
}
