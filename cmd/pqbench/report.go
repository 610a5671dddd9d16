package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"
	"github.com/spf13/cobra"

	"github.com/pqbench/pqbench/host/published"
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

// A reportView is what to show, and how. A marked table in a page has one of its own.
type reportView struct {
	filter           report.Filter
	format           string
	published, peers bool
	figures          []string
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
		RunE: func(_ *cobra.Command, paths []string) error { return c.run(paths) },
	}
	c.view.addFlags(cmd)
	cmd.Flags().StringVar(&c.out, "out", "", "write to `PATH`: a file, whose extension gives the format, or a folder for every format and plot")
	cmd.Flags().StringArrayVar(&c.update, "update", nil, "refresh the marked tables of a Markdown `FILE`")
	for _, flag := range []string{"out", "format", "core", "preset", "scheme", "op", "flow", "kind", "published", "peers", "figures"} {
		cmd.MarkFlagsMutuallyExclusive("update", flag)
	}
	return cmd
}

func (v *reportView) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&v.format, "format", "", "`FORMAT`: "+report.FormatNames()+" (default table)")
	flags.BoolVar(&v.published, "published", false, "add the published figures that ship with pqbench")
	flags.StringArrayVar(&v.figures, "figures", nil, "add the published figures in a CSV `FILE` of your own")
	flags.BoolVar(&v.peers, "peers", false, "show only the best cores beside the best open designs")
	addFilterFlags(cmd, &v.filter)
}

func (c *reportCommand) run(paths []string) error {
	if len(paths) == 0 {
		paths = []string{"results/local"}
	}
	all, err := c.load(paths)
	if err != nil {
		return err
	}
	for _, path := range c.update {
		if err := refreshPage(path, all); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	if len(c.update) > 0 {
		return nil
	}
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

func (c *reportCommand) load(paths []string) (report.Report, error) {
	all := report.Report{Stale: stale.NewChecker().IsStale}
	for _, path := range paths {
		records, damaged, err := record.Load(path)
		if errors.Is(err, os.ErrNotExist) {
			return all, fmt.Errorf("%w: name a folder that `pqbench run` saved records in", err)
		} else if err != nil {
			damaged = append(damaged, err)
		}
		all.Records, all.Damaged = append(all.Records, records...), append(all.Damaged, damaged...)
	}
	for _, err := range all.Damaged {
		fmt.Fprintln(c.stderr, "pqbench: left out:", err)
	}
	if len(all.Records) == 0 {
		return all, fmt.Errorf("no records in %s: measure some with `pqbench run`; subfolders are not read", strings.Join(paths, ", "))
	}
	all.Records = report.Merge(all.Records, all.Stale)
	return all, nil
}

// writeFolder writes the format that was asked for, or else all. JSON is not among all, since in a
// folder of records it would be read as more of them.
func (c *reportCommand) writeFolder(all report.Report) error {
	formats := slices.DeleteFunc(slices.Clone(report.Formats), func(f report.Format) bool {
		return f.Name == "json" || c.view.peers && f.Tables == nil
	})
	if c.view.format != "" {
		format, err := report.FormatByName(c.view.format)
		if err != nil {
			return err
		}
		formats = []report.Format{format}
	}
	for _, format := range formats {
		files, err := c.view.files(all, format)
		if err != nil && (!errors.Is(err, errNoPlot) || len(formats) == 1) {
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

var errNoPlot = errors.New("there is nothing to plot: measure an area and a clock with `pqbench run`")

func (v *reportView) files(all report.Report, format report.Format) ([]report.File, error) {
	var err error
	if all.Keep, err = v.filter.Over(all.Records); err != nil {
		return nil, err
	}
	if all.Published, err = v.publishedFigures(); err != nil {
		return nil, err
	}
	if !v.peers {
		if files := all.Files(format); len(files) > 0 {
			return files, nil
		}
		return nil, errNoPlot
	}
	tables := all.PeerTables(all.Groups())
	switch {
	case format.Tables == nil:
		return nil, fmt.Errorf("--peers is one table: for %s, use --published", format.Name)
	case len(tables) == 0:
		return nil, errors.New("no record has the scheme, operation, flow and tool version of a peer: see them with --published")
	}
	return []report.File{{Name: "peers" + format.Extension, Write: func(w io.Writer) error { return format.Tables(w, tables...) }}}, nil
}

// file is the view as one file.
func (v *reportView) file(all report.Report, formatName string) (report.File, error) {
	format, err := report.FormatByName(formatName)
	if err != nil {
		return report.File{}, err
	}
	files, err := v.files(all, format)
	if err != nil {
		return report.File{}, err
	}
	if len(files) > 1 {
		return report.File{}, fmt.Errorf("there are %d plots, such as %s and %s: give --out a folder, "+
			"or narrow them to one with --kind, --op, --scheme and --flow", len(files), files[0].Name, files[1].Name)
	}
	return files[0], nil
}

func (v *reportView) publishedFigures() (figures []published.Figure, err error) {
	if v.published || v.peers {
		if figures, err = published.Builtin(); err != nil {
			return nil, err
		}
	}
	for _, path := range v.figures {
		more, err := published.ReadFile(path)
		if err != nil {
			return nil, err
		}
		figures = append(figures, more...)
	}
	keep := report.Filter{Schemes: v.filter.Schemes, Ops: v.filter.Ops}.Keep()
	return slices.DeleteFunc(figures, func(f published.Figure) bool { return !keep(f.Record) }), nil
}

func refreshPage(path string, all report.Report) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	page, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	refreshed, err := report.Refresh(string(page), func(args []string) (string, error) { return markedTable(all, args) })
	if err != nil {
		return err
	}
	return renameio.WriteFile(path, []byte(refreshed), 0o644)
}

func markedTable(all report.Report, args []string) (string, error) {
	var view reportView
	var parser cobra.Command
	view.addFlags(&parser)
	if err := parser.ParseFlags(args); err != nil {
		return "", err
	}
	if extra := parser.Flags().Args(); len(extra) > 0 {
		return "", fmt.Errorf("a marker takes only flags: drop %q", extra[0])
	}
	format := cmp.Or(view.format, "markdown")
	file, err := view.file(all, format)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = file.Write(&text)
	if filepath.Ext(file.Name) != ".md" {
		return "```\n" + text.String() + "```\n", err
	}
	return text.String(), err
}
