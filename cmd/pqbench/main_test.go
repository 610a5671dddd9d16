package main

import (
	"strings"
	"testing"
)

type outcome struct {
	status         int
	stdout, stderr string
}

// pqbench runs a command line in process.
func pqbench(t testing.TB, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	status := execute(t.Context(), args, &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

// expect checks the exit status, and that each phrase was printed on either stream.
func (o outcome) expect(t testing.TB, status int, phrases ...string) outcome {
	t.Helper()
	all := o.stdout + o.stderr
	if o.status != status {
		t.Fatalf("exit status %d, want %d\n%s", o.status, status, all)
	}
	for _, phrase := range phrases {
		if !strings.Contains(all, phrase) {
			t.Errorf("output lacks %q\n%s", phrase, all)
		}
	}
	return o
}

func TestUsageErrorsExitWithTwo(t *testing.T) {
	pqbench(t, "setpu").expect(t, exitFailure, "unknown command", "setup")
	pqbench(t, "setup", "--nonsense").expect(t, exitFailure, "pqbench setup --help")
}
