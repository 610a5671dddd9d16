package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/pqbench/pqbench/host/toolchain"
)

func init() { commands = append(commands, newSetupCommand) }

func newSetupCommand(app *app) *cobra.Command {
	var with []string
	var checkOnly bool
	cmd := &cobra.Command{
		Use:   "setup",
		Short: "Install the toolchain, and say what is there and what is missing",
		Long: `Installs the pinned Verilator and Yosys into the cache with micromamba, mamba or conda.
Without those it takes suitable tools from PATH, or else installs them with apt.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if !checkOnly {
				if err := app.tools.Install(cmd.Context(), with, app.stderr); err != nil {
					return err
				}
			}
			return printTools(cmd.Context(), app)
		},
	}
	cmd.Flags().StringSliceVar(&with, "with", nil, "further tools, from apt: "+strings.Join(toolchain.Groups(), ", "))
	cmd.Flags().BoolVar(&checkOnly, "check", false, "install nothing")
	return cmd
}

// printTools fails only for a tool that every run needs.
func printTools(ctx context.Context, app *app) error {
	table := tabwriter.NewWriter(app.stdout, 0, 0, 2, ' ', 0)
	var lacking []error
	for _, tool := range toolchain.Tools {
		state, _ := app.tools.Path(tool.Name)
		if err := app.tools.Check(ctx, tool); err != nil {
			state = err.Error()
			if tool.Group == toolchain.Base {
				lacking = append(lacking, err)
			}
		} else if version, err := app.tools.Version(ctx, tool.Name); err == nil {
			state = fmt.Sprintf("%s %s (%s)", tool.Name, version, state)
		}
		fmt.Fprintf(table, "%s\t%s\n", tool.Purpose, state)
	}
	return errors.Join(append(lacking, table.Flush())...)
}
