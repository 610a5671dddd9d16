package main

import (
	"github.com/spf13/cobra"

	"github.com/pqbench/pqbench/host/report"
)

// addBuildFilterFlags lets a command that reads records narrow them to some builds.
func addBuildFilterFlags(cmd *cobra.Command, filter *report.Filter) {
	flags := cmd.Flags()
	flags.StringSliceVar(&filter.Cores, "core", nil, "only these `CORES`")
	flags.StringSliceVar(&filter.Presets, "preset", nil, "only these `PRESETS`")
	flags.StringSliceVar(&filter.Schemes, "scheme", nil, "only these `SCHEMES`")
	flags.StringSliceVar(&filter.Categories, "category", nil, "only these NIST `CATEGORIES`: 1, 3, 5, none")
	flags.StringSliceVar(&filter.Flows, "flow", nil, "only these `FLOWS`")
}

// addRecordFilterFlags lets it also choose among a build's records.
func addRecordFilterFlags(cmd *cobra.Command, filter *report.Filter) {
	flags := cmd.Flags()
	flags.StringSliceVar(&filter.Ops, "op", nil, "only these `OPERATIONS`")
	flags.StringSliceVar(&filter.Kinds, "kind", nil, "only these `KINDS` of record: core, codesign, handshake, import")
}
