package table

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	latexRowsPerFloat = 40 // a float cannot run over a page
	latexFloatsInARow = 12 // LaTeX holds only so many back
	latexLongText     = 40 // characters, past which a column wraps
)

// LaTeX writes each table as a booktabs float with its own notes, to be taken in by \input.
func LaTeX(w io.Writer, tables ...Table) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, `% Needs \usepackage{booktabs,graphicx}.`)
	floats := 0
	for _, t := range tables {
		for rows := range slices.Chunk(t.Rows, latexRowsPerFloat) {
			part := t
			part.Rows = rows
			writeFloat(out, part)
			if floats++; floats%latexFloatsInARow == 0 {
				fmt.Fprintln(out, `\clearpage`)
			}
		}
	}
	return out.Flush()
}

func writeFloat(out *bufio.Writer, t Table) {
	lines := t.Lines()
	var spec strings.Builder
	cells := make([]string, len(t.Columns))
	for c, column := range t.Columns {
		spec.WriteString(latexColumn(column, lines, c))
		cells[c] = EscapeLaTeX(column.Title)
	}
	fmt.Fprintf(out, `
\begin{table*}[tp]
\centering\small
\caption{%s}\smallskip
\setlength{\tabcolsep}{4pt}
\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%%
\begin{tabular}{@{}%s@{}}
\toprule
%s%s \\
\midrule
`, EscapeLaTeX(strings.TrimSpace(t.Title+". "+t.Method)), &spec, latexGroups(t.Columns), strings.Join(cells, " & "))
	for _, row := range t.Rows {
		if row.Apart {
			fmt.Fprintln(out, `\addlinespace`)
		}
		for _, line := range row.lines() {
			for c, cell := range line {
				cells[c] = latexCell(t.Columns[c], cell)
			}
			fmt.Fprintln(out, strings.Join(cells, " & "), `\\`)
		}
	}
	fmt.Fprint(out, "\\bottomrule\n\\end{tabular}}\n")
	if len(t.Notes) > 0 {
		fmt.Fprintln(out, `\par\smallskip\raggedright\footnotesize`)
	}
	for _, note := range t.Notes {
		fmt.Fprintln(out, EscapeLaTeX(note)+`\par`)
	}
	fmt.Fprintln(out, `\end{table*}`)
}

// latexGroups is the line of shared headings with its rules, if there are any.
func latexGroups(columns []Column) string {
	var headings []string
	var rules string
	for _, s := range spans(columns) {
		headings = append(headings, fmt.Sprintf(`\multicolumn{%d}{c}{%s}`, s.end-s.first, EscapeLaTeX(s.group)))
		if s.group != "" {
			rules += fmt.Sprintf(`\cmidrule(l){%d-%d}`, s.first+1, s.end)
		}
	}
	if rules == "" {
		return ""
	}
	return strings.Join(headings, " & ") + ` \\` + rules + "\n"
}

func latexColumn(column Column, lines [][]Cell, c int) string {
	switch {
	case column.Numeric:
		return "r"
	case slices.ContainsFunc(lines, func(line []Cell) bool { return utf8.RuneCountInString(line[c].Text) > latexLongText }):
		return "p{6cm}"
	}
	return "l"
}

func latexCell(column Column, cell Cell) string {
	text := EscapeLaTeX(column.Shown(cell))
	switch cell.Rank {
	case 0:
		return text
	case 1:
		text = `\textbf{` + text + `}`
	}
	return fmt.Sprintf(`%s\,{\scriptsize(%d)}`, text, cell.Rank)
}

// latexSigns also has [ and *, which the end of the row above would take as its own.
var latexSigns = map[rune]string{
	'\\': `\textbackslash{}`, '{': `\{`, '}': `\}`, '$': `\$`, '&': `\&`, '#': `\#`, '%': `\%`, '_': `\_`,
	'^': `\textasciicircum{}`, '~': `\textasciitilde{}`, '<': `\textless{}`, '>': `\textgreater{}`,
	'|': `\textbar{}`, '`': `\textasciigrave{}`, '"': `\texttt{\char34}`, '[': `{[}`, ']': `{]}`, '*': `{*}`,
	'µ': `$\mu$`, '×': `$\times$`, '±': `$\pm$`, '→': `$\to$`, '↓': `$\downarrow$`, '≥': `$\geq$`, '≤': `$\leq$`, '∞': `$\infty$`,
	'²': `$^2$`, '†': `\dag{}`, '‡': `\ddag{}`, '§': `\S{}`, '–': `--`, '—': `---`, '…': `\dots{}`,
	'└': `\quad{}`, '●': `$\bullet$`,
}

// EscapeLaTeX keeps text from being read as LaTeX. A letter that pdfLaTeX may lack appears there as
// its code point, and as itself under XeLaTeX and LuaLaTeX.
func EscapeLaTeX(text string) string {
	var out strings.Builder
	var previous rune
	for _, r := range OneLine(text) {
		switch sign, special := latexSigns[r]; {
		case special:
			out.WriteString(sign)
		case r == previous && strings.ContainsRune("-',", r): // no ligature
			out.WriteString("{}" + string(r))
		case r < utf8.RuneSelf || r >= 'À' && r <= 'ÿ' && !strings.ContainsRune("ÐðÞþ", r):
			out.WriteRune(r)
		default:
			fmt.Fprintf(&out, `\ifdefined\Umathcode{}%c\else{[U+%04X]}\fi{}`, r, r)
		}
		previous = r
	}
	return out.String()
}
