package simboard

import (
	"bytes"
	"io"
	"testing"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/driver/frame"
	"github.com/pqbench/pqbench/driver/link"
)

// directPort reaches a board with no driver between. Every so many reads are lost, if asked.
type directPort struct {
	*Board
	reads, abortEvery int
	buffer            [4096]byte
}

func newDirectPort(t *testing.T) *directPort {
	plan := smallPlan(t, driver.LinkXDMA)
	p := &directPort{Board: must(PowerOn(compile(t, plan), plan.Clock.Hz, io.Discard))(t)}
	t.Cleanup(func() { _ = p.Board.Close() })
	return p
}

func (p *directPort) Send(data []byte) error { return p.Board.Send(data, 1) }

func (p *directPort) Close() error { return nil }

func (p *directPort) Receive() ([]byte, error) {
	n, err := p.Read(p.buffer[:])
	if p.reads++; err == nil && p.abortEvery > 0 && p.reads%p.abortEvery == 0 {
		return nil, link.ErrAborted
	}
	return p.buffer[:n], err
}

// A host other than ours may send anything, and a held request must come to no harm.
func TestShellDropsWhatItCannotTake(t *testing.T) {
	t.Parallel()
	port := newDirectPort(t)
	var decoder frame.Decoder
	ask := func(want frame.Kind, frames ...frame.Frame) frame.Frame {
		t.Helper()
		for _, f := range frames {
			if err := port.Send(f.Append(nil)); err != nil {
				t.Fatal(err)
			}
		}
		for {
			for got, intact := range decoder.Frames(must(port.Receive())(t)) {
				if !intact {
					continue // the noise of power-on
				}
				if got.Kind != want {
					t.Fatalf("got a frame of kind %#x, want %#x", got.Kind, want)
				}
				return got
			}
		}
	}
	request := func(kind frame.Kind, sequence uint8, beats int, fill byte) frame.Frame {
		return frame.Frame{Kind: kind, Sequence: sequence, Beats: uint16(beats), Body: bytes.Repeat([]byte{fill}, 4*beats)}
	}
	if got := ask(frame.Reject, request(frame.Run, 0, 1, 0)); got.Code&frame.Greeted != 0 {
		t.Error("a board just powered on says that it was greeted")
	}
	ask(frame.Identify, frame.Frame{Kind: frame.Reset, Sequence: 254}, request(frame.Hold, 255, 200, 0x0f))
	short, long := request(frame.Run, 0, 2, 1), request(frame.Run, 0, 2, 1)
	short.Beats, long.Beats = 3, 1
	for _, bad := range []frame.Frame{
		request(frame.Run, 0, 400, 1), request(frame.Run, 0, 0, 1), request(frame.Run, 255, 1, 1), request(0x04, 0, 1, 1), short, long,
	} {
		ask(frame.Reject, bad)
	}
	result := ask(frame.Result, request(frame.Run, 0, 100, 0x55))
	responses := must(result.Responses(2, 32))(t)
	// The second response is cut off where the buffer of 256 beats ends.
	if result.Sequence != 1 || !bytes.Equal(responses[0].Data, bytes.Repeat([]byte{0xf0}, 800)) || !bytes.Equal(responses[1].Data, bytes.Repeat([]byte{0xaa}, 4*56)) {
		t.Errorf("result %d: %+v", result.Sequence, responses)
	}
}

func TestAbortedTransfersAreSentAgain(t *testing.T) {
	t.Parallel()
	port := newDirectPort(t)
	port.abortEvery = 7
	device := must(link.Open(t.Context(), port, link.Medium{}, hasty))(t)
	defer device.Close()
	expectAlike(t, device, bare(t, smallPlan(t, driver.LinkXDMA)), driver.Alone, randomRequests(1, 100, 40, 32))
	if device.Info().Board.Retries == 0 {
		t.Error("no retry was counted")
	}
}
