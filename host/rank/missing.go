package rank

import (
	"slices"
	"strings"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/record"
)

// Expected tells whether a full ranking has the scheme. It has none without a NIST category, and
// ML-KEM stands for round-3 Kyber.
func Expected(s *golden.Scheme) bool { return s.Category > 0 && !strings.HasPrefix(s.Name, "kyber") }

// Missing lists those of the schemes that no contest has an up-to-date candidate of that way for.
func Missing(contests []Contest, schemes []*golden.Scheme, way Way, isStale func(record.Record) bool) (names []string) {
	for _, scheme := range schemes {
		if !slices.ContainsFunc(contests, func(contest Contest) bool {
			return slices.ContainsFunc(contest.Of(way), func(c *Candidate) bool {
				return c.Scheme == scheme && c.Exchange().FlowError == "" && !isStale(c.Exchange().Record)
			})
		}) {
			names = append(names, scheme.Name)
		}
	}
	return names
}
