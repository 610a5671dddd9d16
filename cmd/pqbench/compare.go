package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/pqbench/pqbench/host/checks"
	"github.com/pqbench/pqbench/host/compare"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/report"
	"github.com/pqbench/pqbench/host/stale"
	"github.com/pqbench/pqbench/host/table"
)

func init() { commands = append(commands, newCompareCommand) }

type compareCommand struct {
	*app
	options compare.Options
	filter  report.Filter
	ci      ciFiles
}

func newCompareCommand(app *app) *cobra.Command {
	c := &compareCommand{app: app}
	cmd := &cobra.Command{
		Use:   "compare OLD NEW",
		Short: "Gate on regressions between two folders of records",
		Long: `Compare prints what changed from the records in OLD to those in NEW.

It exits with 1 on a wrong or hung core, a lost row, more cycles, or an area or clock that is worse
by more than its tolerance. It exits with 2 on figures from unlike flows, devices or tool versions,
unless only cycles are asked for.`,
		Example: `  pqbench compare baseline results/local
  pqbench compare baseline results/local --cycles-only --junit compare.xml`,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return errors.New("name two folders of records, the old and then the new: see `pqbench compare --help`")
			}
			return c.run(args[0], args[1])
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&c.options.CyclesOnly, "cycles-only", false, "compare cycles alone, whatever the flow")
	flags.Float64Var(&c.options.AreaTolerance, "area-tolerance", 2, "let the area rise by this many `PERCENT`")
	flags.Float64Var(&c.options.ClockTolerance, "clock-tolerance", 2, "let the clock fall by this many `PERCENT`")
	addBuildFilterFlags(cmd, &c.filter)
	addRecordFilterFlags(cmd, &c.filter)
	c.ci.addFlags(cmd)
	return cmd
}

func (c *compareCommand) run(oldPath, newPath string) error {
	// Written so, the test also refuses NaN, which would let every regression through.
	if !(c.options.AreaTolerance >= 0 && c.options.ClockTolerance >= 0) {
		return errors.New("a tolerance is a percentage from 0 up, such as 2.5")
	}
	before, oldDamaged, oldErr := record.Load(oldPath)
	after, newDamaged, newErr := record.Load(newPath)
	if err := errors.Join(oldErr, newErr); err != nil {
		return fmt.Errorf("%w: name two folders that `pqbench run --out` wrote", err)
	}
	damaged := errors.Join(append(oldDamaged, newDamaged...)...)
	if len(before) == 0 {
		return errors.Join(damaged, fmt.Errorf("%s holds no records: make a baseline with `pqbench run --out`", oldPath))
	}
	var err error
	if c.options.Keep, err = c.filter.Over(before); err != nil {
		return fmt.Errorf("%s: %w", oldPath, err)
	}
	c.options.Sources = stale.NewChecker().State

	result := compare.Records(before, after, c.options)
	verdicts, changes := result.Checks(), result.Table()
	return errors.Join(damaged, table.Terminal(c.stdout, changes),
		c.ci.write("pqbench compare", verdicts, changes), gate(verdicts))
}

func gate(verdicts []checks.Check) error {
	if failed := checks.Count(verdicts, checks.Failed); failed > 0 {
		return verdict{fmt.Errorf("%d of %d rows fail the gate: mend the core, or accept the change with a new baseline", failed, len(verdicts))}
	}
	if broken := checks.Count(verdicts, checks.Broken); broken > 0 {
		return fmt.Errorf("%d of %d rows cannot be compared: measure both sides with the same flow, "+
			"device and tools, or pass --cycles-only", broken, len(verdicts))
	}
	return nil
}
