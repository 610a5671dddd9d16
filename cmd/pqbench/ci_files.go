package main

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/pqbench/pqbench/host/checks"
	"github.com/pqbench/pqbench/host/table"
)

// ciFiles are the files that a command writes for a CI system, beside its usual output.
type ciFiles struct{ junit, markdown string }

func (f *ciFiles) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.junit, "junit", "", "also write the verdicts to `FILE` as JUnit XML")
	cmd.Flags().StringVar(&f.markdown, "markdown", "", "also write the tables to `FILE` as Markdown")
}

// write makes the files that were asked for.
func (f *ciFiles) write(suite string, verdicts []checks.Check, tables ...table.Table) error {
	return errors.Join(
		writeOutput(f.junit, func(w io.Writer) error { return checks.JUnit(w, suite, verdicts) }),
		writeOutput(f.markdown, func(w io.Writer) error { return table.Markdown(w, tables...) }),
	)
}

// writeOutput renders into a file, unless the path is empty. It writes in place, as the path may
// be /dev/stdout or a file that a CI runner watches, and only once rendering has succeeded.
func writeOutput(path string, render func(io.Writer) error) error {
	if path == "" {
		return nil
	}
	var content bytes.Buffer
	if err := render(&content); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, content.Bytes(), 0o644)
}
