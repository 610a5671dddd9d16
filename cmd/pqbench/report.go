package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/report"
	"github.com/pqbench/pqbench/host/stale"
)

func init() { commands = append(commands, newReportCommand) }

type reportCommand struct {
	*app
	view   reportView
	out    string
	update []string
}

func newReportCommand(app *app) *cobra.Command {
	c := &reportCommand{app: app}
	cmd := &cobra.Command{
		Use:   "report [DIR...]",
		Short: "Render records as tables, plots or a web page",
		Long: `Merges the records in the folders or files, by default those in results/local, and ranks them.
A record whose sources have changed is marked stale. A damaged file is named, and the rest are read.`,
		Example: `  pqbench report --op mul --published
  pqbench report lab1 lab2 --out report.html
  pqbench report --scheme saber --format latex > table.tex
  pqbench report --out paper/figures`,
		RunE: func(_ *cobra.Command, paths []string) error { return c.run(orLocal(paths)) },
	}
	c.view.addReportFlags(cmd)
	c.addOutFlag(cmd)
	var others []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { others = append(others, flag.Name) })
	cmd.Flags().StringArrayVar(&c.update, "update", nil, "refresh the marked tables of a Markdown `FILE`")
	for _, flag := range others {
		cmd.MarkFlagsMutuallyExclusive("update", flag)
	}
	return cmd
}

func (c *reportCommand) addOutFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&c.out, "out", "", "write to `PATH`: a file, whose extension gives the format, or a folder for every format and plot")
}

func orLocal(paths []string) []string {
	if len(paths) == 0 {
		return []string{localResults}
	}
	return paths
}

func (c *reportCommand) run(paths []string) error {
	all, err := c.load(paths, "name a folder that `pqbench run` saved records in")
	if err != nil {
		return err
	}
	if len(c.update) == 0 {
		return c.write(all)
	}
	for _, path := range c.update {
		if err := refreshPage(path, all); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

var errNoRecords = errors.New("no records")

// load merges the records of some folders or files. The remedy is for finding none.
func (c *reportCommand) load(paths []string, remedy string) (report.Report, error) {
	all := report.Report{Stale: stale.NewChecker().IsStale}
	for _, path := range paths {
		records, damaged, err := record.Load(path)
		if errors.Is(err, os.ErrNotExist) {
			return all, fmt.Errorf("%w: %s", err, remedy)
		} else if err != nil {
			damaged = append(damaged, err)
		}
		all.Records, all.Damaged = append(all.Records, records...), append(all.Damaged, damaged...)
	}
	if len(all.Records) == 0 && len(all.Damaged) > 0 {
		return all, errors.Join(all.Damaged...)
	}
	for _, err := range all.Damaged {
		fmt.Fprintln(c.stderr, "pqbench: left out:", err)
	}
	if len(all.Records) == 0 {
		return all, fmt.Errorf("%w in %s, whose subfolders are not read: %s", errNoRecords, strings.Join(paths, ", "), remedy)
	}
	all.Records = report.Merge(all.Records, all.Stale)
	return all, nil
}

// write sends the view to standard output, a file or a folder.
func (c *reportCommand) write(all report.Report) error {
	extension := filepath.Ext(c.out)
	_, unknown := report.FormatByName(extension)
	if info, err := os.Stat(c.out); c.out != "" && (err == nil && info.IsDir() || err != nil && unknown != nil) {
		return c.writeFolder(all)
	}
	if unknown != nil {
		extension = ""
	}
	file, err := c.view.file(all, cmp.Or(c.view.format, extension, "table"))
	if err != nil {
		return err
	}
	if c.out == "" {
		return file.Write(c.stdout)
	}
	return writeOutput(c.out, file.Write)
}

// writeFolder writes the format that was asked for, or else all that the view has. JSON is not
// among all, since in a folder of records it would be read as more of them.
func (c *reportCommand) writeFolder(all report.Report) error {
	formats := slices.DeleteFunc(slices.Clone(report.Formats), func(f report.Format) bool { return f.Name == "json" })
	if c.view.format != "" {
		format, err := report.FormatByName(c.view.format)
		if err != nil {
			return err
		}
		formats = []report.Format{format}
	}
	shown, err := c.view.of(all)
	if err != nil {
		return err
	}
	for i, format := range formats {
		files, err := shown.Files(format)
		if err != nil && i == 0 {
			return err
		}
		for _, file := range files {
			path := filepath.Join(c.out, file.Name)
			if err := writeOutput(path, file.Write); err != nil {
				return err
			}
			fmt.Fprintln(c.stdout, path)
		}
	}
	return nil
}
