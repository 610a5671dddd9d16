package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/flow"
	"github.com/pqbench/pqbench/host/rank"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/report"
)

func init() { commands = append(commands, newRankCommand) }

type rankCommand struct {
	reportCommand
	measure bool
}

func newRankCommand(app *app) *cobra.Command {
	c := &rankCommand{reportCommand: reportCommand{app: app, view: reportView{ranking: true}}}
	cmd := &cobra.Command{
		Use:   "rank [DIR...]",
		Short: "Rank ML-KEM, Saber and NTRU as software, co-design and whole hardware",
		Long: `Ranks the whole KEMs within each NIST category, from the records in the folders or files, by
default those in results/local. It says what the records lack, and --measure fills that in.`,
		Example: `  pqbench rank results
  pqbench rank results --published --out ranking.html
  pqbench rank --category 3 --measure`,
		RunE: func(cmd *cobra.Command, paths []string) error { return c.run(cmd.Context(), orLocal(paths)) },
	}
	c.view.addFlags(cmd)
	c.addOutFlag(cmd)
	cmd.Flags().BoolVar(&c.measure, "measure", false, "first measure what is missing or stale, into the last DIR; a synthesis takes minutes")
	cmd.MarkFlagsMutuallyExclusive("measure", "core")
	cmd.MarkFlagsMutuallyExclusive("measure", "preset")
	return cmd
}

func (c *rankCommand) run(ctx context.Context, paths []string) error {
	schemes, err := c.schemes()
	if err != nil {
		return err
	}
	var failed error
	if c.measure {
		if failed = c.fillIn(ctx, paths, schemes); failed != nil && !errors.As(failed, new(verdict)) {
			return failed
		}
	}
	all, err := c.load(paths, "name a folder of records, such as results in pqbench's sources, or add --measure")
	if err != nil {
		return err
	}
	if err := c.write(all); err != nil {
		return errors.Join(failed, err)
	}
	if missing := c.missing(all, schemes); len(missing) > 0 && !c.measure && len(c.view.filter.Cores)+len(c.view.filter.Presets) == 0 {
		fmt.Fprintln(c.stderr, "\nSome figures are missing or stale. Add --measure, which runs:")
		for _, args := range missing {
			fmt.Fprintln(c.stderr, "  pqbench", shellquote.Join(args...))
		}
	}
	return failed
}

// schemes are those that the ranking should have.
func (c *rankCommand) schemes() ([]*golden.Scheme, error) {
	filter := c.view.filter
	for _, name := range filter.Schemes {
		if _, err := golden.SchemeByName(name); err != nil {
			return nil, err
		}
	}
	keep := report.Filter{Schemes: filter.Schemes, Categories: filter.Categories}.Keep()
	schemes := slices.DeleteFunc(golden.Schemes(), func(s *golden.Scheme) bool {
		return !keep(record.Record{Scheme: s.Name}) || len(filter.Schemes) == 0 && !rank.Expected(s)
	})
	if len(schemes) == 0 && c.measure {
		return nil, errors.New("no scheme passes the filters: the NIST categories are 1, 3 and 5")
	}
	return schemes, nil
}

// missing lists the commands that would complete the ranking. The co-design's come last, since they
// time the host, which should be quiet by then.
func (c *rankCommand) missing(all report.Report, schemes []*golden.Scheme) (commands [][]string) {
	flows := c.view.filter.Flows
	if len(flows) == 0 {
		flows = []string{flow.Default}
	}
	for _, way := range []rank.Way{rank.Hardware, rank.Codesign} {
		for _, name := range flows {
			contests := rank.Contests(all.Records, report.Filter{Flows: []string{name}}.Keep())
			names := rank.Missing(contests, schemes, way, all.Stale)
			if len(names) == 0 {
				continue
			}
			args := []string{"codesign"}
			if way == rank.Hardware {
				args = []string{"run", "--op", strings.Join(rank.KEMOps, ",")}
			}
			if args = append(args, "--scheme", strings.Join(names, ",")); name != flow.Default {
				args = append(args, "--flow", name)
			}
			commands = append(commands, args)
		}
	}
	return commands
}

// fillIn runs the missing commands. It carries on past a wrong core, whose records rank the others.
func (c *rankCommand) fillIn(ctx context.Context, paths []string, schemes []*golden.Scheme) (failed error) {
	quiet := *c.app
	quiet.stdout = io.Discard
	if _, err := report.FormatByName(c.view.format); err != nil && c.view.format != "" {
		return err
	}
	dir := paths[len(paths)-1]
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return fmt.Errorf("%w: name a folder last, for the new records", err)
	}
	all, err := c.load(paths, "only the last folder may be new")
	if err != nil && !errors.Is(err, errNoRecords) {
		return err
	}
	for _, args := range c.missing(all, schemes) {
		args = append(args, "--out", dir)
		fmt.Fprintln(c.stderr, "pqbench", shellquote.Join(args...))
		root := newRootCommand(&quiet)
		root.SetArgs(args)
		err := root.ExecuteContext(ctx)
		if failed = errors.Join(failed, err); err != nil && !errors.As(err, new(verdict)) {
			break
		}
	}
	return failed
}
