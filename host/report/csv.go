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

// recordColumns lead the CSV of records.
var recordColumns = []string{
	"kind", "status", "core", "preset", "params", "scheme", "category", "op", "target", "verified",
	"latency_cycles", "interval_cycles", "latency_us", "ops_per_s",
	"flow", "device", "lut", "ff", "dsp", "bram36", "slices_eq", "clock_mhz", "clock_source",
	"at", "rank_latency", "rank_area", "rank_throughput", "rank_at", "pareto", "stale",
}

// dataRow is a record with what the report adds to it.
type dataRow struct {
	record.Record
	Params          string  `json:"params"`
	Category        int     `json:"category,omitzero"`
	AT              float64 `json:"at,omitzero"`
	RankLatency     int     `json:"rank_latency,omitzero"`
	RankArea        int     `json:"rank_area,omitzero"`
	RankThroughput  int     `json:"rank_throughput,omitzero"`
	RankAT          int     `json:"rank_at,omitzero"`
	Pareto          bool    `json:"pareto"`
	Stale           bool    `json:"stale"`
	Way             string  `json:"way,omitempty"`
	PublicKeyBytes  int     `json:"public_key_bytes,omitzero"`
	SecretKeyBytes  int     `json:"secret_key_bytes,omitzero"`
	CiphertextBytes int     `json:"ciphertext_bytes,omitzero"`
	Source          string  `json:"source,omitempty"`
	Note            string  `json:"note,omitempty"`
}

func (r Report) dataRow(e rank.Entry) dataRow {
	return dataRow{
		Record: e.Record, Params: e.Params.String(), Category: rank.ClassOf(e.Record).Category,
		AT: rank.AT.Score(&e.Record), RankLatency: e.Ranks[rank.Latency], RankArea: e.Ranks[rank.Area],
		RankThroughput: e.Ranks[rank.Throughput], RankAT: e.Ranks[rank.AT],
		Pareto: e.Pareto, Stale: r.isStale(e.Record),
	}
}

func (r Report) recordRows() []dataRow {
	var rows []dataRow
	for _, group := range r.Groups() {
		for _, entry := range group.Entries {
			rows = append(rows, r.dataRow(entry))
		}
	}
	for _, rec := range r.shown(func(rec record.Record) bool { return rec.Status != record.OK || !ofCore(rec) }) {
		rows = append(rows, r.dataRow(rank.Entry{Record: rec}))
	}
	return rows
}

func (r Report) publishedRows() (rows []dataRow) {
	for _, figure := range r.Published {
		row := r.dataRow(rank.Entry{Record: figure.Record})
		row.Source, row.Note = figure.Source, figure.Note
		rows = append(rows, row)
	}
	return rows
}

// CSV writes a line for each record or standing, and for each published figure, with unrounded numbers.
func (r Report) CSV(w io.Writer) error {
	if r.View.RanksKEMs() {
		return writeCSV(w, standingColumns, append(r.standings(), r.publishedRows()...))
	}
	return writeCSV(w, recordColumns, append(r.recordRows(), r.publishedRows()...))
}

// writeCSV starts with the leading columns. Whatever else a row holds follows, by name.
func writeCSV(w io.Writer, leading []string, rows []dataRow) error {
	var lines []map[string]string
	further := map[string]bool{}
	for _, row := range rows {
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
	for _, name := range leading {
		delete(further, name)
	}
	header := slices.Concat(leading, slices.Sorted(maps.Keys(further)))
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
