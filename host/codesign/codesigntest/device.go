// Package codesigntest has a device for tests, which answers from the golden model.
package codesigntest

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/measure"
)

// Cycles is how long the device takes for any request.
const Cycles = 100

const width = 64

// A Device is a right core that offers some of a scheme's operations, unless Spoil says otherwise.
type Device struct {
	Scheme *golden.Scheme
	Ops    []string
	Holds  int                          // requests in one stream; 0 means 100
	Spoil  func(*driver.Response) error // may change each response, or fail in its place
	Resets int
}

// Subject is the device with its scheme.
func (d *Device) Subject() measure.Subject { return measure.Subject{Device: d, Scheme: d.Scheme} }

// Info implements driver.Device.
func (d *Device) Info() driver.Info { return driver.Info{Link: driver.LinkSim, Width: width} }

// Reset implements driver.Device.
func (d *Device) Reset(context.Context) error {
	d.Resets++
	return nil
}

// Capacity implements driver.Device.
func (d *Device) Capacity(driver.Request) int {
	if d.Holds == 0 {
		return 100
	}
	return d.Holds
}

// Close implements driver.Device.
func (d *Device) Close() error { return nil }

// Stream implements driver.Device.
func (d *Device) Stream(_ context.Context, _ driver.Pace, requests iter.Seq[driver.Request], receive func(driver.Response) error) error {
	sent := 0
	for request := range requests {
		op := d.Scheme.Ops[slices.IndexFunc(d.Scheme.Ops, func(op *golden.Op) bool { return op.Code == request.Op })]
		operands, whole := driver.Unpack(request.Data, golden.Lengths(op.Operands), width)
		if !whole || !slices.Contains(d.Ops, op.Name) || sent >= d.Capacity(request) {
			return fmt.Errorf("request %d, for %s, is not one that the device takes", sent, op.Name)
		}
		response := driver.Response{Offered: uint64(sent * Cycles), LastOut: uint64((sent+1)*Cycles - 1)}
		results, refusal := op.Eval(operands)
		if response.Data = driver.Pack(results, width); refusal != nil {
			response.Status, response.Data = 1, make([]byte, width/8)
		}
		if d.Spoil != nil {
			if err := d.Spoil(&response); err != nil {
				return err
			}
		}
		if err := receive(response); err != nil {
			return err
		}
		sent++
	}
	return nil
}
