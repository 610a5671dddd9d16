package verify

import (
	"slices"
	"strings"

	"github.com/pqbench/pqbench/host/checks"
	"github.com/pqbench/pqbench/host/table"
)

// Summary has a table for each build, with a row for each operation and a column for each check.
func Summary(all []checks.Check) []table.Table {
	var tables []table.Table
	for len(all) > 0 {
		end := 1
		for end < len(all) && all[end].Subject == all[0].Subject {
			end++
		}
		tables, all = append(tables, summarise(all[:end])), all[end:]
	}
	return tables
}

func summarise(all []checks.Check) table.Table {
	type row struct {
		op       string
		outcomes map[string]checks.Outcome
	}
	var rows []row
	var notes []string
	for _, check := range all {
		op, name, perOp := strings.Cut(check.Name, " ")
		if !perOp {
			op, name = "", op
		}
		i := slices.IndexFunc(rows, func(r row) bool { return r.op == op })
		if i < 0 {
			i, rows = len(rows), append(rows, row{op, map[string]checks.Outcome{}})
		}
		rows[i].outcomes[name] = check.Outcome
		note := name + " was not run: " + check.Message + "."
		if strings.HasPrefix(check.Message, mendFirst) {
			note = "The checks behind a failed one were not run."
		}
		if check.Outcome == checks.NotRun && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	marks := map[checks.Outcome]string{checks.Passed: "ok", checks.Failed: "FAIL", checks.Broken: "ERROR", checks.NotRun: "not run"}
	fields := []table.Field[row]{table.Label("op", func(r row) string { return r.op })}
	for _, name := range append([]string{buildStep}, Names...) {
		fields = append(fields, table.Label(name, func(r row) string { return marks[r.outcomes[name]] }))
	}
	t := table.Of(all[0].Subject+": "+checks.Tally(all), rows, fields...)
	t.Notes = notes
	return t
}
