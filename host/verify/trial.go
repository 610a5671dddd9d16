package verify

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/vectors"
)

// A trial is one life of the core, from power-up, that can be replayed exactly.
type trial struct {
	setting    string // what is special about it, for the message
	conditions driver.Conditions
	// If cutAfter is not zero, the victim is offered first and cut short by a reset.
	victim   vectors.Vector
	cutAfter int
	pace     driver.Pace
	vectors  iter.Seq[vectors.Vector]
}

// with is the same trial on other vectors.
func (t trial) with(all ...vectors.Vector) trial {
	t.vectors = slices.Values(all)
	return t
}

// run checks each response, shows the right ones to note, and stops at the first fault.
func (t trial) run(ctx context.Context, subject measure.Subject, note func(vectors.Vector, driver.Response)) error {
	if err := t.prepare(ctx, subject); err != nil {
		return err
	}
	receive := func(v vectors.Vector, response driver.Response) error {
		err := subject.Judge(v, response)
		if err == nil && note != nil {
			note(v, response)
		}
		return err
	}
	if _, simulated := subject.Device.(driver.CycleControl); simulated || t.pace == driver.Alone {
		return subject.Stream(ctx, t.pace, t.vectors, receive)
	}
	for burst := range bursts(subject, t.vectors) {
		if err := subject.Stream(ctx, t.pace, slices.Values(burst), receive); err != nil {
			return err
		}
	}
	return nil
}

func (t trial) prepare(ctx context.Context, subject measure.Subject) error {
	control, simulated := subject.Device.(driver.CycleControl)
	if !simulated {
		return subject.Device.Reset(ctx)
	}
	// No latency is reported here, so a core that waits for tvalid need not be waited for.
	t.conditions.LongestIdle = 64
	err := control.PowerUp(ctx, t.conditions)
	if err == nil && t.cutAfter > 0 {
		err = control.Interrupt(ctx, subject.Request(t.victim), t.cutAfter)
	}
	return err
}

// bursts groups vectors into as many as a board can hold back to back.
func bursts(subject measure.Subject, all iter.Seq[vectors.Vector]) iter.Seq[[]vectors.Vector] {
	return func(yield func([]vectors.Vector) bool) {
		var burst []vectors.Vector
		room := 0
		for v := range all {
			capacity := subject.Device.Capacity(subject.Request(v))
			if len(burst) > 0 && len(burst) >= min(room, capacity) {
				if !yield(burst) {
					return
				}
				burst = nil
			}
			if burst = append(burst, v); len(burst) == 1 || capacity < room {
				room = capacity
			}
		}
		if len(burst) > 0 {
			yield(burst)
		}
	}
}

// faultIn finds the failing vector of an error, if it has one.
func faultIn(err error) *measure.Fault {
	fault, _ := errors.AsType[*measure.Fault](err)
	return fault
}
