// Package codesign runs the golden KEMs with their ring arithmetic on a core, and works out what
// that is worth against software.
package codesign

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/golden/ntru"
	"github.com/pqbench/pqbench/golden/phase"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/vectors"
)

// Usage is what a Core has done so far.
type Usage struct {
	Calls                      map[string]int // by operation
	RoundTrips                 int
	BytesToCore, BytesFromCore int
	Cycles                     int
	Waited                     time.Duration // for the device, which tells of a link only on a real board
	OnHost                     []string      // ring work that the core does not offer
}

// A Core runs a scheme's KEM with the help of a device. It serves one caller at a time.
type Core struct {
	Usage
	subject measure.Subject
	offered map[string]*golden.Op
	clock   *phase.Clock
	// scratch holds one operation's operands and requests. Fresh memory for each would cost the
	// host more time than the products that it saves, which no real driver would put up with.
	scratch []byte
	// exchange gets the responses: from the device, or from a transcript when the host is timed.
	exchange func([]call, []driver.Request) ([]driver.Response, error)
}

// A call is one request, in the contract's form.
type call struct {
	op       *golden.Op
	operands [][]byte
}

// New returns the co-design for a core that offers the named operations. Every response is checked
// against the golden model before it is used, and ctx bounds every later call.
func New(ctx context.Context, subject measure.Subject, ops []string) *Core {
	c := &Core{Usage: Usage{Calls: map[string]int{}}, subject: subject, offered: map[string]*golden.Op{}}
	for _, op := range subject.Scheme.Ops {
		if slices.Contains(ops, op.Name) {
			c.offered[op.Name] = op
		}
	}
	c.exchange = func(calls []call, requests []driver.Request) ([]driver.Response, error) {
		return c.stream(ctx, calls, requests)
	}
	return c
}

// Run is the Core's golden.Engine. An operation that the core offers whole goes to it as it is.
func (c *Core) Run(op *golden.Op, operands [][]byte) ([][]byte, error) {
	if err := op.CheckLengths(operands); err != nil {
		return nil, err
	}
	c.scratch = c.scratch[:0]
	if c.offers(op.Name) {
		return c.offload(call{op, operands})
	}
	s := c.subject.Scheme
	rings := golden.Rings{Kyber: kyberRing{c}, Saber: saberRing{c}, NTRU: ntruRing{c, ntru.Rq{N: s.N, Q: s.Q}}}
	return s.Engine(rings, c.clock)(op, operands)
}

func (c *Core) offers(name string) bool { return c.offered[name] != nil }

// onHost notes ring work that is about to run in software.
func (c *Core) onHost(work string) {
	c.clock.Enter(phase.Ring)
	if !slices.Contains(c.OnHost, work) {
		c.OnHost = append(c.OnHost, work)
	}
}

// encode lays a polynomial out in the scratch memory.
func (c *Core) encode(coefficients []uint16) []byte {
	c.clock.Enter(phase.Packing)
	start := len(c.scratch)
	c.scratch = golden.AppendEncoded(c.scratch, coefficients)
	return c.scratch[start:]
}

// request is Subject.Request, with its data in the scratch memory.
func (c *Core) request(call call) driver.Request {
	s, start, width := c.subject, len(c.scratch), c.subject.Device.Info().Width
	for _, field := range s.Encodings[call.op.Name].Apply(s.Scheme, vectors.Vector{Op: call.op, Operands: call.operands}).Operands {
		c.scratch = append(c.scratch, field...)
		c.scratch = append(c.scratch, make([]byte, driver.Padded(len(field), width)-len(field))...)
	}
	request := s.Request(vectors.Vector{Op: call.op})
	request.Data = c.scratch[start:]
	return request
}

// offload sends independent calls as one batch, and joins their results.
func (c *Core) offload(calls ...call) (results [][]byte, err error) {
	c.clock.Enter(phase.Packing)
	requests := make([]driver.Request, len(calls))
	for i, call := range calls {
		requests[i] = c.request(call)
	}
	responses, err := c.exchange(calls, requests)
	if err != nil {
		c.scratch = nil // a fault keeps its operands
		return nil, err
	}
	for i, call := range calls {
		if responses[i].Status != 0 {
			return nil, fmt.Errorf("%w by the core", golden.ErrRefused)
		}
		fields, _ := driver.Unpack(responses[i].Data, golden.Lengths(call.op.Results), c.subject.Device.Info().Width)
		results = append(results, c.subject.Encodings[call.op.Name].Decode(c.subject.Scheme, call.op, fields)...)
	}
	return results, nil
}

// stream sends the requests back to back, as many at a time as the device holds, and judges the
// responses only afterwards, so that Waited is the device's time alone.
func (c *Core) stream(ctx context.Context, calls []call, requests []driver.Request) (responses []driver.Response, err error) {
	device, capacity := c.subject.Device, len(requests)
	for i, request := range requests {
		capacity = min(capacity, device.Capacity(request))
		c.Calls[calls[i].op.Name]++
		c.BytesToCore += len(request.Data)
	}
	vector := func(i int) vectors.Vector {
		return vectors.Make(fmt.Sprintf("request %d of a batch of %d", i+1, len(calls)), calls[i].op, calls[i].operands)
	}
	for burst := range slices.Chunk(requests, max(1, capacity)) {
		pace, first, start := driver.BackToBack, len(responses), time.Now()
		if len(burst) == 1 {
			pace = driver.Alone
		}
		err := device.Stream(ctx, pace, slices.Values(burst), func(response driver.Response) error {
			responses = append(responses, response)
			return nil
		})
		if measure.Blames(err) {
			return nil, &measure.Fault{Vector: vector(min(len(responses), len(calls)-1)), Cause: err}
		} else if err != nil {
			return nil, err
		}
		c.Waited += time.Since(start)
		c.RoundTrips++
		c.Cycles += int(responses[len(responses)-1].LastOut-responses[first].Offered) + 1
	}
	for i, response := range responses {
		c.BytesFromCore += len(response.Data)
		if err := c.subject.Judge(vector(i), response); err != nil {
			return nil, err
		}
	}
	return responses, nil
}
