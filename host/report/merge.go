package report

import (
	"slices"

	"github.com/pqbench/pqbench/host/record"
)

// Merge keeps one record of each identity, and beside it a real board's last failure. It prefers a
// fresh record to a stale one; of the same sources, a fault to a success, and either to an error;
// and otherwise the later.
func Merge(records []record.Record, isStale func(record.Record) bool) []record.Record {
	type key struct {
		identity     string
		boardFailure bool
	}
	places := make(map[key]int, len(records))
	merged := make([]record.Record, 0, len(records))
	for _, r := range records {
		k := key{r.Identity(), r.OnRealBoard() && r.Status != record.OK}
		if at, seen := places[k]; !seen {
			places[k] = len(merged)
			merged = append(merged, r)
		} else if supersedes(r, merged[at], isStale) {
			merged[at] = r
		}
	}
	return merged
}

func supersedes(later, earlier record.Record, isStale func(record.Record) bool) bool {
	if later.SourceHash != earlier.SourceHash {
		return !isStale(later) || isStale(earlier)
	}
	weights := []record.Status{record.Error, record.OK, record.Hung, record.Wrong}
	return slices.Index(weights, later.Status) >= slices.Index(weights, earlier.Status)
}
