package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// TestMain is pqbench itself when it is started under that name; see newDesk.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "pqbench" {
		main()
	}
	m.Run()
}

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
	pqbench(t, "sweep").expect(t, exitFailure, "name one built-in core", "pqbench sweep --help")
	pqbench(t, "setup", "--nonsense").expect(t, exitFailure, "pqbench setup --help")
}

func TestTheShellCompletesNames(t *testing.T) {
	pqbench(t, "completion", "bash").expect(t, 0, "__start_pqbench")
	pqbench(t, "__complete", "run", "saber_m").expect(t, 0, "saber_mul:compact")
	pqbench(t, "__complete", "sweep", "--scheme", "saber,ntruhr").expect(t, 0, "saber,ntruhrss701")
	pqbench(t, "__complete", "board", "build", "--board", "").expect(t, 0, "icebreaker")
}
