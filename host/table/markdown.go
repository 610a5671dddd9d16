package table

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"strings"
)

// Markdown writes the tables in GitHub's dialect. Titles are bold lines and not headings, so that
// the text fits at any depth of a page.
func Markdown(w io.Writer, tables ...Table) error {
	var blocks []string
	for _, t := range withNotesOnce(tables) {
		if t.Title != "" {
			blocks = append(blocks, "**"+EscapeMarkdown(t.Title)+"**")
		}
		if t.Method != "" {
			blocks = append(blocks, EscapeMarkdown(t.Method))
		}
		if len(t.Rows) > 0 {
			blocks = append(blocks, markdownGrid(t))
		}
		if len(t.Notes) > 0 {
			blocks = append(blocks, markdownList(t.Notes))
		}
	}
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, strings.Join(blocks, "\n\n"))
	return out.Flush()
}

func markdownGrid(t Table) string {
	var header, rule, body strings.Builder
	for _, column := range t.Columns {
		header.WriteString("| ")
		if column.Group != "" {
			header.WriteString(EscapeMarkdown(column.Group) + "<br>")
		}
		header.WriteString(EscapeMarkdown(column.Title) + " ")
		if column.Numeric {
			rule.WriteString("|--:")
		} else {
			rule.WriteString("|:--")
		}
	}
	for _, line := range t.Lines() {
		body.WriteString("\n")
		for c, cell := range line {
			body.WriteString("| " + markdownCell(t.Columns[c], cell) + " ")
		}
		body.WriteString("|")
	}
	return header.String() + "|\n" + rule.String() + "|" + body.String()
}

// markdownCell shows a rank in brackets, since GitHub would link #1 to an issue.
func markdownCell(column Column, cell Cell) string {
	text := EscapeMarkdown(column.Shown(cell))
	switch cell.Rank {
	case 0:
		return text
	case 1:
		text = "**" + text + "**"
	}
	return fmt.Sprintf("%s&nbsp;(%d)", text, cell.Rank)
}

var listMarker = regexp.MustCompile(`^\d*[-+.)]`)

func markdownList(items []string) string {
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = "- " + listMarker.ReplaceAllStringFunc(EscapeMarkdown(item), func(marker string) string {
			last := len(marker) - 1
			return marker[:last] + `\` + marker[last:]
		})
	}
	return strings.Join(lines, "\n")
}

var markdownEscapes = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", `*`, `\*`, `_`, `\_`, `[`, `\[`, `]`, `\]`, `|`, `\|`, `~`, `\~`,
	`#`, `\#`, `$`, `\$`, `<`, `&lt;`, `>`, `&gt;`, `&`, `&amp;`,
)

// EscapeMarkdown keeps text from being read as Markdown or HTML.
func EscapeMarkdown(text string) string {
	return markdownEscapes.Replace(strings.TrimSpace(OneLine(text)))
}
