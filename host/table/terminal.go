package table

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/pkg/twwidth"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"
)

// Width is the number of terminal columns that a table fits in.
const Width = 100

// minTextWidth is the narrowest that a column of text is wrapped to.
const minTextWidth = 8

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

// A layout is a table's text, cut to fit the terminal.
type layout struct {
	columns []Column
	lines   [][]string // the first is the header
	widths  []int
	gap     int
}

// layOut gives up, one after another until the table fits: wide gaps, the commas in figures, and
// either the space before a rank, if that is enough, or the width of the widest texts.
func layOut(t Table) layout {
	l := layout{columns: t.Columns, lines: terminalText(t), gap: 2}.measured()
	if l.excess() > 0 {
		l.gap = 1
		l = l.measured()
	}
	if l.excess() > 0 {
		l = l.withFigures(func(text string) string { return strings.ReplaceAll(text, ",", "") })
	}
	if l.excess() > 0 {
		if tight := l.withFigures(withoutRankSpace); tight.excess() <= 0 {
			return tight
		}
	}
	for l.excess() > 0 && l.narrowWidestText() {
	}
	return l
}

// terminalText puts each rank after its figure, and keeps the figures aligned.
func terminalText(t Table) [][]string {
	var cells [][]Cell // nil for a blank line
	for _, row := range t.Rows {
		if row.Apart {
			cells = append(cells, nil)
		}
		cells = append(cells, row.lines()...)
	}
	lines := make([][]string, 1+len(cells))
	for i := range lines {
		lines[i] = make([]string, len(t.Columns))
	}
	for c, column := range t.Columns {
		lastRank := 0
		for _, line := range cells {
			if line != nil {
				lastRank = max(lastRank, line[c].Rank)
			}
		}
		lines[0][c] = OneLine(column.Title)
		for i, line := range cells {
			if line == nil {
				continue
			}
			text := column.Shown(line[c])
			if lastRank > 0 {
				text = fmt.Sprintf("%s %-*s", text, len(rankTag(lastRank)), rankTag(line[c].Rank))
			}
			lines[1+i][c] = text
		}
	}
	return lines
}

func rankTag(rank int) string {
	if rank == 0 {
		return ""
	}
	return "#" + strconv.Itoa(rank)
}

func (l layout) measured() layout {
	l.widths = make([]int, len(l.columns))
	for _, line := range l.lines {
		for c, text := range line {
			l.widths[c] = max(l.widths[c], twwidth.Width(text))
		}
	}
	for _, s := range spans(l.columns) {
		l.widths[s.first] += max(0, twwidth.Width(s.heading())-l.width(s.first, s.end))
	}
	return l
}

// width is that of the columns from first up to end, with the gaps between them.
func (l layout) width(first, end int) int {
	total := l.gap * (end - first - 1)
	for _, width := range l.widths[first:end] {
		total += width
	}
	return total
}

func (l layout) excess() int { return l.width(0, len(l.widths)) - Width }

func (l layout) withFigures(change func(string) string) layout {
	l.lines = slices.Clone(l.lines)
	for i := 1; i < len(l.lines); i++ {
		l.lines[i] = slices.Clone(l.lines[i])
		for c, column := range l.columns {
			if column.Numeric {
				l.lines[i][c] = change(l.lines[i][c])
			}
		}
	}
	return l.measured()
}

func withoutRankSpace(text string) string {
	if strings.Contains(text, " #") {
		return strings.Replace(text, " #", "#", 1)
	}
	return strings.TrimSuffix(text, " ")
}

// narrowWidestText prefers the first column of text, which names the row, while it is much wider
// than a word: a name breaks well at its colon, and a scheme nowhere.
func (l layout) narrowWidestText() bool {
	const word = 14
	widest, widestWidth := -1, minTextWidth
	for c, column := range l.columns {
		width := l.widths[c]
		if c == 0 && width > word-4 {
			width = max(width, word+1)
		}
		if !column.Numeric && width > widestWidth {
			widest, widestWidth = c, width
		}
	}
	if widest >= 0 {
		l.widths[widest] = max(l.widths[widest]-max(1, l.excess()/16), minTextWidth)
	}
	return widest >= 0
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

// wrap breaks text at spaces, else after a colon or a slash, else anywhere.
func wrap(text string, width int) []string {
	var lines []string
	for text != "" {
		end := fitting(text, width)
		if end < len(text) {
			if space := strings.LastIndexByte(text[:end+1], ' '); space > 0 {
				end = space
			} else if mark := strings.LastIndexAny(text[:end], ":/"); mark > 0 {
				end = mark + 1
			}
		}
		lines = append(lines, text[:end])
		text = strings.TrimLeft(text[end:], " ")
	}
	return lines
}

// fitting is the length in bytes of the longest start of text that fits the width.
func fitting(text string, width int) int {
	for i, r := range text {
		if r < 0x80 {
			width--
		} else {
			width -= twwidth.Width(string(r))
		}
		if width < 0 && i > 0 {
			return i
		}
	}
	return len(text)
}
