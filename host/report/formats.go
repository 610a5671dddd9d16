package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/host/chart"
	"github.com/pqbench/pqbench/host/published"
	"github.com/pqbench/pqbench/host/rank"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/table"
)

// A Format writes tables, a whole report or a chart. Just one of its functions is set.
type Format struct {
	Name, Extension string

	Tables func(io.Writer, ...table.Table) error
	whole  func(Report, io.Writer) error
	chart  func(io.Writer, chart.Chart) error
}

// Formats lists the formats, the default first.
var Formats = []Format{
	{Name: "table", Extension: ".txt", Tables: table.Terminal},
	{Name: "markdown", Extension: ".md", Tables: table.Markdown},
	{Name: "latex", Extension: ".tex", Tables: table.LaTeX},
	{Name: "csv", Extension: ".csv", whole: Report.CSV},
	{Name: "json", Extension: ".json", whole: Report.JSON},
	{Name: "html", Extension: ".html", whole: Report.HTML},
	{Name: "svg", Extension: ".svg", chart: chart.SVG},
	{Name: "pdf", Extension: ".pdf", chart: chart.PDF},
}

// FormatNames reads "table, markdown, …".
func FormatNames() string {
	names := make([]string, len(Formats))
	for i, format := range Formats {
		names[i] = format.Name
	}
	return strings.Join(names, ", ")
}

// FormatByName finds a format by its name or its extension.
func FormatByName(name string) (Format, error) {
	key := strings.ToLower(strings.TrimPrefix(name, "."))
	at := slices.IndexFunc(Formats, func(f Format) bool { return f.Name == key || f.Extension == "."+key })
	if at < 0 {
		return Format{}, fmt.Errorf("unknown format %q: choose from %s", name, FormatNames())
	}
	return Formats[at], nil
}

// A File is one output of a report.
type File struct {
	Name  string
	Write func(io.Writer) error
}

// Files gives the view in a format: as one file, or as one for each plot. The error says why the
// view has nothing in that format.
func (r Report) Files(format Format) ([]File, error) {
	name := viewNames[r.View] + format.Extension
	switch {
	case format.Tables != nil:
		tables := r.Tables()
		if len(tables) == 0 && emptyViews[r.View] != "" {
			return nil, errors.New(emptyViews[r.View])
		}
		return []File{{name, func(w io.Writer) error { return format.Tables(w, tables...) }}}, nil
	case r.View == Peers:
		return nil, fmt.Errorf("--peers has only tables: for %s, use --published", format.Name)
	case format.whole != nil:
		return []File{{name, func(w io.Writer) error { return format.whole(r, w) }}}, nil
	}
	var files []File
	for _, plot := range r.Plots() {
		files = append(files, File{plot.Name + format.Extension, func(w io.Writer) error { return format.chart(w, plot.Chart) }})
	}
	if len(files) == 0 {
		return nil, errors.New("there is nothing to plot: measure an area and a clock with `pqbench run`")
	}
	return files, nil
}

// JSON writes the kept records in the form that they are stored in, and marks those that are stale
// or on a Pareto front. A ranking of whole KEMs adds its standings.
func (r Report) JSON(w io.Writer) error { return r.writeJSON(w, r.Groups()) }

func (r Report) writeJSON(w io.Writer, groups []rank.Group) error {
	type result struct {
		record.Record
		Stale  bool `json:"stale,omitempty"`
		Pareto bool `json:"pareto,omitempty"`
	}
	front := map[string]bool{}
	for _, group := range groups {
		for _, entry := range group.Entries {
			if entry.Pareto {
				front[entry.Identity()] = true
			}
		}
	}
	var file struct {
		Format    int                `json:"format"`
		Results   []result           `json:"results"`
		Ranking   []dataRow          `json:"ranking,omitempty"`
		Published []published.Figure `json:"published,omitempty"`
	}
	file.Format, file.Results, file.Published = record.Format, []result{}, r.Published
	if r.View.RanksKEMs() {
		file.Ranking = r.standings()
	}
	for _, rec := range r.shown(r.View.has) {
		file.Results = append(file.Results, result{rec, r.isStale(rec), rec.Status == record.OK && front[rec.Identity()]})
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(file)
}
