package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/pqbench/pqbench/host/flow"
	"github.com/pqbench/pqbench/host/job"
)

// addFlowFlags adds the flags that choose how area and clock are got.
func addFlowFlags(cmd *cobra.Command, options *flow.Options) {
	cmd.Flags().StringVar(&options.Name, "flow", flow.Default, "source of area and clock: "+strings.Join(flow.Names(), ", ")+", or "+job.NoFlow)
}
