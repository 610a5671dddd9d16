package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/host/manifest"
	"github.com/pqbench/pqbench/host/record"
)

// target is where the vectors run.
type target struct{ spec string }

func (t *target) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&t.spec, "target", driver.LinkSim, "where the core runs")
}

func (t *target) isSim() bool { return t.spec == driver.LinkSim }

// An attachment is an open board, with the build that it holds and that build's area and clock.
type attachment struct {
	device    driver.Device
	build     manifest.Build
	synthesis record.Synthesis
}

// attach opens a board. If cores are named, the board must hold that one.
func (t *target) attach(_ context.Context, _ *app, _ []string) (attachment, error) {
	return attachment{}, fmt.Errorf("unknown target %q; choose from %s", t.spec, driver.LinkSim)
}
