package compare

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pqbench/pqbench/host/record"
)

// A figure is one number of a row, before and after.
type figure struct {
	name           string
	before, after  float64
	tolerance      float64 // in percent
	higherIsBetter bool
}

func (f figure) change() []Change {
	// The slack keeps a change of exactly the tolerance inside it, despite rounding.
	const slack = 1e-9
	if f.before == f.after {
		return nil
	}
	change := Change{Figure: f.name, Old: f.before, New: f.after}
	worse := change.percent()
	if f.higherIsBetter {
		worse = -worse
	}
	switch {
	case f.before == 0:
		change.Verdict = Added
	case f.after == 0 || worse > f.tolerance+slack:
		change.Verdict = Regressed
	case worse > 0:
		change.Verdict = Tolerated
	default:
		change.Verdict = Improved
	}
	return []Change{change}
}

func (c Change) percent() float64 {
	if c.Old == 0 || c.New == 0 {
		return 0
	}
	return 100 * (c.New - c.Old) / c.Old
}

func cycleChanges(old, rerun record.Record) []Change {
	changes := slices.Concat(
		figure{name: "latency cycles", before: float64(old.LatencyCycles), after: float64(rerun.LatencyCycles)}.change(),
		figure{name: "interval cycles", before: old.IntervalCycles, after: rerun.IntervalCycles}.change(),
	)
	if old.LatencyMaxCycles == 0 && rerun.LatencyMaxCycles == 0 {
		return changes
	}
	most := func(r record.Record) float64 { return float64(cmp.Or(r.LatencyMaxCycles, r.LatencyCycles)) }
	return append(changes, figure{name: "most cycles", before: most(old), after: most(rerun)}.change()...)
}

func (o Options) synthesisChanges(old, rerun record.Record) []Change {
	if why := unlike(old.Synthesis, rerun.Synthesis); why != "" {
		return []Change{{Verdict: Refused, Why: why}}
	}
	oldArea, unit := old.Area()
	newArea, newUnit := rerun.Area()
	changes := slices.Concat(
		figure{"area, " + cmp.Or(unit, newUnit), oldArea, newArea, o.AreaTolerance, false}.change(),
		figure{"clock, MHz", old.ClockMHz, rerun.ClockMHz, o.ClockTolerance, true}.change(),
	)
	for i := range changes {
		if changes[i].New == 0 {
			changes[i].Why = cmp.Or(rerun.FlowError, rerun.NoClock)
		}
	}
	if old.Overflow == "" && rerun.Overflow != "" {
		changes = append(changes, Change{Verdict: Regressed, Why: "it no longer fits the device: " + rerun.Overflow})
	}
	return changes
}

// unlike says why two syntheses cannot be compared. What one of them lacks because it failed is
// a regression, and not a difference of method.
func unlike(a, b record.Synthesis) string {
	differ := func(x, y string) bool { return x != "" && y != "" && x != y }
	_, unitA := a.Area()
	_, unitB := b.Area()
	var what, from, to string
	switch {
	case a.Flow != b.Flow:
		what, from, to = "flows", cmp.Or(a.Flow, "none"), cmp.Or(b.Flow, "none")
	case differ(a.Device, b.Device):
		what, from, to = "devices", a.Device, b.Device
	case differ(a.FlowVersion, b.FlowVersion):
		what, from, to = "tool versions", a.FlowVersion, b.FlowVersion
	case differ(string(a.ClockSource), string(b.ClockSource)):
		what, from, to = "clock sources", string(a.ClockSource), string(b.ClockSource)
	case differ(unitA, unitB):
		what, from, to = "units of area", unitA, unitB
	default:
		return ""
	}
	return fmt.Sprintf("unlike %s: %s and %s", what, from, to)
}
