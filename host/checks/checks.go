// Package checks reports named verdicts to a CI system, as JUnit XML.
package checks

import (
	"fmt"
	"strings"

	"github.com/pqbench/pqbench/host/record"
)

// An Outcome is how a check ended.
type Outcome string

// The outcomes. Failed is a verdict on the core; Broken means that there could be none.
const (
	Passed Outcome = "passed"
	Failed Outcome = "failed"
	Broken Outcome = "error"
	NotRun Outcome = "not run"
)

// A Check is one verdict.
type Check struct {
	Subject string // what was checked, such as a core with its scheme
	Name    string
	Outcome Outcome
	Message string // its first line is the summary
}

// OfRecords makes a check of each measurement.
func OfRecords(records []record.Record) []Check {
	all := make([]Check, len(records))
	for i, r := range records {
		all[i] = About(r)
		switch r.Status {
		case record.OK:
			all[i].Outcome, all[i].Message = Passed, fmt.Sprintf("%d responses verified", r.Verified)
			if r.FlowError != "" {
				all[i].Outcome, all[i].Message = Broken, r.FlowError
			}
		case record.Wrong, record.Hung:
			all[i].Outcome, all[i].Message = Failed, string(r.Status)+": "+r.Message
		default:
			all[i].Outcome, all[i].Message = Broken, r.Message
		}
	}
	return all
}

// About names a check after a record's identity.
func About(r record.Record) Check {
	name := []string{r.Op, r.Flow, r.Device}
	if r.Kind != record.KindCore {
		name = append(name, string(r.Kind))
	}
	if r.Target != "sim" {
		name = append(name, r.Target)
	}
	if r.SimulatedBoard {
		name = append(name, "simulated")
	}
	return Check{Subject: words(r.Name(), r.Scheme, r.Params.String()), Name: words(name...)}
}

func words(parts ...string) string {
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

// Count tells how many checks ended so.
func Count(all []Check, outcome Outcome) int {
	n := 0
	for _, check := range all {
		if check.Outcome == outcome {
			n++
		}
	}
	return n
}

// Tally reads "12 passed, 1 failed".
func Tally(all []Check) string {
	counts := []string{fmt.Sprintf("%d %s", Count(all, Passed), Passed)}
	for _, outcome := range []Outcome{Failed, Broken, NotRun} {
		if n := Count(all, outcome); n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, outcome))
		}
	}
	return strings.Join(counts, ", ")
}
