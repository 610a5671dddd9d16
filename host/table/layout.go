package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/olekukonko/tablewriter/pkg/twwidth"
)

// minTextWidth is the narrowest that a column of text is wrapped to.
const minTextWidth = 8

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
