// Package link is the host's side of the frame protocol: the device for a board on any port.
// After any fault it resets the shell and sends again what was not answered, which is safe since
// requests are independent.
package link

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/driver/frame"
)

// Limits say how long to wait. Zero stands for the default.
type Limits struct {
	Patience time.Duration // for a frame, beyond the time that its bytes take
	GiveUp   time.Duration // for a board that does not answer a reset
}

const (
	defaultPatience   = 250 * time.Millisecond
	simulatedPatience = 2 * time.Second
	defaultGiveUp     = 4 * time.Second
	defaultTimeout    = 50_000_000 // cycles

	identityBytes = 512                   // at most
	usbDelay      = 20 * time.Millisecond // for which a serial bridge may hold bytes back
)

// A Medium describes a port.
type Medium struct {
	Link     string        // driver.LinkUART or driver.LinkXDMA
	Name     string        // of the port, in errors
	ByteTime time.Duration // the least that a byte takes
	Silent   string        // what to check if nothing comes
	Garbled  string        // what to check if what comes is damaged
}

// A Device is a board's shell. It is a driver.Device.
type Device struct {
	wire     *wire
	medium   Medium
	limits   Limits
	identity frame.Identity
	greeting []byte // the identity as it first came
	timeout  int    // cycles without a beat after which the core has hung
	sequence uint8  // of the next frame
	backlog  int    // bytes of requests and responses that may be on their way
	retries  atomic.Int64
	close    func() error
}

// Open greets the board on a port, which it owns from then on.
func Open(ctx context.Context, port Port, medium Medium, limits Limits) (*Device, error) {
	// A random start tells our answers from those that an earlier host left unread.
	d := &Device{wire: newWire(port), medium: medium, limits: limits, timeout: defaultTimeout, sequence: uint8(rand.Uint32())}
	d.close = sync.OnceValue(func() error { return d.wire.close(frame.Frame{Kind: frame.Reset, Sequence: d.sequence}) })
	err := d.Reset(ctx)
	if err == nil {
		d.identity, err = frame.ParseIdentity(d.greeting)
		err = d.named(err)
	}
	if err != nil {
		return nil, errors.Join(err, d.Close())
	}
	if d.identity.Simulated && limits.Patience == 0 {
		// Its cycles are far longer than its clock says, and a byte takes some four at the least.
		d.limits.Patience = simulatedPatience + frame.TickCycles/4*d.medium.ByteTime
	}
	return d, nil
}

// Identity is what the shell said of itself.
func (d *Device) Identity() frame.Identity { return d.identity }

// SetTimeoutCycles says how long the core may move no beat before it counts as hung.
func (d *Device) SetTimeoutCycles(cycles int) { d.timeout = cycles }

// Info implements driver.Device.
func (d *Device) Info() driver.Info {
	board := d.identity.Board
	board.Retries = int(d.retries.Load())
	return driver.Info{Link: d.medium.Link, Width: d.identity.Width, Board: &board}
}

// Close implements driver.Device.
func (d *Device) Close() error { return d.close() }

// Reset implements driver.Device.
func (d *Device) Reset(ctx context.Context) error { return d.named(d.greet(ctx)) }

// greet resets the shell until it answers. The link keeps order, so nothing older follows that.
func (d *Device) greet(ctx context.Context) error {
	giveUp := time.Now().Add(cmp.Or(d.limits.GiveUp, defaultGiveUp) + d.allowance(d.backlog, 0))
	heard := d.wire.heard.Load()
	for attempt := 0; ; attempt++ {
		d.wire.dropUnsent()
		d.wire.send(frame.Frame{Kind: frame.Reset, Sequence: d.sequence})
		d.sequence++
		err := d.awaitIdentity(ctx, d.allowance(d.backlog+identityBytes, attempt))
		switch {
		case !errors.Is(err, silence):
			return err
		case time.Now().Before(giveUp):
			d.retries.Add(1)
		case d.wire.heard.Load() > heard:
			return fmt.Errorf("bytes come, but no answer from a pqbench shell: %s", d.medium.Garbled)
		case d.greeting != nil:
			return errors.New("the board has gone silent: check its power and cable, and that it still holds its bitstream")
		default:
			return fmt.Errorf("the board does not answer: %s", d.medium.Silent)
		}
	}
}

// awaitIdentity waits on while a frame keeps coming, which a further reset would cut short.
func (d *Device) awaitIdentity(ctx context.Context, wait time.Duration) error {
	const mostExtensions = 16
	began, heard := time.Now(), d.wire.heard.Load()
	for deadline, extensions := began.Add(wait), 0; ; {
		f, err := d.wire.next(ctx, deadline)
		switch {
		case err != nil && !errors.As(err, new(mishap)):
			return err
		case f.Kind == frame.Identify && f.Sequence == d.sequence:
			return d.greeted(f.Body, time.Since(began))
		case time.Now().Before(deadline):
		case d.wire.inFrame.Load() && d.wire.heard.Load() > heard && extensions < mostExtensions:
			deadline, heard, extensions = time.Now().Add(wait), d.wire.heard.Load(), extensions+1
		default:
			return silence
		}
	}
}

// greeted learns from the first identity how slow the link is, as a simulated one can be.
func (d *Device) greeted(identity []byte, took time.Duration) error {
	if d.greeting == nil {
		d.greeting = identity
		d.medium.ByteTime = max(d.medium.ByteTime, (took-usbDelay)/time.Duration(1+len(identity)))
	} else if !bytes.Equal(d.greeting, identity) {
		return errors.New("the board now holds another bitstream, as after a power cycle: load it again with `pqbench board flash`")
	}
	d.backlog = 0
	return nil
}

// allowance is how long to wait for a frame while so many bytes cross. It grows with each failure.
func (d *Device) allowance(bytes, failures int) time.Duration {
	const stuffing = 2 // at the worst, every byte is escaped
	wait := cmp.Or(d.limits.Patience, defaultPatience) + time.Duration(stuffing*bytes)*d.medium.ByteTime
	if d.identity.ClockHz > 0 {
		wait += frame.TickCycles * time.Second / time.Duration(d.identity.ClockHz)
	}
	return wait << min(failures, 3)
}

// named puts the port before an error of the link.
func (d *Device) named(err error) error {
	if err == nil || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return fmt.Errorf("%s: %w", d.medium.Name, err)
}
