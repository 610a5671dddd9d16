// Package compare finds the regressions between two sets of records.
package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/host/checks"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/stale"
)

// Options say what counts as a regression.
type Options struct {
	CyclesOnly     bool    // match records across flows, and ignore area and clock
	AreaTolerance  float64 // in percent
	ClockTolerance float64
	// Keep narrows the rows that are compared; nil compares all.
	Keep func(record.Record) bool
	// Sources tells how a record stands to the sources as they are now; nil if unknown.
	Sources func(record.Record) stale.State
}

// A Verdict is the meaning of a change.
type Verdict string

// The verdicts.
const (
	Regressed Verdict = "regressed"
	Lost      Verdict = "lost"
	Wrong     Verdict = "wrong"
	Hung      Verdict = "hung"
	Broken    Verdict = "error"
	Refused   Verdict = "refused"
	Tolerated Verdict = "tolerated"
	Improved  Verdict = "improved"
	Added     Verdict = "new"
)

func (v Verdict) outcome() checks.Outcome {
	switch v {
	case Regressed, Lost, Wrong, Hung:
		return checks.Failed
	case Broken, Refused:
		return checks.Broken
	default:
		return checks.Passed
	}
}

// A Change is one difference in a row: of a figure, or else of the row as a whole.
type Change struct {
	Verdict  Verdict
	Figure   string
	Old, New float64 // 0 if absent
	Why      string
}

// A Row is a measurement with its changes, of which it may have none.
type Row struct {
	Record  record.Record
	Changes []Change
}

// Records compares the rows of before with their reruns in after, and then lists the new rows.
func Records(before, after []record.Record, options Options) Result {
	c := newComparison(before, after, options)
	var rows []Row
	for _, key := range c.before.keys {
		old := c.before.good(key)
		if options.keeps(old) {
			rows = append(rows, Row{old, c.changes(old, key)})
		}
	}
	for _, key := range c.after.keys {
		r := c.after.worst(key)
		if c.before.records[key] == nil && !c.standIns[key] && options.keeps(r) {
			rows = append(rows, Row{r, []Change{statusChange(r, Broken)}})
		}
	}
	return Result{rows, options}
}

func (o Options) keeps(r record.Record) bool { return o.Keep == nil || o.Keep(r) }

// key is what records are matched on.
func (o Options) key(r record.Record) string {
	if o.CyclesOnly {
		return withoutFlow(r)
	}
	return r.Identity()
}

func withoutFlow(r record.Record) string {
	r.Flow, r.Device = "", ""
	return r.Identity()
}

func withoutParams(r record.Record) string {
	r.Params = nil
	return withoutFlow(r)
}

// An index groups records by a key. A key has several where a real board's failure lies beside
// its last good figure, or where only cycles are compared.
type index struct {
	keys    []string
	records map[string][]record.Record
}

func indexOf(records []record.Record, key func(record.Record) string) index {
	x := index{records: map[string][]record.Record{}}
	for _, r := range records {
		k := key(r)
		if x.records[k] == nil {
			x.keys = append(x.keys, k)
		}
		x.records[k] = append(x.records[k], r)
	}
	return x
}

func (x index) good(key string) record.Record  { return slices.MinFunc(x.records[key], bySeverity) }
func (x index) worst(key string) record.Record { return slices.MaxFunc(x.records[key], bySeverity) }

func bySeverity(a, b record.Record) int {
	severity := []record.Status{record.OK, record.Error, record.Hung, record.Wrong}
	if order := slices.Index(severity, a.Status) - slices.Index(severity, b.Status); order != 0 {
		return order
	}
	return a.LatencyCycles - b.LatencyCycles
}

type comparison struct {
	Options
	before, after, leftovers index
	otherFlows, otherParams  index           // of the rows that only after has
	standIns                 map[string]bool // those of them that were compared with an old row
}

func newComparison(before, after []record.Record, options Options) *comparison {
	current, leftovers := splitLeftovers(before, after, options.Sources)
	c := &comparison{
		Options: options, standIns: map[string]bool{},
		before:    indexOf(before, options.key),
		after:     indexOf(current, options.key),
		leftovers: indexOf(leftovers, options.key),
	}
	added := slices.DeleteFunc(current, func(r record.Record) bool { return c.before.records[c.key(r)] != nil })
	c.otherFlows, c.otherParams = indexOf(added, withoutFlow), indexOf(added, withoutParams)
	return c
}

func (c *comparison) changes(old record.Record, key string) []Change {
	var rerun record.Record
	switch unlike := withoutFlow(old); {
	case c.after.records[key] != nil:
		rerun = c.after.worst(key)
	case c.otherFlows.records[unlike] != nil:
		rerun = c.otherFlows.worst(unlike)
		c.standIns[c.key(rerun)] = true
	case old.Status != record.OK:
		return nil
	default:
		return []Change{{Verdict: Lost, Why: c.whyLost(old, key)}}
	}
	switch {
	case rerun.Status != record.OK && old.Status == record.OK:
		return []Change{statusChange(rerun, Lost)}
	case rerun.Status != record.OK:
		return []Change{statusChange(rerun, Broken)}
	case old.Status != record.OK:
		return []Change{{Verdict: Improved, Why: fmt.Sprintf("was %s, and is now verified", old.Status)}}
	case c.CyclesOnly:
		return cycleChanges(old, rerun)
	}
	return append(cycleChanges(old, rerun), c.synthesisChanges(old, rerun)...)
}

func (c *comparison) whyLost(old record.Record, key string) string {
	if others := c.otherParams.records[withoutParams(old)]; others != nil {
		return fmt.Sprintf("its parameters changed from %q to %q", old.Params.String(), others[0].Params.String())
	}
	if c.leftovers.records[key] != nil {
		return "the new records hold only a stale one, left by older sources"
	}
	return "the new records lack it"
}

// statusChange tells of a row whose figures have nothing to be compared with.
func statusChange(r record.Record, onError Verdict) Change {
	verdict := map[record.Status]Verdict{record.OK: Added, record.Wrong: Wrong, record.Hung: Hung, record.Error: onError}
	return Change{Verdict: verdict[r.Status], Why: strings.TrimSpace(r.Message)}
}
