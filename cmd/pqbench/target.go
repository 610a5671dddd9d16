package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/driver/link"
	"github.com/pqbench/pqbench/driver/uart"
	"github.com/pqbench/pqbench/driver/xdma"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/board"
	"github.com/pqbench/pqbench/host/manifest"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/host/record"
)

const targetForms = "sim, uart:PORT, uart:PORT@BAUD or xdma:PREFIX"

// target is where the vectors run.
type target struct{ spec, buildDir string }

func (t *target) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&t.spec, "target", driver.LinkSim, "where the core runs: "+targetForms)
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
	device, err := t.open(ctx)
	if err != nil {
		return attachment{}, err
	}
	a := attachment{device: device}
	a.build, a.synthesis, err = board.Identify(app.cache, device.Identity(), board.Claim{Core: strings.Join(cores, ""), BuildDir: t.buildDir})
	var scheme *golden.Scheme
	if err == nil {
		scheme, err = golden.SchemeByName(a.build.Scheme)
	}
	if err != nil {
		return attachment{}, errors.Join(err, device.Close())
	}
	device.SetTimeoutCycles(measure.TimeoutCycles(scheme, a.build.Ops))
	if a.synthesis.Flow == "" && !device.Identity().Simulated {
		fmt.Fprintln(app.stderr, "the area and highest clock of this board's build are not known here: name its folder with --build")
	}
	return a, nil
}

func (t *target) open(ctx context.Context) (*link.Device, error) {
	kind, port, _ := strings.Cut(t.spec, ":")
	switch kind = strings.ToLower(kind); {
	case port != "" && kind == driver.LinkXDMA:
		return xdma.Open(ctx, port, link.Limits{})
	case port != "" && kind == driver.LinkUART:
		port, rate, hasRate := strings.Cut(port, "@")
		baud, err := strconv.Atoi(rate)
		if !hasRate {
			baud = uart.DefaultBaud
		} else if err != nil {
			return nil, fmt.Errorf("%q is no baud rate: write it as in uart:%s@115200", rate, port)
		}
		return uart.Open(ctx, port, baud, link.Limits{})
	}
	return nil, fmt.Errorf("unknown target %q; write %s", t.spec, targetForms)
}
