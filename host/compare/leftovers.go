package compare

import (
	"slices"

	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/stale"
)

// splitLeftovers sets apart the records of after that older sources left there.
//
// The sources on disk decide where they can. They cannot where they are missing, or where after is
// itself from the past: none of its records is fresh, yet some are of other sources than before's.
// Then a record is a leftover if it is of before's sources while others of its core are not.
func splitLeftovers(before, after []record.Record, sources func(record.Record) stale.State) (current, leftovers []record.Record) {
	type version struct{ core, hash string }
	known, movedOn := map[version]bool{}, map[string]bool{}
	for _, r := range before {
		known[version{r.Core, r.SourceHash}] = true
	}
	states := make([]stale.State, len(after))
	for i, r := range after {
		if r.SourceHash != "" && !known[version{r.Core, r.SourceHash}] {
			movedOn[r.Core] = true
		}
		if sources != nil {
			states[i] = sources(r)
		}
	}
	fromThePast := len(movedOn) > 0 && !slices.Contains(states, stale.Fresh)
	for i, r := range after {
		left := states[i] == stale.Changed
		if fromThePast || states[i] == stale.Unknown {
			left = r.SourceHash != "" && movedOn[r.Core] && known[version{r.Core, r.SourceHash}]
		}
		if left {
			leftovers = append(leftovers, r)
		} else {
			current = append(current, r)
		}
	}
	return current, leftovers
}
