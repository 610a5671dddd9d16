package simboard

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/driver/link"
	"github.com/pqbench/pqbench/driver/uart"
)

// spoiler flips, drops, repeats and inserts bytes about every distance bytes, and cuts the rest
// into pieces at random.
func spoiler(seed uint64, distance int, faults *atomic.Int64) *meddler {
	var mu sync.Mutex // a board that was switched off may still be heard
	random := rand.New(rand.NewPCG(seed, 1))
	return new(meddler(func(piece []byte, pass func([]byte)) {
		mu.Lock()
		defer mu.Unlock()
		var out []byte
		for i := 0; i < len(piece); i++ {
			if random.IntN(distance) != 0 {
				out = append(out, piece[i])
				continue
			}
			faults.Add(1)
			switch random.IntN(7) {
			case 0, 1:
				out = append(out, piece[i]^1<<random.IntN(8))
			case 2: // dropped
			case 3:
				i += random.IntN(80) // a burst is dropped
			case 4:
				out = append(out, piece[i], piece[i])
			case 5: // a burst comes twice, which may be whole frames
				out = append(append(out, piece[i]), piece[max(0, i-random.IntN(80)):i+1]...)
			case 6:
				out = append(out, []byte{0x7e, 0x7d, byte(random.Uint32())}[random.IntN(3)], piece[i])
			}
		}
		for len(out) > 0 {
			n := min(len(out), 1+random.IntN(200))
			pass(out[:n])
			out = out[n:]
		}
	}))
}

// surviveFaults checks every response, and its cycles, until that many faults have struck.
func surviveFaults(t *testing.T, r *rig, count int64) {
	device, reference := r.open(hasty), bare(t, smallPlan(t, r.kind))
	device.SetTimeoutCycles(1000)
	var faults atomic.Int64
	r.toBoard.Store(spoiler(1, 500, &faults))
	r.toHost.Store(spoiler(2, 2500, &faults))
	checked := 0
	for seed := uint64(0); faults.Load() < count; seed++ {
		expectAlike(t, device, reference, driver.Alone, randomRequests(seed, 40, 12, 32))
		expectAlike(t, device, reference, driver.BackToBack, randomRequests(seed, 4, 6, 32))
		checked += 44
	}
	retries := device.Info().Board.Retries
	if retries == 0 {
		t.Error("no retry was counted")
	}
	t.Logf("%d faults, %d frames sent again, %d responses right to the cycle", faults.Load(), retries, checked)
}

func TestNoFaultOfTheLinkGetsThrough(t *testing.T) {
	onBothLinks(t, func(t *testing.T, r *rig) { surviveFaults(t, r, 300) })
}

func TestNoiseBeforeTheFirstFrame(t *testing.T) {
	onBothLinks(t, func(t *testing.T, r *rig) {
		noise := make([]byte, 1500)
		_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
		noisy := func() *meddler {
			var once sync.Once
			return new(meddler(func(piece []byte, pass func([]byte)) {
				once.Do(func() { pass(append(slices.Clone(noise), 0x7d)) })
				pass(piece)
			}))
		}
		r.toBoard.Store(noisy())
		r.toHost.Store(noisy())
		device := r.open(calm)
		expectAlike(t, device, bare(t, smallPlan(t, r.kind)), driver.Alone, randomRequests(1, 5, 20, 32))
		if retries := device.Info().Board.Retries; retries != 0 {
			t.Errorf("the noise cost %d retries", retries)
		}
	})
}

// disturb streams requests, and calls act once ten of them are answered.
func disturb(ctx context.Context, t *testing.T, r *rig, device driver.Device, act func()) (answered int, err error) {
	requests := randomRequests(6, 200, 40, 32)
	want := must(exchange(t.Context(), bare(t, smallPlan(t, r.kind)), driver.Alone, requests))(t)
	err = device.Stream(ctx, driver.Alone, slices.Values(requests), func(got driver.Response) error {
		if !reflect.DeepEqual(got.Data, want[answered].Data) || got.Latency() != want[answered].Latency() {
			t.Errorf("response %d is wrong", answered)
		}
		if answered++; answered == 10 {
			act()
		}
		return nil
	})
	return answered, err
}

