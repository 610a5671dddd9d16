package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/table"
)

// addDetails gives each row of a table the provenance of its record, if the format can show it.
func (r Report) addDetails(t table.Table, recordOf func(row int) *record.Record) {
	if r.detailed {
		for i := range t.Rows {
			t.Rows[i].Details = details(recordOf(i))
		}
	}
}

func details(rec *record.Record) []table.Detail {
	var tools []string
	for _, name := range slices.Sorted(maps.Keys(rec.Tools)) {
		tools = append(tools, name+" "+rec.Tools[name])
	}
	var verified, split, seed string
	if rec.Verified > 0 {
		verified = table.Exact(rec.Verified).Text + " responses"
	}
	if rec.LoadCycles != nil && rec.ComputeCycles != nil && rec.UnloadCycles != nil {
		split = fmt.Sprintf("%d load + %d compute + %d unload", *rec.LoadCycles, *rec.ComputeCycles, *rec.UnloadCycles)
	}
	if rec.Seed != nil {
		seed = fmt.Sprint(*rec.Seed)
	}
	return slices.DeleteFunc([]table.Detail{
		{Label: "Repeat with", Text: rec.Command, Code: true},
		{Label: "Message", Text: rec.Message, Code: true},
		{Label: "Flow error", Text: rec.FlowError, Code: true},
		{Label: "Parameters", Text: rec.Params.String()},
		{Label: "Verified", Text: verified},
		{Label: "Cycles", Text: split},
		{Label: "Interval", Text: table.Positive(rec.IntervalCycles).WithUnit(" cycles").Text},
		{Label: "Longest logic path", Text: table.Number(rec.LogicNS).WithUnit(" ns").Text},
		{Label: "Converted", Text: rec.Converted},
		{Label: "Board", Text: rec.Board},
		{Label: "Seed", Text: seed},
		{Label: "Tools", Text: strings.Join(tools, ", ")},
		{Label: "Source hash", Text: rec.SourceHash},
	}, func(d table.Detail) bool { return d.Text == "" })
}
