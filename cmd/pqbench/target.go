package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/driver/link"
	"github.com/pqbench/pqbench/host/board"
	"github.com/pqbench/pqbench/host/manifest"
	"github.com/pqbench/pqbench/host/record"
)

// target is where the vectors run.
type target struct{ spec, buildDir string }

func (t *target) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&t.spec, "target", driver.LinkSim, "where the core runs: "+board.TargetForms)
	cmd.Flags().StringVar(&t.buildDir, "build", "", "the folder of a board's bitstream, if this machine has neither built nor loaded it")
}

func (t *target) isSim() bool { return strings.EqualFold(t.spec, driver.LinkSim) }

// An attachment is an open board, with the build that it holds and that build's area and clock.
type attachment struct {
	device    *link.Device
	build     manifest.Build
	synthesis record.Synthesis
}

// attach opens a board. If cores are named, the board must hold that one.
func (t *target) attach(ctx context.Context, app *app, cores []string) (attachment, error) {
	if len(cores) > 1 {
		return attachment{}, errors.New("a board holds one core: name that one, or none")
	}
	a, err := board.Attach(ctx, app.cache, t.spec, board.Claim{Core: strings.Join(cores, ""), BuildDir: t.buildDir})
	if err == nil && a.Synthesis.Flow == "" && !a.Device.Identity().Simulated {
		fmt.Fprintln(app.stderr, "the area and highest clock of this board's build are not known here: name its folder with --build")
	}
	return attachment{a.Device, a.Build, a.Synthesis}, err
}