func TestBoardResetInMidRun(t *testing.T) {
	onBothLinks(t, func(t *testing.T, r *rig) {
		device := r.open(hasty)
		answered, err := disturb(t.Context(), t, r, device, r.powerCycle)
		if err != nil || answered != 200 || device.Info().Board.Retries == 0 {
			t.Errorf("%d answers and %d retries: %v", answered, device.Info().Board.Retries, err)
		}
	})
}

func TestBoardThatComesBackWithAnotherBitstream(t *testing.T) {
	t.Parallel()
	plan, other := smallPlan(t, driver.LinkXDMA), widePlan(t)
	r := newRig(t, driver.LinkXDMA, compile(t, plan), plan.Clock.Hz)
	r.model = compile(t, other)
	_, err := disturb(t.Context(), t, r, r.open(hasty), r.powerCycle)
	expectLinkError(t, err, "another bitstream")
}

func TestBoardUnpluggedInMidRun(t *testing.T) {
	onBothLinks(t, func(t *testing.T, r *rig) {
		_, err := disturb(t.Context(), t, r, r.open(calm), func() { _ = r.unplug() })
		expectLinkError(t, err, r.socket.Path, "is gone")
	})
}

var (
	mute      = new(meddler(func([]byte, func([]byte)) {}))
	impatient = link.Limits{Patience: 20 * time.Millisecond, GiveUp: 500 * time.Millisecond}
)

func TestSilentBoard(t *testing.T) {
	onBothLinks(t, func(t *testing.T, r *rig) {
		r.toBoard.Store(mute)
		_, err := r.dial(t.Context(), impatient)
		expectLinkError(t, err, "does not answer", "bitstream")

		r.toBoard.Store(nil)
		device := r.open(link.Limits{Patience: 20 * time.Millisecond, GiveUp: 2 * time.Second})
		_, err = disturb(t.Context(), t, r, device, func() { r.toHost.Store(mute) })
		expectLinkError(t, err, "gone silent")
	})
}

func TestWrongBaudRateIsNamed(t *testing.T) {
	t.Parallel()
	plan := smallPlan(t, driver.LinkUART)
	r := newRig(t, driver.LinkUART, compile(t, plan), plan.Clock.Hz)
	for _, baud := range []int{115200, 921600, 2000000} {
		_, err := uart.Open(t.Context(), r.socket.Path, baud, impatient)
		expectLinkError(t, err, "baud rate")
	}
	r.open(calm)
}

func TestLinkThatSpoilsEveryRequestIsGivenUp(t *testing.T) {
	onBothLinks(t, func(t *testing.T, r *rig) {
		device := r.open(hasty)
		r.toBoard.Store(new(meddler(func(piece []byte, pass func([]byte)) {
			pass(slices.DeleteFunc(piece, func(b byte) bool { return b == 0x11 })) // as software flow control does
		})))
		request := driver.Request{Data: []byte{1, 2, 0x11, 3}, ResponseBytes: 4}
		_, err := driver.Call(t.Context(), device, request)
		expectLinkError(t, err, "tries in a row failed")
	})
}

func TestInterruptLeavesTheBoardUsable(t *testing.T) {
	onBothLinks(t, func(t *testing.T, r *rig) {
		device := r.open(calm)
		_, err := r.dial(t.Context(), calm)
		expectLinkError(t, err, "in use by another program")

		ctx, interrupt := context.WithCancel(t.Context())
		if answered, err := disturb(ctx, t, r, device, interrupt); !errors.Is(err, context.Canceled) || answered != 10 {
			t.Errorf("%d answers, then %v", answered, err)
		}
		if err := device.Close(); err != nil {
			t.Error(err)
		}
		expectAlike(t, r.open(hasty), bare(t, smallPlan(t, r.kind)), driver.Alone, randomRequests(1, 5, 20, 32))
	})
}
