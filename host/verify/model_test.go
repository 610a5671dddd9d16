package verify

import (
	"bytes"
	"context"
	"iter"
	"math"
	"slices"
	"testing"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/job"
	"github.com/pqbench/pqbench/host/manifest"
)

const modelWidth = 128

// A call is one request to a modelled core, with the answer that a fault may spoil.
type call struct {
	scheme     *golden.Scheme
	op         *golden.Op
	in, out    [][]byte // out is nil for a refusal
	extraBeats int
	cycles     int
	spare      []byte // fills a refusal and padding
	previous   *call
}

func (c *call) is(op string) bool { return c.op.Name == op && c.extraBeats == 0 }

func (c *call) part(operand int, name string) []byte {
	return c.op.Operands[operand].Part(c.in[operand], name)
}

// rejects tells whether a decapsulation's answer depends on z.
func (c *call) rejects() bool {
	if !c.is(golden.Decaps) || c.out == nil {
		return false
	}
	sk := slices.Clone(c.in[0])
	sk[len(sk)-1]++
	other, _ := c.op.Eval([][]byte{sk, c.in[1]})
	return !bytes.Equal(other[0], c.out[0])
}

// accept gives some answer that is neither a refusal nor the rejection secret.
func (c *call) accept() {
	c.out = nil
	for _, field := range c.op.Results {
		c.out = append(c.out, bytes.Repeat([]byte{1}, field.Bytes))
	}
}

// A model is a KEM core that answers from the golden model. Kyber's takes a time that follows its matrix.
type model struct {
	scheme *golden.Scheme
	fault  func(*call)
	last   *call
}

func (m *model) Info() driver.Info           { return driver.Info{Width: modelWidth} }
func (m *model) Capacity(driver.Request) int { return math.MaxInt }
func (m *model) Close() error                { return nil }

func (m *model) Reset(context.Context) error {
	m.last = nil
	return nil
}

func (m *model) Stream(_ context.Context, _ driver.Pace, requests iter.Seq[driver.Request], receive func(driver.Response) error) error {
	for request := range requests {
		if err := receive(m.answer(request)); err != nil {
			return err
		}
	}
	return nil
}

func (m *model) answer(request driver.Request) driver.Response {
	c := &call{scheme: m.scheme, cycles: 100, spare: make([]byte, modelWidth/8), previous: m.last}
	c.op = m.scheme.Ops[slices.IndexFunc(m.scheme.Ops, func(op *golden.Op) bool { return op.Code == request.Op })]
	if c.extraBeats = len(request.Data)*8/modelWidth - driver.Beats(golden.Lengths(c.op.Operands), modelWidth); c.extraBeats == 0 {
		c.in, _ = driver.Unpack(request.Data, golden.Lengths(c.op.Operands), modelWidth)
		c.out, _ = c.op.Eval(c.in)
	}
	if m.scheme.Family == golden.Kyber && c.out != nil {
		rho := c.part(0, golden.MatrixSeed)
		if c.is(golden.KeyGen) {
			rho = c.op.Results[0].Part(c.out[0], golden.MatrixSeed)
		}
		c.cycles += int(rho[0]) + int(rho[31])
	}
	m.fault(c)
	m.last = c
	response := driver.Response{LastOut: uint64(c.cycles)}
	if c.out == nil {
		response.Status, response.Data = 1, c.spare
	}
	for _, result := range c.out {
		response.Data = slices.Concat(response.Data, result, c.spare[:driver.Padded(len(result), modelWidth)-len(result)])
	}
	return response
}

func modelJob(t *testing.T, name string, fault func(*call)) (*model, job.Job) {
	t.Helper()
	scheme, err := golden.SchemeByName(name)
	if err != nil {
		t.Fatal(err)
	}
	ops := []string{golden.KeyGen, golden.Encaps, golden.Decaps}
	return &model{scheme: scheme, fault: fault}, job.Job{Build: manifest.Build{Core: "model", Scheme: name, Ops: ops}, Ops: ops, Seed: 1, Vectors: 8}
}

// A simulatedModel notes the conditions that it is powered up in.
type simulatedModel struct {
	*model
	conditions driver.Conditions
}

func (m *simulatedModel) PowerUp(ctx context.Context, conditions driver.Conditions) error {
	m.conditions = conditions
	return m.Reset(ctx)
}

func (m *simulatedModel) Interrupt(context.Context, driver.Request, int) error { return nil }
