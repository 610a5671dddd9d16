package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/flow"
	"github.com/pqbench/pqbench/host/job"
	"github.com/pqbench/pqbench/host/manifest"
	"github.com/pqbench/pqbench/host/table"
)

func init() { commands = append(commands, newListCommand) }

func newListCommand(app *app) *cobra.Command {
	return &cobra.Command{
		Use:   "list",
		Short: "List the built-in cores, presets, schemes, operations, boards and flows",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			cores, err := manifest.Builtin()
			if err != nil {
				return err
			}
			boards, err := boardTable()
			if err != nil {
				return err
			}
			return table.Terminal(app.stdout, coreTable(cores), schemeTable(), boards, flowTable())
		},
	}
}

func coreTable(cores []*manifest.Core) table.Table {
	type row struct {
		core   *manifest.Core
		preset string
	}
	var rows []row
	for _, core := range cores {
		for _, preset := range core.Presets {
			rows = append(rows, row{core, preset})
		}
	}
	return table.Of("Cores", rows,
		table.Label("core", func(r row) string { return r.core.Name }),
		table.Label("preset", func(r row) string {
			if r.preset == r.core.DefaultPreset {
				return r.preset + " (default)"
			}
			return r.preset
		}),
		table.Label("schemes", func(r row) string { return schemesOrFamily(r.core.Schemes(r.preset)) }),
		table.Label("operations", func(r row) string { return strings.Join(job.Ops(r.core, r.preset), " ") }),
	)
}

func schemesOrFamily(names []string) string {
	first, _ := golden.SchemeByName(names[0])
	family := slices.DeleteFunc(golden.Schemes(), func(s *golden.Scheme) bool { return s.Family != first.Family })
	if len(family) == len(names) {
		return fmt.Sprintf("all %s", first.Family)
	}
	return strings.Join(names, " ")
}

func schemeTable() table.Table {
	return table.Of("Schemes", golden.Schemes(),
		table.Label("scheme", func(s *golden.Scheme) string { return s.Name }),
		table.Label("family", func(s *golden.Scheme) string { return string(s.Family) }),
		table.Label("category", func(s *golden.Scheme) string {
			if s.Category == 0 {
				return "none"
			}
			return fmt.Sprint(s.Category)
		}),
		table.Label("operations", func(s *golden.Scheme) string {
			var names []string
			for _, op := range s.Ops {
				names = append(names, op.Name)
			}
			return strings.Join(names, " ")
		}),
	)
}

func flowTable() table.Table {
	return table.Of("Flows", append(flow.Kinds(), flow.Kind{Name: job.NoFlow, Summary: "cycles only"}),
		table.Label("flow", func(k flow.Kind) string { return k.Name }),
		table.Label("gives", func(k flow.Kind) string { return k.Summary }),
	)
}
