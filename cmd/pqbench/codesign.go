package main

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/codesign"
	"github.com/pqbench/pqbench/host/job"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/host/rank"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/report"
	"github.com/pqbench/pqbench/host/table"
)

func init() { commands = append(commands, newCodesignCommand) }

type codesignCommand struct {
	jobFlags
	app     *app
	target  target
	output  *recordOutput
	options codesign.Options
	ops     []string
}

// newCodesign is the codesign command with every flag at its default but the flow.
func newCodesign(app *app, output *recordOutput) *codesignCommand {
	c := &codesignCommand{app: app, output: output, options: codesign.DefaultOptions(), ops: rank.KEMOps}
	c.target.spec, c.workers = driver.LinkSim, runtime.GOMAXPROCS(0)
	c.template.Seed, c.template.Vectors = measure.DefaultSeed, codesign.DefaultVectors
	return c
}

func newCodesignCommand(app *app) *cobra.Command {
	c := newCodesign(app, &recordOutput{})
	cmd := &cobra.Command{
		Use:   "codesign [CORE[:PRESET]...]",
		Short: "Run whole KEMs with the ring arithmetic on a core, and rank the candidates",
		Long: `Runs key generation, encapsulation and decapsulation through each core, byte-exact, and works
out the time from end to end against the fastest software. With no CORE, each scheme runs on its
family's balanced multiplier, and on each built-in core that offers more ring operations; with no
--scheme either, those of NIST category 3 do.`,
		Example: `  pqbench codesign
  pqbench codesign saber_mul:fast --scheme saber
  pqbench codesign --scheme ntruhrss701 --op keygen --slow-host 20 --bus-speed 400`,
		RunE: func(cmd *cobra.Command, cores []string) error {
			if err := c.takeOps(cores); err != nil {
				return err
			}
			records, err := c.measure(cmd.Context(), cores)
			if len(records) == 0 {
				return err
			}
			return errors.Join(err, c.output.print(app, records), explainFailures(app, records))
		},
	}
	c.addFlags(cmd)
	c.addChoiceFlags(cmd)
	addFlowFlags(cmd, &c.template.Flow)
	c.target.addFlags(cmd)
	c.output.addFlags(cmd)
	flags := cmd.Flags()
	c.template.Vectors = codesign.DefaultVectors
	vectors := flags.Lookup("vectors")
	vectors.DefValue, vectors.Usage = vectors.Value.String(), "send `N` random inputs of each operation through the core"
	flags.Lookup("op").Usage = "only these `OPERATIONS`: " + strings.Join(rank.KEMOps, ", ")
	flags.IntVar(&c.options.Trials, "trials", c.options.Trials, "time the host `N` times for each operation")
	flags.Float64Var(&c.options.SlowHost, "slow-host", c.options.SlowHost, "also model a host slower by this `FACTOR`")
	for name, link := range c.options.Links() {
		flags.Float64Var(&link.MBPerS, name+"-speed", link.MBPerS, "speed of the modelled link, in `MB/s`")
		flags.DurationVar(&link.Delay, name+"-delay", link.Delay, "delay of the modelled link for each round trip")
	}
	return cmd
}

// takeOps moves --op out of the selection, since it names the KEM's operations, not the core's.
func (c *codesignCommand) takeOps(cores []string) error {
	named := c.selection.Ops
	if c.selection.Ops = nil; len(cores) == 0 && !c.selection.All {
		// Cores with more ring operations than the multipliers join in, and whole KEMs do not.
		c.selection.Ops = slices.DeleteFunc(golden.OpNames(), func(op string) bool { return slices.Contains(rank.KEMOps, op) })
	}
	among := func(names []string, name string) bool {
		return slices.ContainsFunc(names, func(other string) bool { return golden.SameName(name, other) })
	}
	for _, name := range named {
		if !among(rank.KEMOps, name) {
			return fmt.Errorf("%q is no operation of a KEM; choose from %s", name, strings.Join(rank.KEMOps, ", "))
		}
	}
	c.ops = slices.DeleteFunc(slices.Clone(rank.KEMOps), func(op string) bool { return len(named) > 0 && !among(named, op) })
	return nil
}

func (c *codesignCommand) measure(ctx context.Context, cores []string) ([]record.Record, error) {
	if err := c.options.Check(); err != nil {
		return nil, err
	}
	if c.template.Vectors > codesign.MaxVectors {
		return nil, fmt.Errorf("--vectors takes up to %d here, since every response is kept: `pqbench verify` runs more", codesign.MaxVectors)
	}
	study := job.Codesign{Ops: c.ops, Options: c.options, Save: c.output.save}
	if !c.target.isSim() {
		j, board, err := c.boardJob(ctx, c.app, &c.target, cores)
		if err != nil {
			return nil, err
		}
		defer board.device.Close()
		study.Runner = c.app.runner(2)
		defer study.Progress.Close()
		return study.RunOn(ctx, board.device, j, board.synthesis)
	}
	jobs, err := c.runnableJobs(c.app, cores)
	if err != nil {
		return nil, err
	}
	study.Runner = c.app.runner(job.CodesignSteps(jobs))
	defer study.Progress.Close()
	return study.RunAll(ctx, jobs, c.workers)
}

// endWithCandidates measures the whole KEMs on the builds that a run has just measured, whose
// models and syntheses are therefore cached. It saves the records, prints the short ranking after
// a table, and returns them.
func endWithCandidates(ctx context.Context, app *app, flags jobFlags, output *recordOutput) ([]record.Record, error) {
	c := newCodesign(app, output)
	c.jobFlags = flags
	c.template.Vectors, c.options.Trials = 1, 40 // a warm run has two seconds in all
	records, err := c.measure(ctx, nil)
	if err != nil || output.format == formatJSON {
		return records, err
	}
	fmt.Fprintln(app.stdout)
	return records, table.Terminal(app.stdout, report.Report{Records: records, View: report.Headline}.Tables()...)
}
