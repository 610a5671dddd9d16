package codesign

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/stats"
)

// A Link is the model of one: it takes bytes ÷ speed, and a fixed delay for each round trip.
type Link struct {
	MBPerS float64
	Delay  time.Duration
}

// Options say how the host is timed and what is assumed of the links.
type Options struct {
	Trials          int
	SlowHost        float64 // how many times slower the second, modelled host is
	Bus, PCIe, UART Link
}

// How many inputs of each operation go through the core. A Trace keeps all their responses.
const (
	DefaultVectors = 8
	MaxVectors     = 10_000
)

// DefaultOptions are explained in docs/codesign.md.
func DefaultOptions() Options {
	return Options{
		Trials: 200, SlowHost: 100,
		Bus:  Link{MBPerS: 4000, Delay: 500 * time.Nanosecond},
		PCIe: Link{MBPerS: 3200, Delay: 20 * time.Microsecond},
		UART: Link{MBPerS: 0.3, Delay: time.Millisecond},
	}
}

// Links finds the links by their names in a record.
func (o *Options) Links() map[string]*Link {
	return map[string]*Link{record.LinkBus: &o.Bus, record.LinkPCIe: &o.PCIe, record.LinkUART: &o.UART}
}

// Check refuses options that give no meaningful figure.
func (o Options) Check() error {
	sane := func(x float64) bool { return x >= 1e-9 && x <= 1e9 }
	switch {
	case !sane(o.SlowHost) || !sane(o.Bus.MBPerS) || !sane(o.PCIe.MBPerS) || !sane(o.UART.MBPerS):
		return errors.New("--slow-host and the links' speeds take positive numbers up to 1e9")
	case min(o.Bus.Delay, o.PCIe.Delay, o.UART.Delay) < 0:
		return errors.New("a link's delay cannot be negative")
	}
	return stats.CheckTrials(o.Trials)
}

// Complete times the host and fills in a record that already has its target and clock.
func (t *Trace) Complete(ctx context.Context, options Options, r *record.Record) error {
	runs := slices.SortedFunc(slices.Values(t.runs), func(a, b run) int { return cmp.Compare(a.Cycles, b.Cycles) })
	median, scheme := runs[len(runs)/2], t.core.subject.Scheme
	c := &record.Codesign{
		Calls: median.Calls, RoundTrips: median.RoundTrips, BytesToCore: median.BytesToCore,
		BytesFromCore: median.BytesFromCore, CoreCycles: median.Cycles, OnHost: median.OnHost,
		SlowHostFactor: options.SlowHost, PublicKeyBytes: scheme.PublicKeyBytes, CiphertextBytes: scheme.CiphertextBytes,
	}
	if err := t.measureHost(ctx, options.Trials, c); err != nil {
		return err
	}
	r.Codesign, r.Verified, r.Mismatches, r.LatencyCycles = c, t.Verified(), new(0), c.CoreCycles
	if least, most := runs[0].Cycles, runs[len(runs)-1].Cycles; least != most {
		r.LatencyMinCycles, r.LatencyMaxCycles = least, most
	}
	var links []record.LinkTotal
	if mhz := cmp.Or(r.RunningMHz, r.ClockMHz); mhz > 0 {
		c.CoreUS = float64(c.CoreCycles) / mhz
		for _, name := range record.LinkNames {
			links = append(links, options.Links()[name].model(name, c))
		}
	}
	// A simulator's wall time says nothing of hardware, also behind a simulated board's link.
	if r.OnRealBoard() {
		name := map[string]string{driver.LinkUART: record.LinkUART, driver.LinkXDMA: record.LinkPCIe}[r.Target]
		if i := slices.IndexFunc(links, func(l record.LinkTotal) bool { return l.Link == name }); i >= 0 {
			links[i] = record.LinkTotal{Link: name, Measured: true, LinkUS: max(0, t.waitedUS()-c.CoreUS)}
		}
	}
	c.Outlook, c.SlowHost = outlook(c, links, 1), outlook(c, links, options.SlowHost)
	return nil
}

func (t *Trace) waitedUS() float64 {
	waits := make([]float64, len(t.runs))
	for i, r := range t.runs {
		waits[i] = stats.Microseconds(r.Waited)
	}
	return stats.Median(waits).Center
}

func (l Link) model(name string, c *record.Codesign) record.LinkTotal {
	delay := stats.Microseconds(l.Delay)
	return record.LinkTotal{
		Link: name, BytesPerS: l.MBPerS * 1e6, RoundTripUS: delay,
		LinkUS: float64(c.BytesToCore+c.BytesFromCore)/l.MBPerS + float64(c.RoundTrips)*delay,
	}
}

// outlook adds up host, core and link, with no overlap, for a host that is slower by a factor.
func outlook(c *record.Codesign, links []record.LinkTotal, slower float64) record.Outlook {
	host, software := slower*c.Host.Total.Center, slower*c.BaselineUS.Center
	o := record.Outlook{AmdahlLimit: software / host, Links: slices.Clone(links)}
	for i := range o.Links {
		link := &o.Links[i]
		link.TotalUS = host + c.CoreUS + link.LinkUS
		link.SpeedUp = software / link.TotalUS
	}
	if spare := software - host - c.CoreUS; spare > 0 && len(links) > 0 {
		o.BreakEvenBytesPerS = float64(c.BytesToCore+c.BytesFromCore) / spare * 1e6
	}
	return o
}

// Args are the flags that repeat the options.
func (o Options) Args() (args []string) {
	add := func(flag, value, usual string) {
		if value != usual {
			args = append(args, "--"+flag, value)
		}
	}
	usual := DefaultOptions()
	add("trials", fmt.Sprint(o.Trials), fmt.Sprint(usual.Trials))
	add("slow-host", fmt.Sprint(o.SlowHost), fmt.Sprint(usual.SlowHost))
	for _, name := range record.LinkNames {
		add(name+"-speed", fmt.Sprint(o.Links()[name].MBPerS), fmt.Sprint(usual.Links()[name].MBPerS))
		add(name+"-delay", o.Links()[name].Delay.String(), usual.Links()[name].Delay.String())
	}
	return args
}
