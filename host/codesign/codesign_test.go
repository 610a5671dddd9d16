package codesign

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/codesign/codesigntest"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/vectors"
)

func newDevice(t *testing.T, scheme, ops string) *codesigntest.Device {
	t.Helper()
	s, err := golden.SchemeByName(scheme)
	if err != nil {
		t.Fatal(err)
	}
	return &codesigntest.Device{Scheme: s, Ops: strings.Fields(ops)}
}

func trace(t *testing.T, device *codesigntest.Device, name string) (*Trace, error) {
	t.Helper()
	op, err := device.Scheme.Op(name)
	if err != nil {
		t.Fatal(err)
	}
	return Record(t.Context(), device.Subject(), device.Ops, op, 1, 2)
}

func TestEverySetOfOperationsIsByteExact(t *testing.T) {
	for _, s := range golden.Schemes() {
		ring, kem := s.Ops[:len(s.Ops)-3], s.Ops[len(s.Ops)-3:]
		for _, op := range kem {
			v := vectors.Random(s, op, 1, 0)
			for set := range 1 << len(ring) {
				device := &codesigntest.Device{Scheme: s, Holds: 1 + set%5}
				for i, offered := range ring {
					if set>>i&1 == 1 {
						device.Ops = append(device.Ops, offered.Name)
					}
				}
				core := New(t.Context(), device.Subject(), device.Ops)
				if err := check(core.Run, v); err != nil {
					t.Fatalf("%s %s with %v: %v", s.Name, op.Name, device.Ops, err)
				}
				if set == 0 && len(core.OnHost) == 0 || len(device.Ops) == len(ring) && len(core.OnHost) > 0 {
					t.Fatalf("%s %s with %v leaves %v to the host", s.Name, op.Name, device.Ops, core.OnHost)
				}
			}
		}
	}
}

func TestTheBestOperationsAreChosen(t *testing.T) {
	const all = "mul dot ntt intt basemul matvec rowvec mulq inv3 invq"
	for _, c := range []struct{ scheme, offered, op, want string }{
		{"ml-kem-768", all, "keygen", "map[matvec:1 ntt:6] in 2 trips, []"},
		{"ml-kem-768", all, "decaps", "map[matvec:1 rowvec:2] in 2 trips, []"},
		{"ml-kem-768", "mul dot ntt intt basemul", "encaps", "map[basemul:12 intt:4 ntt:3] in 3 trips, [sums of products]"},
		{"kyber512", "mul", "encaps", "map[mul:6] in 1 trips, [intt sums of products]"},
		{"kyber512", "ntt", "keygen", "map[ntt:4] in 1 trips, [basemul]"},
		{"kyber512", all + " encaps", "encaps", "map[encaps:1] in 1 trips, []"},
		{"saber", all, "encaps", "map[dot:1 matvec:1] in 1 trips, []"},
		{"saber", "mul dot", "decaps", "map[dot:5] in 2 trips, []"},
		{"ntruhrss701", all, "keygen", "map[inv3:1 invq:1 mul:5] in 7 trips, []"},
		{"ntruhrss701", "mul mulq", "keygen", "map[mul:5 mulq:8] in 13 trips, [inv3 the inverse mod 2]"},
		{"ntruhps2048509", "mul", "decaps", "map[mul:2] in 2 trips, [mulq]"},
	} {
		got, err := trace(t, newDevice(t, c.scheme, c.offered), c.op)
		if err != nil {
			t.Fatal(err)
		}
		if u := got.runs[0].Usage; fmt.Sprintf("%v in %d trips, %v", u.Calls, u.RoundTrips, u.OnHost) != c.want {
			t.Errorf("%s %s with %s: %+v, want %s", c.scheme, c.op, c.offered, u, c.want)
		}
	}
}

func TestAFaultInAnyResponseIsBlamedOnTheCore(t *testing.T) {
	for _, scheme := range []string{"kyber512", "lightsaber", "ntruhps2048509"} {
		for _, op := range []string{golden.KeyGen, golden.Encaps, golden.Decaps} {
			device := newDevice(t, scheme, "mul mulq ntt intt basemul")
			right, err := trace(t, device, op)
			if err != nil {
				t.Fatal(err)
			}
			for bad := range right.Verified() / 2 {
				want, seen := []error{measure.ErrWrong, driver.ErrHung}[bad%2], 0
				device.Spoil = func(response *driver.Response) error {
					if seen++; seen-1 == bad && bad%2 == 1 {
						return driver.ErrHung
					} else if seen-1 == bad {
						response.Data[0] ^= 1 // which rounding would often hide from the KEM's result
					}
					return nil
				}
				if _, err := trace(t, device, op); !errors.Is(err, want) || !errors.As(err, new(*measure.Fault)) {
					t.Errorf("%s %s, response %d: got %v, want %v", scheme, op, bad, err, want)
				}
			}
		}
	}
}

