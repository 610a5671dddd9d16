package main

import (
	"github.com/spf13/cobra"

	"github.com/pqbench/pqbench/host/report"
)

// addFilterFlags lets a command that reads records narrow them.
func addFilterFlags(cmd *cobra.Command, filter *report.Filter) {
	flags := cmd.Flags()
	flags.StringSliceVar(&filter.Cores, "core", nil, "only these `CORES`")
	flags.StringSliceVar(&filter.Presets, "preset", nil, "only these `PRESETS`")
	flags.StringSliceVar(&filter.Schemes, "scheme", nil, "only these `SCHEMES`")
	flags.StringSliceVar(&filter.Ops, "op", nil, "only these `OPERATIONS`")
	flags.StringSliceVar(&filter.Flows, "flow", nil, "only these `FLOWS`")
	flags.StringSliceVar(&filter.Kinds, "kind", nil, "only these `KINDS` of record: core, codesign, handshake, import")
}
