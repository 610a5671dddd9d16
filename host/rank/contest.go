package rank

import (
	"cmp"
	"maps"
	"slices"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/record"
)

// A Contest is the whole KEMs that were measured on one device and by one flow. Its class has no
// kind, operation or category: candidates compete with those of their own way and NIST category.
type Contest struct {
	Class
	Candidates []*Candidate // by category and way, and then the fastest with a fresh key first
}

// Of lists the candidates of one way.
func (c Contest) Of(way Way) []*Candidate {
	return slices.DeleteFunc(slices.Clone(c.Candidates), func(other *Candidate) bool { return other.Way != way })
}

// Contests ranks each build that keep accepts all three KEM operations of, and the software that
// was timed beside it.
func Contests(records []record.Record, keep func(record.Record) bool) []Contest {
	byClass := map[Class][]*Candidate{}
	for _, ops := range wholeBuilds(records, keep) {
		if scheme, err := golden.SchemeByName(ops[KeyGen].Scheme); err == nil {
			class := ClassOf(ops[KeyGen].Record)
			class.Kind, class.Op, class.Category = "", "", 0
			byClass[class] = append(byClass[class], ops.candidates(scheme)...)
		}
	}
	var contests []Contest
	for _, class := range slices.SortedFunc(maps.Keys(byClass), compareClasses) {
		contests = append(contests, Contest{class, compete(withSoftwareOnce(byClass[class]))})
	}
	return contests
}

func wholeBuilds(records []record.Record, keep func(record.Record) bool) []operations {
	type key struct {
		class          Class
		build          build
		target         string
		simulatedBoard bool
	}
	var builds []operations
	places := map[key]int{}
	for _, group := range Groups(records, func(r record.Record) bool {
		return OfKEM(r) && (r.Kind != record.KindCodesign || r.Codesign != nil) && (keep == nil || keep(r))
	}) {
		for _, entry := range group.Entries {
			k := key{group.Class, buildOf(entry.Record), entry.Target, entry.SimulatedBoard}
			k.class.Op = ""
			if _, seen := places[k]; !seen {
				places[k], builds = len(builds), append(builds, operations{})
			}
			builds[places[k]][slices.Index(KEMOps, entry.Op)] = entry
		}
	}
	return slices.DeleteFunc(builds, func(ops operations) bool {
		return slices.ContainsFunc(ops[:], func(op Entry) bool { return op.Op == "" })
	})
}

// withSoftwareOnce keeps of each scheme's software the timing of the most trials, and then the
// fastest, since a busy machine only ever adds time.
func withSoftwareOnce(all []*Candidate) []*Candidate {
	best := map[*golden.Scheme]*Candidate{}
	for _, c := range all {
		if other := best[c.Scheme]; c.Way == Software && (other == nil || cmp.Or(
			other.Entries[KeyGen].Codesign.Trials-c.Entries[KeyGen].Codesign.Trials,
			cmp.Compare(c.Exchange().LatencyUS, other.Exchange().LatencyUS)) < 0) {
			best[c.Scheme] = c
		}
	}
	return slices.DeleteFunc(all, func(c *Candidate) bool { return c.Way == Software && best[c.Scheme] != c })
}

// compete gives the candidates their ranks, and orders them.
func compete(all []*Candidate) []*Candidate {
	type heat struct {
		category int
		way      Way
	}
	heats := map[heat][]*Candidate{}
	for _, c := range all {
		h := heat{c.Scheme.Category, c.Way}
		heats[h] = append(heats[h], c)
	}
	for _, rivals := range heats {
		entries := make([]Entry, len(rivals))
		for w := range Workloads {
			for i, c := range rivals {
				entries[i] = c.Entries[w]
			}
			place(entries)
			for i, c := range rivals {
				c.Entries[w] = entries[i]
			}
		}
	}
	slices.SortStableFunc(all, func(a, b *Candidate) int {
		return cmp.Or(lastIfNone(a.Scheme.Category, b.Scheme.Category), cmp.Compare(a.Way, b.Way),
			lastIfNone(a.Exchange().Ranks[Latency], b.Exchange().Ranks[Latency]))
	})
	return all
}
