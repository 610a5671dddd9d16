package report

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/pqbench/pqbench/host/rank"
	"github.com/pqbench/pqbench/host/record"
)

// csvColumns always lead. Whatever else a record holds follows, by name.
var csvColumns = []string{
	"kind", "status", "core", "preset", "params", "scheme", "category", "op", "target", "verified",
	"latency_cycles", "interval_cycles", "latency_us", "ops_per_s",
	"flow", "device", "lut", "ff", "dsp", "bram36", "slices_eq", "clock_mhz", "clock_source",
	"at", "rank_latency", "rank_area", "rank_throughput", "rank_at", "pareto", "stale",
}

// csvRow is a record with what the report adds to it.
type csvRow struct {
	record.Record
	Params         string  `json:"params"`
	Category       int     `json:"category,omitzero"`
	AT             float64 `json:"at,omitzero"`
	RankLatency    int     `json:"rank_latency,omitzero"`
	RankArea       int     `json:"rank_area,omitzero"`
	RankThroughput int     `json:"rank_throughput,omitzero"`
	RankAT         int     `json:"rank_at,omitzero"`
	Pareto         bool    `json:"pareto"`
	Stale          bool    `json:"stale"`
	Source         string  `json:"source,omitempty"`
	Note           string  `json:"note,omitempty"`
}

func (r Report) csvRow(e rank.Entry) csvRow {
	return csvRow{
		Record: e.Record, Params: e.Params.String(), Category: rank.ClassOf(e.Record).Category,
		AT: rank.AT.Score(&e.Record), RankLatency: e.Ranks[rank.Latency], RankArea: e.Ranks[rank.Area],
		RankThroughput: e.Ranks[rank.Throughput], RankAT: e.Ranks[rank.AT],
		Pareto: e.Pareto, Stale: r.isStale(e.Record),
	}
}

func (r Report) csvRows() []csvRow {
	var rows []csvRow
	for _, group := range r.Groups() {
		for _, entry := range group.Entries {
			rows = append(rows, r.csvRow(entry))
		}
	}
	for _, rec := range r.shown(func(rec record.Record) bool { return rec.Status != record.OK || !ofCore(rec) }) {
		rows = append(rows, r.csvRow(rank.Entry{Record: rec}))
	}
	for _, figure := range r.Published {
		row := r.csvRow(rank.Entry{Record: figure.Record})
		row.Source, row.Note = figure.Source, figure.Note
		rows = append(rows, row)
	}
	return rows
}

// CSV writes a line for each record and published figure, with unrounded numbers.
func (r Report) CSV(w io.Writer) error {
	var lines []map[string]string
	further := map[string]bool{}
	for _, row := range r.csvRows() {
		text, err := json.Marshal(row)
		if err != nil {
			return err
		}
		line, decoder := map[string]string{}, json.NewDecoder(bytes.NewReader(text))
		decoder.UseNumber()
		var value any
		if err := decoder.Decode(&value); err != nil {
			return err
		}
		flatten(line, "", value)
		for name := range line {
			further[name] = true
		}
		lines = append(lines, line)
	}
	for _, name := range csvColumns {
		delete(further, name)
	}
	header := slices.Concat(csvColumns, slices.Sorted(maps.Keys(further)))
	out, cells := csv.NewWriter(w), make([]string, len(header))
	_ = out.Write(header) // Error reports it
	for _, line := range lines {
		for i, name := range header {
			cells[i] = line[name]
		}
		_ = out.Write(cells)
	}
	out.Flush()
	return out.Error()
}

// flatten names each leaf of a JSON value by its path, as in kernel.lut or seeds_mhz.0.
func flatten(line map[string]string, path string, value any) {
	name := strings.TrimPrefix(path, ".")
	switch value := value.(type) {
	case map[string]any:
		for key, member := range value {
			flatten(line, path+"."+key, member)
		}
	case []any:
		for i, member := range value {
			flatten(line, path+"."+strconv.Itoa(i), member)
		}
	case string:
		line[name] = asText(value)
	case json.Number, bool:
		line[name] = fmt.Sprint(value)
	}
}

// asText puts an apostrophe before what a spreadsheet would take for a formula.
func asText(text string) string {
	if start := strings.TrimLeft(text, " \t\r\n"); start != "" && strings.ContainsRune("=+-@", rune(start[0])) {
		return "'" + text
	}
	return text
}
