package link

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/pqbench/pqbench/driver/frame"
)

// A Port moves bytes to and from a board. One goroutine sends while another receives.
// Either may block for good, and no byte need arrive as it was sent.
type Port interface {
	Send(data []byte) error
	// Receive returns the bytes that have come, which may be none. They last until the next call.
	Receive() ([]byte, error)
	Close() error
}

// ErrAborted is the one error of a Port that leaves it usable: a transfer may have lost bytes.
var ErrAborted = errors.New("a transfer was aborted")

// A mishap is a fault of the link that sending again may get past.
type mishap string

func (m mishap) Error() string { return string(m) }

const (
	silence    mishap = "the board did not answer in time"
	damaged    mishap = "a frame from the board was damaged"
	rejected   mishap = "a frame to the board was damaged"
	outOfTurn  mishap = "a frame from the board came out of turn"
	boardReset mishap = "the board was reset"
	aborted    mishap = "a transfer was aborted"
)

type arrival struct {
	frame frame.Frame
	err   error
}

// A wire works a port on goroutines of its own, so that every wait has our deadline.
type wire struct {
	port     Port
	outbox   chan []byte
	arrivals chan arrival
	closing  chan struct{}
	deaf     chan struct{} // closed once nothing more will arrive
	deafErr  error
	heard    atomic.Int64 // bytes received
	inFrame  atomic.Bool  // the last of them was no flag
}

func newWire(port Port) *wire {
	// The outbox outlasts the most slots that an identity may state, so send never waits.
	w := &wire{
		port: port, outbox: make(chan []byte, 256), arrivals: make(chan arrival, 64),
		closing: make(chan struct{}), deaf: make(chan struct{}),
	}
	go w.write()
	go w.read()
	return w
}

func (w *wire) write() {
	for data := range w.outbox {
		if err := w.port.Send(data); err != nil {
			w.deliver(arrival{err: err})
		}
	}
}

func (w *wire) read() {
	defer close(w.deaf)
	var decoder frame.Decoder
	for {
		piece, err := w.port.Receive()
		if len(piece) > 0 {
			w.heard.Add(int64(len(piece)))
			w.inFrame.Store(piece[len(piece)-1] != frame.Flag)
		}
		for f, intact := range decoder.Frames(piece) {
			if intact {
				w.deliver(arrival{frame: f})
			} else {
				w.deliver(arrival{err: damaged})
			}
		}
		if errors.Is(err, ErrAborted) {
			w.deliver(arrival{err: err})
		} else if err != nil {
			w.deafErr = err
			return
		}
		select {
		case <-w.closing:
			return
		default:
		}
	}
}

func (w *wire) deliver(a arrival) {
	if errors.Is(a.err, ErrAborted) {
		a.err = aborted
	}
	select {
	case w.arrivals <- a:
	case <-w.closing:
	}
}

// send queues a frame. One that finds no room is lost like any other.
func (w *wire) send(f frame.Frame) {
	select {
	case w.outbox <- f.Append(make([]byte, 0, len(f.Body)+len(f.Body)/32+32)):
	default:
	}
}

// dropUnsent forgets the frames that have not reached the port.
func (w *wire) dropUnsent() {
	for {
		select {
		case <-w.outbox:
		default:
			return
		}
	}
}

// next waits for an intact frame. Any error but a mishap is final.
func (w *wire) next(ctx context.Context, deadline time.Time) (frame.Frame, error) {
	if err := ctx.Err(); err != nil {
		return frame.Frame{}, err
	}
	timer := time.NewTimer(time.Until(deadline))
	defer timer.Stop()
	var err error
	select {
	case a := <-w.arrivals:
		return a.frame, a.err
	case <-ctx.Done():
		return frame.Frame{}, ctx.Err()
	case <-timer.C:
		err = silence
	case <-w.deaf:
		err = w.deafErr
	}
	select { // what came in time still counts
	case a := <-w.arrivals:
		return a.frame, a.err
	default:
		return frame.Frame{}, err
	}
}

// close sends a last frame, whose answer ends a read that nothing else could, and frees the port.
func (w *wire) close(last frame.Frame) error {
	const grace = 300 * time.Millisecond
	close(w.closing)
	w.dropUnsent()
	w.send(last)
	close(w.outbox)
	select {
	case <-w.deaf:
	case <-time.After(grace):
	}
	closed := make(chan error, 1)
	go func() { closed <- w.port.Close() }()
	select {
	case err := <-closed:
		return err
	case <-time.After(grace):
		return nil // a write is stuck, and the port closes when that ends
	}
}
