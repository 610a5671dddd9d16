package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"
	"github.com/spf13/cobra"

	"github.com/pqbench/pqbench/host/report"
)

// refreshPage rewrites the marked tables of a Markdown file.
func refreshPage(path string, all report.Report) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	page, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	refreshed, err := report.Refresh(string(page), func(args []string) (string, error) { return markedTable(all, args) })
	if err != nil {
		return err
	}
	return renameio.WriteFile(path, []byte(refreshed), 0o644)
}

func markedTable(all report.Report, args []string) (string, error) {
	var view reportView
	var parser cobra.Command
	view.addReportFlags(&parser)
	if err := errors.Join(parser.ParseFlags(args), parser.ValidateFlagGroups()); err != nil {
		return "", err
	}
	if extra := parser.Flags().Args(); len(extra) > 0 {
		return "", fmt.Errorf("a marker takes only flags: drop %q", extra[0])
	}
	file, err := view.file(all, cmp.Or(view.format, "markdown"))
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = file.Write(&text)
	if filepath.Ext(file.Name) != ".md" {
		return "```\n" + text.String() + "```\n", err
	}
	return text.String(), err
}
