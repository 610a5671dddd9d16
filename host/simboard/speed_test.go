package simboard

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/driver/frame"
	"github.com/pqbench/pqbench/driver/uart"
	"github.com/pqbench/pqbench/host/board"
)

// slowLine passes bytes on at a baud rate, and a delay later. Time is kept by a schedule, so a
// late wake-up delays bytes without taking any from the line's capacity.
func slowLine(b *testing.B, baud int, delay time.Duration) *meddler {
	type parcel struct {
		due     time.Time
		deliver func()
	}
	parcels := make(chan parcel, 4096)
	go func() {
		for {
			select {
			case p := <-parcels:
				time.Sleep(time.Until(p.due))
				p.deliver()
			case <-b.Context().Done():
				return
			}
		}
	}()
	var free time.Time
	flags := 0
	return new(meddler(func(piece []byte, pass func([]byte)) {
		var kept []byte
		for _, c := range piece {
			if flags++; c != frame.Flag {
				flags = 0
			}
			if flags <= 2 { // further ones only fill a PCIe beat
				kept = append(kept, c)
			}
		}
		if now := time.Now(); free.Before(now) {
			free = now
		}
		for len(kept) > 0 {
			part := kept[:min(len(kept), baud/4000)] // 2.5 ms of the line
			kept, free = kept[len(part):], free.Add(time.Duration(len(part))*10*time.Second/time.Duration(baud))
			parcels <- parcel{free.Add(delay), func() { pass(part) }}
		}
	}))
}

// BenchmarkLinkUse gives the share of the busier direction that payload fills. The serial driver
// talks to the shell's RTL, with the iCEBreaker's buffers, a byte at a time and not bit by bit,
// so that the simulation keeps up with a line that is paced in real time.
func BenchmarkLinkUse(b *testing.B) {
	const usbDelay = 16 * time.Millisecond
	on := board.Generic(driver.LinkXDMA, 0)
	on.Device = "up5k"
	plan := probePlan(b, on, "32", 32)
	model := compile(b, plan)
	for _, baud := range []int{115_200, uart.DefaultBaud} {
		for _, shape := range []struct {
			name  string
			op    uint8
			bytes int
		}{{"ntt", 0, 512}, {"mul", opHalve, 1024}, {"ntru-mul", opHalve, 2808}} {
			b.Run(fmt.Sprint("baud=", baud, "/like=", shape.name), func(b *testing.B) {
				r := newRig(b, driver.LinkUART, model, plan.Clock.Hz)
				r.toBoard.Store(slowLine(b, baud, 0))
				r.toHost.Store(slowLine(b, baud, usbDelay))
				device, random := r.open(calm), rand.NewChaCha8([32]byte{})
				requests := make([]driver.Request, baud/shape.bytes) // ten seconds' worth
				for i := range requests {
					requests[i] = driver.Request{Op: shape.op, Data: make([]byte, shape.bytes), ResponseBytes: shape.bytes}
					_, _ = random.Read(requests[i].Data)
				}
				for b.Loop() {
					must(exchange(b.Context(), device, driver.Alone, requests))(b)
				}
				payloadBits := float64(10 * b.N * len(requests) * shape.bytes)
				b.ReportMetric(100*payloadBits/b.Elapsed().Seconds()/float64(baud), "%payload")
			})
		}
	}
}
