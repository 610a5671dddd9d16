package rank

import (
	"cmp"
	"slices"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/record"
)

// A Way is how a KEM is run.
type Way int

// The ways, and their number.
const (
	Hardware Way = iota // all on a core
	Hosted              // the same, with a host and a bus in front of it
	Codesign            // the ring on a core, and the rest on the host
	Software
	Ways
)

func (w Way) String() string {
	return [...]string{"hardware", "hosted hardware", "co-design", "software"}[w]
}

// A Workload is one operation of a KEM, or those that a key exchange takes.
type Workload int

// The workloads, and their number.
const (
	KeyGen Workload = iota
	Encaps
	Decaps
	FreshKey     // all three
	LongLivedKey // encapsulation and decapsulation
	Workloads
)

// KEMOps names the workloads that are one operation, in their order.
var KEMOps = []string{golden.KeyGen, golden.Encaps, golden.Decaps}

// OfKEM tells a record of a KEM's operation from one of ring arithmetic or of a handshake.
func OfKEM(r record.Record) bool { return slices.Contains(KEMOps, r.Op) }

func (w Workload) String() string {
	return [...]string{golden.KeyGen, golden.Encaps, golden.Decaps, "fresh key", "long-lived key"}[w]
}

// A Candidate is one way to run all three operations of a scheme.
type Candidate struct {
	Way    Way
	Scheme *golden.Scheme
	// Entries has the times from end to end. Those of an exchange are sums, and so its operations
	// per second are of one core or thread that takes the steps in turn.
	Entries [Workloads]Entry
}

// Exchange is the entry for a fresh key, which stands for the candidate.
func (c *Candidate) Exchange() *Entry { return &c.Entries[FreshKey] }

// operations are a record for each of KEMOps.
type operations [FreshKey]Entry

// candidates gives the ways that one build's records tell of.
func (ops operations) candidates(scheme *golden.Scheme) []*Candidate {
	if ops[KeyGen].Kind != record.KindCodesign {
		return []*Candidate{ops.candidate(Hardware, scheme)}
	}
	way, software := Hosted, ops
	for i := range ops {
		op, c := &ops[i], ops[i].Codesign
		if c.Calls[op.Op] == 0 {
			way = Codesign
		}
		op.Cycles, op.ClockMHz = record.Cycles{LatencyCycles: c.CoreCycles}, cmp.Or(op.RunningMHz, op.ClockMHz)
		setTime(&op.Record, c.Over(record.LinkBus).TotalUS)
		software[i] = Entry{Record: record.Record{
			Kind: op.Kind, Status: record.OK, Core: c.Baseline, Scheme: op.Scheme, Op: op.Op, Codesign: c,
			Provenance: record.Provenance{Command: op.Command},
		}}
		setTime(&software[i].Record, c.BaselineUS.Center)
	}
	return []*Candidate{ops.candidate(way, scheme), software.candidate(Software, scheme)}
}

// setTime is for work that does not overlap with the next.
func setTime(r *record.Record, us float64) {
	if us > 0 {
		r.LatencyUS, r.OpsPerS = us, 1e6/us
	}
}

func (ops operations) candidate(way Way, scheme *golden.Scheme) *Candidate {
	c := &Candidate{Way: way, Scheme: scheme}
	copy(c.Entries[:], ops[:])
	c.Entries[FreshKey], c.Entries[LongLivedKey] = sum(FreshKey, ops[KeyGen:]), sum(LongLivedKey, ops[Encaps:])
	return c
}

// sum is the entry of a workload that takes some operations in turn.
func sum(w Workload, ops []Entry) Entry {
	total := func(figure func(Entry) float64) (total float64) {
		if slices.ContainsFunc(ops, func(op Entry) bool { return figure(op) <= 0 }) {
			return 0
		}
		for _, op := range ops {
			total += figure(op)
		}
		return total
	}
	first := ops[0]
	e := Entry{Barred: first.Barred, Record: record.Record{
		Kind: first.Kind, Status: first.Status, Core: first.Core, Preset: first.Preset, Params: first.Params,
		Scheme: first.Scheme, Op: w.String(), Target: first.Target, Board: first.Board, SimulatedBoard: first.SimulatedBoard,
		Synthesis: first.Synthesis, Provenance: record.Provenance{CorePath: first.CorePath, SourceHash: first.SourceHash},
	}}
	e.LatencyCycles = int(total(func(op Entry) float64 { return float64(op.LatencyCycles) }))
	e.IntervalCycles = total(func(op Entry) float64 { return op.IntervalCycles })
	e.LatencyUS = total(func(op Entry) float64 { return op.LatencyUS })
	if seconds := total(func(op Entry) float64 { return reciprocal(op.OpsPerS) }); seconds > 0 {
		e.OpsPerS = 1 / seconds
	}
	for _, op := range ops {
		if op.Converted != "" {
			e.Converted = op.Converted
		}
	}
	return e
}

func reciprocal(x float64) float64 {
	if x == 0 {
		return 0
	}
	return 1 / x
}
