package report

import "github.com/pqbench/pqbench/host/rank"

// standingColumns lead the CSV of the ranking of whole KEMs.
var standingColumns = []string{
	"kind", "category", "scheme", "way", "core", "preset", "op", "latency_us", "ops_per_s", "slices_eq", "at",
	"rank_latency", "rank_throughput", "rank_area", "rank_at", "latency_cycles", "interval_cycles",
	"public_key_bytes", "secret_key_bytes", "ciphertext_bytes", "flow", "device", "clock_mhz", "clock_source", "stale",
}

// standings are the ranking of whole KEMs as data: a row for each candidate and workload.
func (r Report) standings() (rows []dataRow) {
	for _, contest := range r.Contests() {
		for _, c := range contest.Candidates {
			for w := range rank.Workloads {
				row, s := r.dataRow(c.Entries[w]), c.Scheme
				row.Way, row.Codesign = c.Way.String(), nil
				row.PublicKeyBytes, row.SecretKeyBytes, row.CiphertextBytes = s.PublicKeyBytes, s.SecretKeyBytes, s.CiphertextBytes
				rows = append(rows, row)
			}
		}
	}
	return rows
}
