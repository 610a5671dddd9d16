package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/pqbench/pqbench/host/flow"
	"github.com/pqbench/pqbench/host/job"
)

// addFlowFlags adds the flags that choose how area and clock are got.
func addFlowFlags(cmd *cobra.Command, options *flow.Options) {
	cmd.Flags().StringVar(&options.Name, "flow", flow.Default, "the `FLOW` that gives area and clock: "+strings.Join(flow.Names(), ", ")+", or "+job.NoFlow)
	addFlowSettings(cmd, options)
}

// addFlowSettings adds all of those flags but --flow. A flow ignores the settings of the others.
func addFlowSettings(cmd *cobra.Command, options *flow.Options) {
	flags := cmd.Flags()
	flags.StringVar(&options.Device, "device", "", "the flow's `DEVICE`, if not its default")
	flags.IntVar(&options.Seeds, "route-seeds", 1, "ice40, ecp5: place and route with `N` seeds, and take the median clock")
	flags.StringVar(&options.Liberty, "liberty", "", "asic: the cell library's `FILE` (default: OSU 180 nm)")
	flags.Float64Var(&options.Activity, "activity", flow.DefaultActivity, "asic: transitions per net and cycle, for power")
}
