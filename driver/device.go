// Package driver defines how the host talks to a core, wherever that core runs.
// It moves beats and counts cycles, and knows no cryptography.
package driver

import (
	"context"
	"errors"
	"iter"
)

// A Device is one core behind a link. It serves one caller at a time.
type Device interface {
	// Info describes the device.
	Info() Info
	// Reset resets the core, also a hung one, and drops whatever was in flight.
	Reset(ctx context.Context) error
	// Capacity is how many requests of this size one BackToBack stream may hold.
	Capacity(r Request) int
	// Stream sends the requests, with several in flight on the link, and hands each response to
	// receive, in order. The requests may be drawn on another goroutine than the one that calls
	// receive, but not after Stream returns. An error from receive ends the stream and is returned.
	// After any error, Reset before streaming again.
	Stream(ctx context.Context, pace Pace, requests iter.Seq[Request], receive func(Response) error) error
	// Close releases the link.
	Close() error
}

// Pace says when a request is offered to the core.
type Pace uint8

const (
	// Alone offers each request to an idle core, which measures latency.
	Alone Pace = iota
	// BackToBack offers each request right behind the last, which measures the interval.
	BackToBack
)

// The links that a device can sit behind.
const (
	LinkSim  = "sim"
	LinkUART = "uart"
	LinkXDMA = "xdma"
)

// Info describes a device.
type Info struct {
	Link  string
	Width int    // bits in a beat
	Board *Board // nil for the simulator
}

// Board is what a board's shell says of itself, and how its link has fared.
type Board struct {
	Name       string
	Simulated  bool
	Core       string
	Preset     string
	Scheme     string
	Ops        []uint8
	ClockHz    int
	SourceHash string
	BuildID    string // tells one bitstream of those sources from another
	Retries    int    // frames sent again since the device was opened
}

// A Request is one packet on the core's input.
type Request struct {
	Op            uint8
	Data          []byte // whole beats
	ResponseBytes int    // the longest right response; a device may cut a longer one a beat past this
}

// A Response is one packet from the core's output, with the cycles of its request's milestones.
// Cycles share one origin within a BackToBack stream; otherwise only within the response.
type Response struct {
	Status   uint8
	Data     []byte // whole beats, owned by the receiver
	Offered  uint64 // the first beat of the request was offered
	Loaded   uint64 // the last beat of the request was taken
	FirstOut uint64 // the first beat of the response left
	LastOut  uint64 // the last beat of the response left
	Rhythm   uint64 // digests the cycle of every beat, counted from Offered; the simulator only
}

// Latency counts the cycles from the first beat offered through the last beat out.
func (r Response) Latency() uint64 { return r.LastOut - r.Offered + 1 }

// Faults of the core itself, which Stream wraps. Any other error is the link's or the host's.
var (
	ErrHung     = errors.New("the core hung")
	ErrCrashed  = errors.New("the core stopped the simulation")
	ErrProtocol = errors.New("the core broke a stream rule")
)

// Call sends one request to an idle core and returns its response.
func Call(ctx context.Context, device Device, request Request) (Response, error) {
	var response Response
	only := func(yield func(Request) bool) { yield(request) }
	err := device.Stream(ctx, Alone, only, func(r Response) error {
		response = r
		return nil
	})
	return response, err
}
