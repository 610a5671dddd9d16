package record

import (
	"fmt"
	"slices"
)

// A figure is 0 or within these bounds, which keep sums, products and logarithmic axes finite.
const leastFigure, mostFigure = 1e-12, 1e18

// check refuses what no measurement gives, as after a slip in editing a file.
func (r *Record) check() error {
	if !slices.Contains([]Kind{KindCore, KindCodesign, KindHandshake, KindImport}, r.Kind) ||
		!slices.Contains([]Status{OK, Wrong, Hung, Error}, r.Status) {
		return fmt.Errorf("has kind %q and status %q", r.Kind, r.Status)
	}
	for _, f := range r.figures() {
		if f.value != 0 && (f.value < leastFigure || f.value > mostFigure) {
			return fmt.Errorf("has %g as its %s", f.value, f.name)
		}
	}
	return nil
}

type figure struct {
	name  string
	value float64
}

// figures lists those that are ranked, plotted or gated on.
func (r *Record) figures() []figure {
	area, _ := r.Area()
	all := []figure{
		{"latency_cycles", float64(r.LatencyCycles)}, {"interval_cycles", r.IntervalCycles}, {"area", area},
		{"clock_mhz", r.ClockMHz}, {"latency_us", r.LatencyUS}, {"ops_per_s", r.OpsPerS},
	}
	if c := r.Codesign; c != nil {
		bus, host := c.Over(LinkBus), c.Host
		all = append(all, figure{"core_cycles", float64(c.CoreCycles)}, figure{"core_us", c.CoreUS},
			figure{"baseline_us", c.BaselineUS.Center}, figure{"link_us", bus.LinkUS}, figure{"total_us", bus.TotalUS})
		for _, part := range []Estimate{host.Hashing, host.Sampling, host.Packing, host.Ring} {
			all = append(all, figure{"host_us", part.Center})
		}
	}
	return all
}
