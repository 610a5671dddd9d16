// Package sim is the device for a core simulated by Verilator. The model runs as a child
// process, so that nothing the core does can take the host down.
package sim

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"os"

	"github.com/pqbench/pqbench/driver"
)

// DefaultTimeoutCycles serves where the conditions name no time-out.
const DefaultTimeoutCycles = 50_000_000

// A Model is a core compiled with the harness.
type Model struct {
	Program string // its path
	DataDir string // the folder of its memory files, if any
	Width   int
}

// A Device is a running model. It is a driver.Device and a driver.CycleControl.
type Device struct {
	model      Model
	dir        string // private, since a core may write files
	conditions driver.Conditions
	buffers    buffers
	process    *process // nil after a failure
}

// New gives a device that is yet to be powered up.
func New(model Model) (*Device, error) {
	dir, err := os.MkdirTemp("", "pqbench-sim")
	if err != nil {
		return nil, err
	}
	if model.DataDir != "" {
		if err := os.CopyFS(dir, os.DirFS(model.DataDir)); err != nil {
			return nil, errors.Join(err, os.RemoveAll(dir))
		}
	}
	return &Device{model: model, dir: dir, buffers: newBuffers()}, nil
}

// Open gives a device that is powered up and reset.
func Open(ctx context.Context, model Model, conditions driver.Conditions) (*Device, error) {
	d, err := New(model)
	if err != nil {
		return nil, err
	}
	if err := d.PowerUp(ctx, conditions); err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

// Info implements driver.Device.
func (d *Device) Info() driver.Info { return driver.Info{Link: driver.LinkSim, Width: d.model.Width} }

// Capacity implements driver.Device: time stands still while the harness waits for a request.
func (d *Device) Capacity(driver.Request) int { return math.MaxInt }

// PowerUp implements driver.CycleControl.
func (d *Device) PowerUp(ctx context.Context, conditions driver.Conditions) error {
	d.stop()
	if conditions.TimeoutCycles == 0 {
		conditions.TimeoutCycles = DefaultTimeoutCycles
	}
	d.conditions = conditions
	return d.Reset(ctx)
}

// Reset implements driver.Device.
func (d *Device) Reset(ctx context.Context) error {
	if d.process == nil {
		p, err := start(d.model.Program, d.dir, d.conditions, d.buffers)
		if err != nil {
			return err
		}
		d.process = p
	}
	return d.exchange(ctx, func(p *process) error { return p.send(actionReset, driver.Request{}, 0) }, ignore)
}

// Interrupt implements driver.CycleControl.
func (d *Device) Interrupt(ctx context.Context, request driver.Request, cycles int) error {
	return d.exchange(ctx, func(p *process) error { return p.send(actionInterrupt, request, cycles) }, ignore)
}

func ignore(driver.Response) error { return nil }

// Stream implements driver.Device.
func (d *Device) Stream(ctx context.Context, pace driver.Pace, requests iter.Seq[driver.Request], receive func(driver.Response) error) error {
	offer := actionAlone
	if pace == driver.BackToBack {
		offer = actionBackToBack
	}
	var malformed error
	err := d.exchange(ctx, func(p *process) error {
		for request := range requests {
			if size := len(request.Data); size == 0 || size != driver.Padded(size, d.model.Width) {
				malformed = fmt.Errorf("a request of %d bytes is not whole beats of %d bits", size, d.model.Width)
				break
			}
			if err := p.send(offer, request, 0); err != nil {
				return err
			}
		}
		return p.send(actionDrain, driver.Request{}, 0)
	}, receive)
	if err != nil {
		return err
	}
	return malformed
}

// exchange writes commands while it reads the replies, up to the one that ends them.
func (d *Device) exchange(ctx context.Context, write func(*process) error, receive func(driver.Response) error) error {
	p := d.process
	if p == nil {
		return errors.New("the simulator has stopped: reset the device")
	}
	defer context.AfterFunc(ctx, p.kill)()
	written := make(chan struct{})
	go func() {
		defer close(written)
		// A write fails only when the process has ended, and the reader learns why.
		if write(p) == nil {
			_ = p.commands.Flush()
		}
	}()
	err := d.read(p, receive)
	if err != nil {
		d.stop()
	}
	<-written
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

func (d *Device) read(p *process, receive func(driver.Response) error) error {
	for {
		r, data, err := p.receive()
		switch {
		case err != nil:
			return p.causeOfDeath()
		case r.Event == eventDone:
			return nil
		case r.Event != eventResponse:
			return r.fault(d.model.Width, d.conditions.TimeoutCycles)
		}
		err = receive(driver.Response{
			Status: uint8(r.Status), Data: data,
			Offered: r.Offered, Loaded: r.Loaded, FirstOut: r.FirstOut, LastOut: r.LastOut, Rhythm: r.Rhythm,
		})
		if err != nil {
			return err
		}
	}
}

func (d *Device) stop() {
	if d.process != nil {
		d.process.stop()
		d.process = nil
	}
}

// Close implements driver.Device.
func (d *Device) Close() error {
	d.stop()
	return os.RemoveAll(d.dir)
}
