// Package table describes tables apart from any format, and renders them for a terminal, Markdown
// and LaTeX. Whatever a table holds is plain text, which each format escapes in its own way.
package table

import (
	"slices"
	"strings"
	"unicode"
)

// A Table is rows of figures, with what a reader must know of them.
type Table struct {
	Title   string
	Method  string // how the figures were got
	Columns []Column
	Rows    []Row
	Notes   []string
}

// A Column is headed by its title. Columns of figures are aligned to the right.
type Column struct {
	Title   string
	Group   string // a heading that it shares with its neighbours
	Numeric bool
}

// A span is the neighbouring columns of one group, or of none, from first up to end.
type span struct {
	group      string
	first, end int
}

// spans is nil if no column has a group.
func spans(columns []Column) (all []span) {
	if !slices.ContainsFunc(columns, func(c Column) bool { return c.Group != "" }) {
		return nil
	}
	for c, column := range columns {
		if c == 0 || column.Group != columns[c-1].Group {
			all = append(all, span{group: OneLine(column.Group), first: c})
		}
		all[len(all)-1].end = c + 1
	}
	return all
}

// A Row has a cell for each column.
type Row struct {
	Cells   []Cell
	Parts   [][]Cell // lines that stay under the row, such as a kernel's share of its area
	Details []Detail // shown only by formats that can fold them away
	Apart   bool     // from the row above, by some space
}

// A Detail is one labelled fact about a row.
type Detail struct {
	Label, Text string
	Code        bool // to be typed or compared, not read
}

// A Cell is a text or a figure. The zero Cell is a figure that was not measured.
type Cell struct {
	Text  string
	Value float64 // what a figure sorts by
	Rank  int     // from 1; 0 if it has none
}

// A Field is a column, with the way to fill it from a T.
type Field[T any] struct {
	Column
	Cell func(T) Cell
}

// Label is a field of text.
func Label[T any](title string, text func(T) string) Field[T] {
	return Field[T]{Column{Title: title}, func(item T) Cell { return Cell{Text: text(item)} }}
}

// Figure is a field of numbers.
func Figure[T any](title string, cell func(T) Cell) Field[T] {
	return Field[T]{Column{Title: title, Numeric: true}, cell}
}

// Under puts fields under one heading.
func Under[T any](group string, fields ...Field[T]) []Field[T] {
	for i := range fields {
		fields[i].Group = group
	}
	return fields
}

// Of makes a table with a row for each item. It leaves out the fields that no item has.
func Of[T any](title string, items []T, fields ...Field[T]) Table {
	return OfNested(title, items, func(T) []T { return nil }, fields...)
}

// OfNested is Of, with each item's parts on lines under its row.
func OfNested[T any](title string, items []T, parts func(T) []T, fields ...Field[T]) Table {
	fields = slices.DeleteFunc(slices.Clone(fields), func(field Field[T]) bool {
		return !slices.ContainsFunc(items, func(item T) bool { return field.Cell(item).Text != "" })
	})
	cells := func(item T) []Cell {
		line := make([]Cell, len(fields))
		for i, field := range fields {
			line[i] = field.Cell(item)
		}
		return line
	}
	t := Table{Title: title, Rows: make([]Row, len(items))}
	for _, field := range fields {
		t.Columns = append(t.Columns, field.Column)
	}
	for i, item := range items {
		t.Rows[i].Cells = cells(item)
		for _, part := range parts(item) {
			t.Rows[i].Parts = append(t.Rows[i].Parts, cells(part))
		}
	}
	return t
}

// Divide sets each row apart whose section is not that of the row above.
func (t Table) Divide(section func(row int) string) {
	for i := 1; i < len(t.Rows); i++ {
		t.Rows[i].Apart = section(i) != section(i-1)
	}
}

// Lines lists the cells of every row and part, from top to bottom.
func (t Table) Lines() [][]Cell {
	lines := make([][]Cell, 0, len(t.Rows))
	for _, row := range t.Rows {
		lines = append(lines, row.lines()...)
	}
	return lines
}

func (r Row) lines() [][]Cell { return append([][]Cell{r.Cells}, r.Parts...) }

// Shown is the cell's text on one line, or a dash for a figure that was not measured.
func (c Column) Shown(cell Cell) string {
	if c.Numeric && cell.Text == "" {
		return "–"
	}
	return OneLine(cell.Text)
}

// OneLine turns line breaks and other control characters into spaces, so that a user's text can
// neither break a table nor steer a terminal.
func OneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// Summary is the first line of a message, with the second if the first only leads up to it.
func Summary(message string) string {
	first, rest, _ := strings.Cut(strings.TrimSpace(message), "\n")
	if strings.HasSuffix(first, ":") {
		second, _, _ := strings.Cut(strings.TrimSpace(rest), "\n")
		first += " " + second
	}
	return strings.TrimSuffix(first, ".")
}

// withNotesOnce keeps a note that several tables share under the last of them only.
func withNotesOnce(tables []Table) []Table {
	tables = slices.Clone(tables)
	seen := map[string]bool{}
	for i := range slices.Backward(tables) {
		var notes []string
		for _, note := range tables[i].Notes {
			if !seen[note] {
				seen[note] = true
				notes = append(notes, note)
			}
		}
		tables[i].Notes = notes
	}
	return tables
}