func TestAWholeKEMCoreRefusesAsTheGoldenModelDoes(t *testing.T) {
	device := newDevice(t, "ml-kem-512", "encaps")
	_, encaps, _ := device.Scheme.KEMOps()
	core := New(t.Context(), device.Subject(), device.Ops)
	corners := vectors.Corners(device.Scheme, encaps)
	for _, v := range corners {
		if err := check(core.Run, v); errors.Is(err, golden.ErrRefused) != v.Refused || !v.Refused && err != nil {
			t.Errorf("%s: got %v", v.Label, err)
		}
	}
	if core.Calls[golden.Encaps] != len(corners) {
		t.Errorf("the core saw %v of %d requests", core.Calls, len(corners))
	}
}

func completed(t *testing.T, r record.Record) *record.Codesign {
	t.Helper()
	device := newDevice(t, "saber", "mul")
	device.Spoil = func(*driver.Response) error {
		time.Sleep(time.Millisecond)
		return nil
	}
	got, err := trace(t, device, golden.KeyGen)
	options := DefaultOptions()
	options.Trials = 10
	if err == nil {
		err = got.Complete(t.Context(), options, &r)
	}
	if err != nil {
		t.Fatal(err)
	}
	return r.Codesign
}

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-9*math.Abs(b) }

func TestFiguresAddUp(t *testing.T) {
	c := completed(t, record.Record{Target: driver.LinkSim, Synthesis: record.Synthesis{ClockMHz: 200}})
	if c.CoreCycles != 9*codesigntest.Cycles || c.CoreUS != 4.5 || c.BytesToCore != 9*1024 || c.BytesFromCore != 9*512 {
		t.Errorf("nine products were counted as %+v", c)
	}
	h := c.Host
	parts := []float64{h.Hashing.Center, h.Sampling.Center, h.Packing.Center, h.Ring.Center}
	if slices.Min(parts) <= 0 || !near(parts[0]+parts[1]+parts[2]+parts[3], h.Total.Center) {
		t.Errorf("the host's parts are %+v", h)
	}
	if want := 100*h.Total.Center + 4.5 + 9*1536/0.3 + 1000; !near(c.SlowHost.Over(record.LinkUART).TotalUS, want) {
		t.Errorf("slow host: %+v, want %g µs over UART", c.SlowHost, want)
	}
	if c := completed(t, record.Record{Target: driver.LinkSim}); c.Links != nil || c.CoreUS != 0 || c.BreakEvenBytesPerS != 0 {
		t.Errorf("times without a clock: %+v", c)
	}
}

func TestOnlyARealBoardsLinkIsMeasured(t *testing.T) {
	for _, simulated := range []bool{false, true} {
		c := completed(t, record.Record{Target: driver.LinkXDMA, SimulatedBoard: simulated, Link: record.Link{RunningMHz: 250}})
		for _, total := range c.Links {
			if want := !simulated && total.Link == record.LinkPCIe; total.Measured != want || want && total.LinkUS < 8000 {
				t.Errorf("simulated %t: %+v", simulated, total)
			}
		}
	}
}

func TestALinkAtTheBreakEvenSpeedMatchesSoftware(t *testing.T) {
	c := &record.Codesign{BytesToCore: 3000, BytesFromCore: 1000, CoreUS: 10, BaselineUS: record.Estimate{Center: 50}}
	c.Host.Total.Center = 20
	o := outlook(c, []record.LinkTotal{Link{MBPerS: 200}.model(record.LinkBus, c)}, 1)
	if !near(o.BreakEvenBytesPerS, 200e6) || !near(o.Links[0].SpeedUp, 1) || o.AmdahlLimit != 2.5 {
		t.Errorf("got %+v", o)
	}
	if c.CoreUS = 31; outlook(c, o.Links, 1).BreakEvenBytesPerS != 0 {
		t.Error("a core slower than software breaks even")
	}
}
