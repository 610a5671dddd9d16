package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/pqbench/pqbench/host/cache"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/job"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/table"
	"github.com/pqbench/pqbench/host/vendorreport"
)

func init() { commands = append(commands, newImportCommand) }

type importCommand struct {
	jobFlags
	app         *app
	core, clock string
	output      recordOutput
}

func newImportCommand(app *app) *cobra.Command {
	c := &importCommand{app: app}
	cmd := &cobra.Command{
		Use:   "import REPORT...",
		Short: "Read area, clock and power from Vivado or Quartus reports",
		Long: `Reads the reports of one design: Vivado's utilisation, timing summary and power, or Quartus's
fit and timing. With --core it simulates that core, and saves its cycles joined to these figures.
Without, it prints what the reports hold, and saves nothing.`,
		Example: `  pqbench import utilization.rpt timing.rpt
  pqbench import --core ./my_core --scheme saber output_files/my_core.{fit,sta}.rpt`,
		RunE: func(cmd *cobra.Command, paths []string) error { return c.run(cmd.Context(), paths) },
	}
	cmd.Flags().StringVar(&c.core, "core", "", "the `CORE[:PRESET]` that the reports are of")
	cmd.Flags().StringVar(&c.clock, "clock", "", "the core's clock, where the timing report has several")
	c.addFlags(cmd)
	c.addChoiceFlags(cmd)
	_ = cmd.Flags().MarkHidden("all")
	c.output.addFlags(cmd)
	return cmd
}

func (c *importCommand) run(ctx context.Context, paths []string) error {
	if len(paths) == 0 {
		return errors.New("name the reports to read: see `pqbench import --help`")
	}
	reports := make([]design.File, len(paths))
	for i, path := range paths {
		var err error
		if reports[i], err = readReport(path); err != nil {
			return err
		}
	}
	figures, err := vendorreport.Read(reports, c.clock)
	if err != nil {
		return err
	}
	if c.clock != "" {
		paths = append([]string{"--clock", c.clock}, paths...)
	}
	if c.core != "" {
		return c.join(ctx, figures, paths)
	}
	if len(c.selection.Schemes)+len(c.selection.Ops)+len(c.params) > 0 {
		return errors.New("--scheme, --op and --param choose a build of a core: name it with --core")
	}
	if c.output.format != formatJSON {
		return printFigures(c.app.stdout, figures)
	}
	only := record.Record{Kind: record.KindImport, Status: record.OK, Core: figures.Design, Synthesis: figures.Synthesis}
	only.Command = "pqbench import " + shellquote.Join(paths...)
	return record.Write(c.app.stdout, []record.Record{only})
}

// readReport stops just past the size at which a report is refused.
func readReport(path string) (design.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return design.File{}, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, vendorreport.MaxBytes+1))
	return design.File{Name: path, Content: content}, err
}

// join simulates the core, and gives each of its operations the reports' figures.
func (c *importCommand) join(ctx context.Context, figures vendorreport.Figures, args []string) error {
	c.template.Flow.Name = job.NoFlow
	jobs, err := c.jobs([]string{c.core})
	if err != nil {
		return err
	}
	synthesised := jobs[0].Build.Synth
	if slices.ContainsFunc(jobs, func(j job.Job) bool { return cache.Key(j.Build.Synth) != cache.Key(synthesised) }) {
		return fmt.Errorf("the schemes of %s are different designs, and the reports are of one: name it with --scheme", c.core)
	}
	if figures.Design != "" && !strings.EqualFold(figures.Design, synthesised.Top) {
		remark := fmt.Sprintf("the reports are of module %s, and the core's top is %s", figures.Design, synthesised.Top)
		fmt.Fprintln(c.app.stderr, "note:", remark)
		figures.FlowNote = strings.TrimSuffix(remark+"; "+figures.FlowNote, "; ")
	}
	runner := c.app.runner(job.Steps(jobs))
	var records []record.Record
	for _, j := range jobs {
		simulated, runErr := runner.Run(ctx, j)
		err = errors.Join(err, runErr)
		for _, r := range simulated {
			r.Kind, r.Synthesis = record.KindImport, figures.Synthesis
			r.Command = strings.Replace(j.Command("import", r.Op, args...), "import", "import --core", 1)
			r.Derive()
			records, err = append(records, r), errors.Join(err, c.output.save(r))
		}
	}
	runner.Progress.Close()
	return errors.Join(err, c.output.print(c.app, records), explainFailures(c.app, records))
}

func printFigures(w io.Writer, f vendorreport.Figures) error {
	lines := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	text := func(label, value string) {
		if value != "" {
			fmt.Fprintf(lines, "%s\t%s\n", label, table.OneLine(value))
		}
	}
	number := func(label string, value float64, held bool) {
		if held {
			text(label, fmt.Sprintf("%.10g", value))
		}
	}
	text("design", f.Design)
	text("tool", f.FlowVersion)
	text("device", f.Device)
	for _, resource := range f.Resources() {
		number(resource.Name, resource.Used, true)
	}
	area, unit := f.Area()
	number(unit, area, unit != "")
	text("does not fit", f.Overflow)
	number("period (ns)", f.PeriodNS, f.PeriodNS != 0)
	if f.SlackNS != nil {
		number("slack (ns)", *f.SlackNS, true)
	}
	number("clock (MHz)", f.ClockMHz, f.ClockMHz != 0)
	text("no clock", f.NoClock)
	number("power (mW)", f.PowerMW, f.PowerMW != 0)
	text("note", f.FlowNote)
	return lines.Flush()
}
