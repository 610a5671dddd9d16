package table

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/pkg/twwidth"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"
)

// Width is the number of terminal columns that a table fits in.
const Width = 100

// Terminal writes the tables as plain text.
func Terminal(w io.Writer, tables ...Table) error {
	out := bufio.NewWriter(w)
	for i, t := range withNotesOnce(tables) {
		if i > 0 {
			fmt.Fprintln(out)
		}
		writeParagraph(out, t.Title, "")
		writeParagraph(out, t.Method, "")
		if len(t.Rows) > 0 {
			if err := layOut(t).render(out); err != nil {
				return err
			}
		}
		for _, note := range t.Notes {
			writeParagraph(out, note, "  ")
		}
	}
	return out.Flush()
}

func writeParagraph(out *bufio.Writer, text, indent string) {
	for i, line := range wrap(OneLine(text), Width-len(indent)) {
		if i > 0 {
			line = indent + line
		}
		fmt.Fprintln(out, line)
	}
}

// render writes the grid, with the columns' groups set into its top rule.
func (l layout) render(out io.Writer) error {
	alignment := make(tw.Alignment, len(l.columns))
	for c, column := range l.columns {
		alignment[c] = tw.AlignLeft
		if column.Numeric {
			alignment[c] = tw.AlignRight
		}
	}
	cells := tw.CellConfig{
		Formatting: tw.CellFormatting{AutoFormat: tw.Off},
		Alignment:  tw.CellAlignment{PerColumn: alignment},
		Padding:    tw.CellPadding{Global: tw.PaddingNone},
	}
	var text strings.Builder
	writer := tablewriter.NewTable(&text,
		tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{
			Borders:  tw.Border{Left: tw.Off, Right: tw.Off, Top: tw.On, Bottom: tw.On},
			Settings: tw.Settings{Separators: tw.Separators{BetweenColumns: tw.Off}},
		})),
		tablewriter.WithHeaderConfig(cells), tablewriter.WithRowConfig(cells),
		tablewriter.WithTrimSpace(tw.Off))
	rule := l.groupRule()
	header := l.wrapped(l.lines[0])
	if rule != "" {
		header = l.wrapped(l.paddedHeader())
	}
	writer.Header(header)
	for _, line := range l.lines[1:] {
		if err := writer.Append(l.wrapped(line)); err != nil {
			return err
		}
	}
	if err := writer.Render(); err != nil {
		return err
	}
	for line := range strings.Lines(text.String()) {
		if _, err := fmt.Fprintln(out, cmp.Or(rule, strings.TrimRight(line, " \n"))); err != nil {
			return err
		}
		rule = ""
	}
	return nil
}

func (l layout) groupRule() string {
	var parts []string
	for _, s := range spans(l.columns) {
		room := max(0, l.width(s.first, s.end)-twwidth.Width(s.heading()))
		parts = append(parts, strings.Repeat("─", room/2)+s.heading()+strings.Repeat("─", room-room/2))
	}
	return strings.Join(parts, strings.Repeat(" ", l.gap))
}

func (s span) heading() string {
	if s.group == "" {
		return ""
	}
	return "─ " + s.group + " ─"
}

// paddedHeader holds each column at its width, so that the groups stand over their own.
func (l layout) paddedHeader() []string {
	header := slices.Clone(l.lines[0])
	for c, column := range l.columns {
		if space := strings.Repeat(" ", max(0, l.widths[c]-twwidth.Width(header[c]))); column.Numeric {
			header[c] = space + header[c]
		} else {
			header[c] += space
		}
	}
	return header
}

// wrapped also adds the gaps, since tablewriter cuts a cell short if its padding is two spaces.
func (l layout) wrapped(line []string) []string {
	line = slices.Clone(line)
	for c, column := range l.columns {
		gap := strings.Repeat(" ", min(c, 1)*l.gap)
		if !column.Numeric {
			line[c] = strings.Join(wrap(line[c], l.widths[c]), "\n"+gap)
		}
		line[c] = gap + line[c]
	}
	return line
}
