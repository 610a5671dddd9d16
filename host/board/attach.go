package board

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/driver/link"
	"github.com/pqbench/pqbench/driver/uart"
	"github.com/pqbench/pqbench/driver/xdma"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/cache"
	"github.com/pqbench/pqbench/host/manifest"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/host/record"
)

// TargetForms lists the ways to write a target.
const TargetForms = "sim, uart:PORT, uart:PORT@BAUD or xdma:PREFIX"

// IsTarget tells whether text names a board, by its link and port.
func IsTarget(text string) bool {
	kind, port, _ := strings.Cut(strings.ToLower(text), ":")
	return port != "" && (kind == driver.LinkUART || kind == driver.LinkXDMA)
}

// An Attachment is an open board, with the core that it holds and that build's area and clock.
type Attachment struct {
	Device    *link.Device
	Build     manifest.Build
	Synthesis record.Synthesis
}

// Attach opens the board at a target and identifies it. Close its Device after.
func Attach(ctx context.Context, store *cache.Cache, target string, claim Claim) (Attachment, error) {
	device, err := dial(ctx, target)
	if err != nil {
		return Attachment{}, err
	}
	a := Attachment{Device: device}
	var scheme *golden.Scheme
	if a.Build, a.Synthesis, err = identify(store, device.Identity(), claim); err == nil {
		scheme, err = golden.SchemeByName(a.Build.Scheme)
	}
	if err != nil {
		return Attachment{}, errors.Join(err, device.Close())
	}
	device.SetTimeoutCycles(measure.TimeoutCycles(scheme, a.Build.Ops))
	return a, nil
}

func dial(ctx context.Context, target string) (*link.Device, error) {
	if !IsTarget(target) {
		return nil, fmt.Errorf("unknown target %q; write %s", target, TargetForms)
	}
	kind, port, _ := strings.Cut(target, ":")
	if strings.EqualFold(kind, driver.LinkXDMA) {
		return xdma.Open(ctx, port, link.Limits{})
	}
	port, rate, hasRate := strings.Cut(port, "@")
	baud, err := strconv.Atoi(rate)
	if !hasRate {
		baud = uart.DefaultBaud
	} else if err != nil {
		return nil, fmt.Errorf("%q is no baud rate: write it as in uart:%s@115200", rate, port)
	}
	return uart.Open(ctx, port, baud, link.Limits{})
}
