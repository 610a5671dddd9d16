package table

import (
	"fmt"
	"html"
	"strconv"
	"strings"
)

// HTML gives the table's grid as a table element, or nothing if it has no rows. Each row is a body
// of its own, so that its parts and its folded details move with it when a script sorts them.
func HTML(t Table) string {
	if len(t.Rows) == 0 {
		return ""
	}
	var out strings.Builder
	out.WriteString("<table><thead><tr>")
	for _, column := range t.Columns {
		class := ""
		if column.Numeric {
			class = ` class="n"`
		}
		title := html.EscapeString(column.Title)
		if column.Group != "" {
			title = "<small>" + html.EscapeString(column.Group) + "</small>" + title
		}
		fmt.Fprintf(&out, `<th scope="col"%s><button>%s</button></th>`, class, title)
	}
	out.WriteString("</tr></thead>\n")
	ranked := make([]bool, len(t.Columns))
	for _, row := range t.Rows {
		for c, cell := range row.Cells {
			ranked[c] = ranked[c] || cell.Rank > 0
		}
	}
	for _, row := range t.Rows {
		opening := "<tr>"
		if len(row.Details) > 0 {
			opening = `<tr tabindex="0" aria-expanded="false">`
		}
		if row.Apart {
			out.WriteString(`<tbody class="apart">`)
		} else {
			out.WriteString("<tbody>")
		}
		writeHTMLLine(&out, opening, t.Columns, row.Cells, ranked)
		for _, part := range row.Parts {
			writeHTMLLine(&out, `<tr class="part">`, t.Columns, part, ranked)
		}
		writeHTMLDetails(&out, len(t.Columns), row.Details)
		out.WriteString("</tbody>\n")
	}
	return out.String() + "</table>"
}

func writeHTMLLine(out *strings.Builder, opening string, columns []Column, cells []Cell, ranked []bool) {
	out.WriteString(opening)
	for c, cell := range cells {
		switch {
		case !columns[c].Numeric:
			out.WriteString("<td>")
		case cell.Text == "":
			out.WriteString(`<td class="n">`)
		default:
			out.WriteString(`<td class="n" data-value="` + strconv.FormatFloat(cell.Value, 'g', -1, 64) + `">`)
		}
		out.WriteString(html.EscapeString(columns[c].Shown(cell)))
		switch {
		case cell.Rank == 1:
			out.WriteString(`<span class="rank best">1</span>`)
		case cell.Rank > 1:
			out.WriteString(`<span class="rank">` + strconv.Itoa(cell.Rank) + `</span>`)
		case ranked[c]:
			out.WriteString(`<span class="rank"></span>`)
		}
		out.WriteString("</td>")
	}
	out.WriteString("</tr>")
}

func writeHTMLDetails(out *strings.Builder, columns int, details []Detail) {
	if len(details) == 0 {
		return
	}
	fmt.Fprintf(out, `<tr class="details" hidden><td colspan="%d"><dl>`, columns)
	for _, detail := range details {
		text := html.EscapeString(detail.Text)
		if detail.Code {
			text = "<code>" + text + "</code>"
		}
		out.WriteString("<dt>" + html.EscapeString(detail.Label) + "</dt><dd>" + text + "</dd>")
	}
	out.WriteString("</dl></td></tr>")
}
