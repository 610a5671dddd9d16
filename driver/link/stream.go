package link

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/driver/frame"
)

// mostFailures is how often in a row one run may meet a mishap.
const mostFailures = 24

// A run is the requests that the core takes back to back, and that one Result frame answers.
type run struct {
	requests      []driver.Request
	requestBytes  int
	responseBytes int
	answer        uint8 // the sequence number of its result, once it is sent
}

func (r *run) add(request driver.Request) {
	request.Data = slices.Clone(request.Data) // the caller may use its memory again
	r.requests = append(r.requests, request)
	r.requestBytes += len(request.Data)
	r.responseBytes += request.ResponseBytes
}

// room gives the bytes that the buffers hold, less a beat that shows a response to be too long.
func (d *Device) room() (requestBytes, responseBytes int) {
	beat := d.identity.Width / 8
	return d.identity.RequestBeats * beat, (d.identity.ResponseBeats - 1) * beat
}

// Capacity implements driver.Device.
func (d *Device) Capacity(r driver.Request) int {
	requestRoom, responseRoom := d.room()
	return min(d.identity.Slots, requestRoom/max(1, len(r.Data)), responseRoom/max(1, r.ResponseBytes))
}

// check refuses a run that the shell could not hold.
func (d *Device) check(r *run) error {
	requestRoom, responseRoom := d.room()
	switch size := len(r.requests[len(r.requests)-1].Data); {
	case size == 0 || size != driver.Padded(size, d.identity.Width):
		return fmt.Errorf("a request of %d bytes is not whole beats of %d bits", size, d.identity.Width)
	case len(r.requests) > d.identity.Slots || r.requestBytes > requestRoom || r.responseBytes > responseRoom:
		return fmt.Errorf("%d requests of %d bytes with responses of %d do not fit the board, which holds %d requests, %d bytes and %d bytes",
			len(r.requests), r.requestBytes, r.responseBytes, d.identity.Slots, requestRoom, responseRoom)
	}
	return nil
}

// Stream implements driver.Device.
func (d *Device) Stream(ctx context.Context, pace driver.Pace, requests iter.Seq[driver.Request], receive func(driver.Response) error) error {
	s := stream{Device: d, receive: receive, window: d.identity.Slots}
	current := new(run)
	for request := range requests {
		current.add(request)
		if err := d.check(current); err != nil {
			return cmp.Or(s.drain(ctx), d.named(err))
		}
		if pace == driver.Alone {
			if err := s.push(ctx, current); err != nil {
				return err
			}
			current = new(run)
		}
	}
	if len(current.requests) > 0 {
		s.queue = append(s.queue, current)
	}
	return s.drain(ctx)
}

// A stream keeps as many runs in flight as the shell's buffer holds.
type stream struct {
	*Device
	receive  func(driver.Response) error
	queue    []*run // not yet answered
	sent     int    // how many of them are in flight
	window   int    // the most in flight; it closes after a mishap, so that little is sent in vain
	failures int    // since the last result
}

// push returns once the run is on its way.
func (s *stream) push(ctx context.Context, r *run) error {
	s.queue = append(s.queue, r)
	for s.fill(); s.sent < len(s.queue); s.fill() {
		if err := s.advance(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (s *stream) drain(ctx context.Context) error {
	for s.fill(); len(s.queue) > 0; s.fill() {
		if err := s.advance(ctx); err != nil {
			return err
		}
	}
	return nil
}

// fill sends the runs that there is room for.
func (s *stream) fill() {
	room, _ := s.room()
	for i, r := range s.queue[:min(len(s.queue), s.window)] {
		if room -= r.requestBytes; room < 0 {
			return
		}
		if i == s.sent {
			s.send(r)
			s.sent++
		}
	}
}

func (s *stream) send(r *run) {
	for i, request := range r.requests {
		kind := frame.Hold
		if i == len(r.requests)-1 {
			kind = frame.Run
		}
		beats := uint16(len(request.Data) / (s.identity.Width / 8))
		s.wire.send(frame.Frame{Kind: kind, Sequence: s.sequence, Code: request.Op, Beats: beats, Body: request.Data})
		s.sequence++
	}
	r.answer = s.sequence
	s.backlog += r.requestBytes
}

// advance hands on the oldest run's responses, or else recovers from what befell it.
func (s *stream) advance(ctx context.Context) error {
	oldest := s.queue[0]
	result, err := s.await(ctx, oldest)
	if errors.As(err, new(mishap)) {
		return s.named(s.recover(ctx, err))
	} else if err != nil {
		return s.named(err)
	}
	s.queue, s.sent, s.backlog = s.queue[1:], s.sent-1, s.backlog-oldest.requestBytes
	s.window, s.failures = min(s.window+1, s.identity.Slots), 0
	responses, err := result.Responses(len(oldest.requests), s.identity.Width)
	if err != nil {
		return s.named(err)
	}
	for _, response := range responses {
		if err := s.receive(response); err != nil {
			return err
		}
	}
	return nil
}

// await waits for a run's result. Only the shell's own count of cycles can show the core hung.
func (s *stream) await(ctx context.Context, r *run) (frame.Frame, error) {
	const overhead = 32 // bytes of framing and events, for each request
	wait := s.allowance(r.requestBytes+r.responseBytes+overhead*len(r.requests), s.failures)
	ticks, moved, deadline := 0, 0, time.Now().Add(wait)
	for {
		f, err := s.wire.next(ctx, deadline)
		switch {
		case err != nil:
			return f, err
		case f.Kind == frame.Result && f.Sequence == r.answer:
			return f, nil
		case f.Kind == frame.Reject && f.Code&frame.Greeted == 0:
			return f, boardReset
		case f.Kind == frame.Reject:
			return f, rejected
		case f.Kind != frame.Busy || int(r.answer-f.Sequence) > len(r.requests):
			return f, outOfTurn
		}
		if step := int((f.Code - uint8(ticks)) % frame.Moved); step > 0 && step < frame.Moved/2 {
			ticks, deadline = ticks+step, time.Now().Add(wait)
		} else if time.Now().After(deadline) {
			return f, outOfTurn
		}
		if f.Code&frame.Moved != 0 {
			moved = ticks
		}
		if (ticks-moved-1)*frame.TickCycles > s.timeout {
			return f, fmt.Errorf("%w: it moved no beat for %d cycles", driver.ErrHung, s.timeout)
		}
	}
}

func (s *stream) recover(ctx context.Context, cause error) error {
	if s.failures++; s.failures == mostFailures {
		return fmt.Errorf("%d tries in a row failed, the last because %w: %s", mostFailures, cause, s.medium.Garbled)
	}
	for _, r := range s.queue[:s.sent] {
		s.retries.Add(int64(len(r.requests)))
	}
	s.sent, s.window = 0, 1
	return s.greet(ctx)
}
