package sim

import (
	"fmt"

	"github.com/pqbench/pqbench/driver"
)

// These mirror the structures of hw/sim/harness.cpp.

type action uint32

const (
	actionAlone action = iota
	actionBackToBack
	actionDrain
	actionReset
	actionInterrupt
)

type event uint32

const (
	eventResponse event = iota
	eventDone
	eventHungLoading
	eventHungAnswering
	eventTimeStands
	eventFinished
	eventValidInReset
	eventUnaskedBeat
	eventValidDropped
	eventBeatChanged
	eventNoLast
)

// exitMissingFile is the status with which hw/sim/hooks.cpp ends a model.
const exitMissingFile = 3

type settings struct {
	Seed, GapPercent, StallPercent, LongestPause, WaitForValid, Timeout, ResetCycles, LongestIdle uint64
}

type command struct {
	Action                           action
	Op, Bytes, ResponseBytes, Cycles uint32
}

type reply struct {
	Event                                      event
	Status, Bytes, _                           uint32
	Offered, Loaded, FirstOut, LastOut, Rhythm uint64
}

// fault words an event that ends the simulation.
func (r reply) fault(width, timeout int) error {
	beats := int(r.Bytes) * 8 / width
	broke := func(rule string) error {
		return fmt.Errorf("%w in cycle %d: %s", driver.ErrProtocol, r.LastOut, rule)
	}
	switch r.Event {
	case eventHungLoading:
		return fmt.Errorf("%w: it took %d beats of the request, then none for %d cycles", driver.ErrHung, beats, timeout)
	case eventHungAnswering:
		return fmt.Errorf("%w: it gave %d beats of the response, then none (and no tlast) for %d cycles", driver.ErrHung, beats, timeout)
	case eventTimeStands:
		return fmt.Errorf("%w: cycle %d never ends, as with an endless loop in a process", driver.ErrHung, r.LastOut)
	case eventFinished:
		return fmt.Errorf("%w: it called $finish in cycle %d", driver.ErrCrashed, r.LastOut)
	case eventValidInReset:
		return broke("m_axis_tvalid is still high at the end of a reset")
	case eventUnaskedBeat:
		return broke("m_axis_tvalid is high with no request to answer")
	case eventValidDropped:
		return broke("m_axis_tvalid fell before its beat was taken")
	case eventBeatChanged:
		return broke("m_axis_tdata, tlast or tuser changed while the beat waited")
	case eventNoLast:
		return broke(fmt.Sprintf("no m_axis_tlast in %d beats, one more than the response has", beats))
	default:
		return fmt.Errorf("the simulator sent the unknown event %d", r.Event)
	}
}
