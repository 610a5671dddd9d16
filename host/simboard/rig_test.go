package simboard

import (
	"context"
	"io"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/driver/link"
	"github.com/pqbench/pqbench/driver/sim"
	"github.com/pqbench/pqbench/driver/uart"
	"github.com/pqbench/pqbench/driver/xdma"
	"github.com/pqbench/pqbench/host/board"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/manifest"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
)

// The operations of testdata/probe; the codes below 16 echo.
const (
	opHalve = 0x10
	opSlow  = 0xf0 + iota - 1
	opHang
	opStray
	opEndless
)

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func probePlan(t testing.TB, on board.Board, width design.Value, bits int) board.Plan {
	core, _, err := manifest.Open("testdata/probe")
	build := must(core, err)(t)
	return must(board.NewPlan(must(build.Build("", "saber", design.Params{"Width": width}))(t), bits, on, board.Settings{}))(t)
}

// smallPlan has buffers of 2 kB and 1 kB, so that they wrap and fill often.
func smallPlan(t testing.TB, kind string) board.Plan {
	on := board.Generic(kind, uart.DefaultBaud)
	on.BufferBytes = 2048
	return probePlan(t, on, "32", 32)
}

func widePlan(t testing.TB) board.Plan {
	return probePlan(t, board.Generic(driver.LinkXDMA, 0), "512", 512)
}

func compile(t testing.TB, plan board.Plan) sim.Model {
	tools, store := toolchaintest.Require(t, "verilator")
	return must(Compile(t.Context(), tools, store, must(plan.Simulation())(t), plan.Board.Link))(t)
}

func onBothLinks(t *testing.T, test func(*testing.T, *rig)) {
	for _, kind := range []string{driver.LinkUART, driver.LinkXDMA} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			plan := smallPlan(t, kind)
			test(t, newRig(t, kind, compile(t, plan), plan.Clock.Hz))
		})
	}
}

// A meddler stands in one direction of a link, and passes on what it likes.
type meddler func(piece []byte, pass func([]byte))

// A rig is Serve with a hand on the wires and on the power switch.
type rig struct {
	t               testing.TB
	kind            string
	model           sim.Model
	clockHz         int
	socket          *Socket
	toBoard, toHost atomic.Pointer[meddler]
	baudPermille    atomic.Int64 // how far the host's line is off
	board           atomic.Pointer[Board]
	unplug          func() error
}

func newRig(t testing.TB, kind string, model sim.Model, clockHz int) *rig {
	r := &rig{t: t, kind: kind, model: model, clockHz: clockHz, socket: must(Listen(kind, uart.DefaultBaud))(t)}
	r.unplug = sync.OnceValue(r.socket.Close)
	r.powerCycle()
	go relay(r.socket, &r.toBoard, func(piece []byte) {
		_ = r.board.Load().Send(piece, r.socket.Baud()*int(1000+r.baudPermille.Load())/1000) // it may be off
	})
	t.Cleanup(func() {
		_ = r.unplug()
		_ = r.board.Load().Close()
	})
	return r
}

func (r *rig) powerCycle() {
	fresh := must(PowerOn(r.model, r.clockHz, io.Discard))(r.t)
	if old := r.board.Swap(fresh); old != nil {
		_ = old.Close()
	}
	go relay(fresh, &r.toHost, func(piece []byte) { _, _ = r.socket.Write(piece) }) // it may be unplugged
}

func relay(from io.Reader, through *atomic.Pointer[meddler], pass func([]byte)) {
	for piece := make([]byte, 4096); ; {
		n, err := from.Read(piece)
		if err != nil {
			return
		}
		if meddle := through.Load(); meddle != nil {
			(*meddle)(piece[:n], pass)
		} else {
			pass(piece[:n])
		}
	}
}

func (r *rig) dial(ctx context.Context, limits link.Limits) (*link.Device, error) {
	if r.kind == driver.LinkUART {
		return uart.Open(ctx, r.socket.Path, uart.DefaultBaud, limits)
	}
	return xdma.Open(ctx, r.socket.Path, limits)
}

// calm limits never expire on a loaded machine; hasty ones keep a test of time-outs short.
var (
	calm  = link.Limits{Patience: 30 * time.Second}
	hasty = link.Limits{Patience: 10 * time.Millisecond, GiveUp: 30 * time.Second}
)

func (r *rig) open(limits link.Limits) *link.Device {
	device := must(r.dial(r.t.Context(), limits))(r.t)
	r.t.Cleanup(func() { _ = device.Close() })
	return device
}

// randomRequests are rich in the bytes that the framing must escape.
func randomRequests(seed uint64, count, mostBeats, width int) []driver.Request {
	random := rand.New(rand.NewPCG(seed, 0))
	requests := make([]driver.Request, count)
	for i := range requests {
		data := make([]byte, (1+random.IntN(mostBeats))*width/8)
		for j := range data {
			data[j] = []byte{0x7e, 0x7d, ^byte(0x7e), ^byte(0x7d), byte(random.Uint32())}[min(4, random.IntN(16))]
		}
		op := []uint8{0, 0, opHalve, uint8(random.IntN(16))}[random.IntN(4)]
		requests[i] = driver.Request{Op: op, Data: data, ResponseBytes: len(data)}
	}
	return requests
}

// exchange gives the responses with their cycles counted as the Device interface promises.
func exchange(ctx context.Context, device driver.Device, pace driver.Pace, requests []driver.Request) ([]driver.Response, error) {
	var responses []driver.Response
	var origin uint64
	err := device.Stream(ctx, pace, slices.Values(requests), func(r driver.Response) error {
		if pace == driver.Alone || responses == nil {
			origin = r.Offered
		}
		r.Offered, r.Loaded, r.FirstOut, r.LastOut, r.Rhythm = r.Offered-origin, r.Loaded-origin, r.FirstOut-origin, r.LastOut-origin, 0
		responses = append(responses, r)
		return nil
	})
	return responses, err
}
