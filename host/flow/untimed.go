package flow

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
)

const clocksFile = "pqbench_clocks.txt"

// clockChecks write what whyUntimed reads. They take Yosys selections: of latches, of the cells that
// work on a falling edge, of those that gate a clock, and of the logic to search for loops.
func clockChecks(latches, falling, gating, logic string) []string {
	return []string{
		"tee -q -o " + clocksFile + " select -count " + latches,
		"tee -q -a " + clocksFile + " select -count " + falling,
		"tee -q -a " + clocksFile + " select -count " + gating,
		"tee -q -a " + clocksFile + " scc " + logic,
	}
}

var clockFindings = regexp.MustCompile(`(?s)(\d+) objects.*?(\d+) objects.*?(\d+) objects.*Found (\d+) SCCs`)

// whyUntimed says what in a netlist an estimate cannot time; it is empty if there is nothing.
func whyUntimed(dir string) (string, error) {
	text, err := os.ReadFile(filepath.Join(dir, clocksFile))
	if err != nil {
		return "", err
	}
	counts := clockFindings.FindStringSubmatch(string(text))
	if counts == nil {
		return "", fmt.Errorf("cannot read %s: delete %s", clocksFile, dir)
	}
	for i, finding := range []string{"latches", "falling edges", "a gated or derived clock", "a combinational loop"} {
		if counts[i+1] != "0" {
			return "the estimate cannot time " + finding, nil
		}
	}
	return "", nil
}
