package simboard

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/driver/sim"
	"github.com/pqbench/pqbench/driver/uart"
	"github.com/pqbench/pqbench/host/board"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
	"github.com/pqbench/pqbench/host/verilate"
)

// bare is the plan's core in the plain simulator, which a board must match.
func bare(t testing.TB, plan board.Plan) driver.Device {
	tools, store := toolchaintest.Require(t, "verilator")
	model := must(verilate.Core(t.Context(), tools, store, plan.Core.Sim, verilate.Options{}))(t)
	device := must(sim.Open(t.Context(), model, driver.Conditions{}))(t)
	t.Cleanup(func() { _ = device.Close() })
	return device
}

func expectAlike(t *testing.T, device, reference driver.Device, pace driver.Pace, requests []driver.Request) {
	t.Helper()
	got := must(exchange(t.Context(), device, pace, requests))(t)
	want := must(exchange(t.Context(), reference, pace, requests))(t)
	if len(got) != len(want) {
		t.Fatalf("%d responses, want %d", len(got), len(want))
	}
	for i := range want {
		if !reflect.DeepEqual(got[i], want[i]) {
			t.Fatalf("pace %d, response %d:\n got %+v\nwant %+v", pace, i, got[i], want[i])
		}
	}
}

func expectSameAsSimulation(t *testing.T, device, reference driver.Device, mostBeats int) {
	width := device.Info().Width
	expectAlike(t, device, reference, driver.Alone, randomRequests(1, 300, 3, width))
	expectAlike(t, device, reference, driver.Alone, randomRequests(2, 30, mostBeats, width))
	for seed := range uint64(32) {
		expectAlike(t, device, reference, driver.BackToBack, randomRequests(seed, 1+int(seed%16), 1+int(seed/16)*10, width))
	}
	if retries := device.Info().Board.Retries; retries != 0 {
		t.Errorf("%d retries on a clean link", retries)
	}
}

func TestBoardMatchesSimulationToTheCycle(t *testing.T) {
	onBothLinks(t, func(t *testing.T, r *rig) {
		expectSameAsSimulation(t, r.open(calm), bare(t, smallPlan(t, r.kind)), 255)
	})
}

func TestWidestCoreMatchesSimulation(t *testing.T) {
	t.Parallel()
	plan := widePlan(t)
	r := newRig(t, driver.LinkXDMA, compile(t, plan), plan.Clock.Hz)
	expectSameAsSimulation(t, r.open(calm), bare(t, plan), 100)
}

func TestBoardIdentifiesItself(t *testing.T) {
	onBothLinks(t, func(t *testing.T, r *rig) {
		plan, device := smallPlan(t, r.kind), r.open(calm)
		want := driver.Info{Link: r.kind, Width: 32, Board: &driver.Board{
			Name: "generic", Simulated: true, Core: "probe", Scheme: "saber", Ops: []uint8{1},
			ClockHz: plan.Clock.Hz, SourceHash: plan.Core.SourceHash,
		}}
		if got := device.Info(); !reflect.DeepEqual(got, want) || device.Identity().BuildID != plan.ID {
			t.Errorf("got %+v of %+v, want %+v", got, got.Board, want.Board)
		}
		request := driver.Request{Data: make([]byte, 512), ResponseBytes: 256}
		if got := device.Capacity(request); got != 3 {
			t.Errorf("capacity %d, want 3: a fourth response would leave no beat to spare", got)
		}
		_, err := exchange(t.Context(), device, driver.BackToBack, []driver.Request{request, request, request, request})
		expectLinkError(t, err, "do not fit the board")
	})
}

func TestFaultsOfTheCoreAreBlamedOnItAndReset(t *testing.T) {
	onBothLinks(t, func(t *testing.T, r *rig) {
		device, reference := r.open(calm), bare(t, smallPlan(t, r.kind))
		device.SetTimeoutCycles(110_000)
		beats := func(op uint8, n int) driver.Request {
			return driver.Request{Op: op, Data: make([]byte, 4*n), ResponseBytes: 4 * n}
		}
		for _, c := range []struct {
			request driver.Request
			want    error
		}{
			{beats(opHang, 1), driver.ErrHung}, {beats(opHang, 200), driver.ErrHung},
			{beats(opEndless, 1), driver.ErrHung}, {beats(opStray, 1), driver.ErrProtocol},
		} {
			if _, err := exchange(t.Context(), device, driver.Alone, []driver.Request{c.request, beats(0, 200), beats(0, 200)}); !errors.Is(err, c.want) {
				t.Errorf("operation %#x: %v, want %v", c.request.Op, err, c.want)
			}
			if err := device.Reset(t.Context()); err != nil {
				t.Fatal(err)
			}
			expectAlike(t, device, reference, driver.Alone, randomRequests(3, 3, 8, 32))
		}
		// Several time-outs long, but never still for one; the next requests arrive meanwhile.
		expectAlike(t, device, reference, driver.Alone, append([]driver.Request{beats(opSlow, 5)}, randomRequests(4, 8, 100, 32)...))
	})
}

// expectLinkError checks that an error names its cause, and does not blame the core.
func expectLinkError(t *testing.T, err error, phrases ...string) {
	t.Helper()
	if err == nil || errors.Is(err, driver.ErrHung) || errors.Is(err, driver.ErrProtocol) || errors.Is(err, driver.ErrCrashed) {
		t.Fatalf("got %v, want an error of the link", err)
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) {
			t.Errorf("%q lacks %q", err, phrase)
		}
	}
}

func TestBaudRateTwoPercentOff(t *testing.T) {
	t.Parallel()
	// The fewest cycles to a bit, and a number that is not whole, leave the least margin.
	for _, mhz := range []float64{4, 4.6} {
		on := board.Generic(driver.LinkUART, uart.DefaultBaud)
		on.BufferBytes, on.ClockMHz = 2048, mhz
		plan := probePlan(t, on, "32", 32)
		r := newRig(t, driver.LinkUART, compile(t, plan), plan.Clock.Hz)
		device, reference := r.open(calm), bare(t, plan)
		for _, permille := range []int64{-20, 20} {
			r.baudPermille.Store(permille)
			expectAlike(t, device, reference, driver.Alone, randomRequests(5, 20, 255, 32))
		}
		if retries := device.Info().Board.Retries; retries != 0 {
			t.Errorf("%d retries at %v MHz", retries, mhz)
		}
	}
}
