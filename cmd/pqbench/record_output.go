package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/report"
)

// localResults is where records are saved and looked for, unless a folder is named.
const localResults = "results/local"

// recordOutput is where the records of a measuring command go.
type recordOutput struct {
	dir    string
	format outputFormat
}

// An outputFormat is a flag's value, so a mistyped one is refused before any work is done.
type outputFormat string

const (
	formatTable outputFormat = "table"
	formatJSON  outputFormat = "json"
)

func (f *outputFormat) String() string { return string(*f) }
func (f *outputFormat) Type() string   { return "string" }

func (f *outputFormat) Set(name string) error {
	if *f = outputFormat(strings.ToLower(name)); *f != formatTable && *f != formatJSON {
		return fmt.Errorf("choose from %s, %s", formatTable, formatJSON)
	}
	return nil
}

func (o *recordOutput) addFlags(cmd *cobra.Command) {
	o.format = formatTable
	cmd.Flags().StringVar(&o.dir, "out", localResults, "save the records in `DIR`")
	cmd.Flags().Var(&o.format, "format", "`FORMAT`: table, or json for the records")
}

func (o *recordOutput) save(r record.Record) error { return record.Save(o.dir, r) }

func (o *recordOutput) print(app *app, records []record.Record) error {
	if o.format == formatJSON {
		return record.Write(app.stdout, records)
	}
	return report.Terminal(app.stdout, records)
}

// explainFailures tells of each failure in full, once, and gives the error that sets the exit status.
func explainFailures(app *app, records []record.Record) error {
	var verdicts, failures int
	told := map[string]bool{}
	for _, r := range records {
		message := r.Message
		switch {
		case r.Status == record.Wrong || r.Status == record.Hung:
			verdicts++
		case r.Status == record.Error:
			failures++
		case r.FlowError != "":
			message = "the cycles stand, but synthesis failed: " + r.FlowError
			failures++
		default:
			continue
		}
		if key := r.Name() + message; !told[key] {
			told[key] = true
			fmt.Fprintf(app.stderr, "\n%s %s: %s\nrepeat with: %s\n", r.Name(), r.Scheme, message, r.Command)
		}
	}
	switch {
	case verdicts > 0:
		return verdict{fmt.Errorf("%d of %d measurements are wrong or hung; `pqbench verify` looks for the cause", verdicts, len(records))}
	case failures > 0:
		return fmt.Errorf("%d of %d measurements failed", failures, len(records))
	}
	return nil
}
