// Package measure runs vectors through a device, checks every response, and counts cycles.
package measure

import (
	"bytes"
	"context"
	"errors"
	"iter"
	"sync"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/encoding"
	"github.com/pqbench/pqbench/vectors"
)

// A Subject is a core on a device, with the scheme that it was built for.
type Subject struct {
	Device    driver.Device
	Scheme    *golden.Scheme
	Encodings map[string]encoding.Encoding // by operation
}

// Request lays a vector out as the core takes it.
func (s Subject) Request(v vectors.Vector) driver.Request {
	width := s.Device.Info().Width
	request := driver.Request{Op: v.Op.Code, Data: driver.Pack(s.Encodings[v.Op.Name].Apply(s.Scheme, v).Operands, width)}
	if v.ExtraBeats != 0 { // a long request starts over, as if two had run together
		length := len(request.Data) + v.ExtraBeats*width/8
		request.Data = bytes.Repeat(request.Data, length/len(request.Data)+1)[:length]
	}
	for _, field := range v.Op.Results {
		request.ResponseBytes += driver.Padded(field.Bytes, width)
	}
	return request
}

// A Fault is a core's failure on one vector.
type Fault struct {
	Vector  vectors.Vector
	Got     [][]byte // the results in the contract's form, if the response had the right length
	Data    []byte   // the response's beats as they came
	Latency uint64   // if there was a response
	Cause   error    // wraps ErrWrong, or one of the driver's faults of a core
}

func (f *Fault) Error() string {
	return f.Vector.Op.Name + ` on "` + f.Vector.Label + `": ` + f.Cause.Error()
}

func (f *Fault) Unwrap() error { return f.Cause }

// Blames tells whether an error is the core's fault, and not the host's or the link's.
func Blames(err error) bool {
	return errors.Is(err, ErrWrong) || errors.Is(err, driver.ErrHung) ||
		errors.Is(err, driver.ErrCrashed) || errors.Is(err, driver.ErrProtocol)
}

// Stream sends the vectors and hands each response to receive, unchecked. If the core hangs,
// crashes or breaks a stream rule, the error is a *Fault with the oldest unanswered vector.
func (s Subject) Stream(ctx context.Context, pace driver.Pace, all iter.Seq[vectors.Vector], receive func(vectors.Vector, driver.Response) error) error {
	var (
		mu       sync.Mutex
		inFlight []vectors.Vector
		answered vectors.Vector
	)
	requests := func(yield func(driver.Request) bool) {
		for v := range all {
			mu.Lock()
			inFlight = append(inFlight, v)
			mu.Unlock()
			if !yield(s.Request(v)) {
				return
			}
		}
	}
	err := s.Device.Stream(ctx, pace, requests, func(response driver.Response) error {
		mu.Lock()
		answered, inFlight[0] = inFlight[0], vectors.Vector{}
		inFlight = inFlight[1:]
		mu.Unlock()
		return receive(answered, response)
	})
	if len(inFlight) > 0 {
		answered = inFlight[0]
	}
	if Blames(err) && !errors.As(err, new(*Fault)) && answered.Op != nil {
		return &Fault{Vector: answered, Cause: err}
	}
	return err
}
