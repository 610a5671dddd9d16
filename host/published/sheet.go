package published

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxBytes is room for some 100,000 rows.
const maxBytes = 16 << 20

// A sheet is the rows of a CSV file below its header.
type sheet struct {
	separator rune
	header    []string
	columns   []*column // nil where a heading is not one of ours
	rows      []row
}

type row struct {
	line  int
	cells []string
}

// Read takes CSV as spreadsheets save it: with any common separator and form of numbers, with
// rows above the header, and with further columns.
func Read(r io.Reader) ([]Figure, error) {
	decoded := transform.NewReader(r, textunicode.BOMOverride(textunicode.UTF8.NewDecoder()))
	data, err := io.ReadAll(io.LimitReader(decoded, maxBytes+1))
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	switch at := strings.IndexAny(text, "\ufffd\x00"); {
	case err != nil:
		return nil, err
	case len(data) > maxBytes:
		return nil, fmt.Errorf("larger than %d MiB: split it", maxBytes>>20)
	case at >= 0:
		return nil, fmt.Errorf(`line %d is not UTF-8 text: save the sheet as "CSV UTF-8"`, 1+strings.Count(text[:at], "\n"))
	}
	s, err := parseSheet(text)
	if err != nil {
		return nil, err
	}
	if len(s.rows) == 0 {
		return nil, errors.New("there are no rows below the header: add one for each design and operation")
	}
	mark := s.decimalMark()
	figures := make([]Figure, len(s.rows))
	for i, row := range s.rows {
		if err := s.fill(&figures[i], row.cells, mark); err != nil {
			return nil, fmt.Errorf("line %d: %w", row.line, err)
		}
	}
	return figures, nil
}

// parseSheet finds the header, and with it the separator.
func parseSheet(text string) (sheet, error) {
	const mostTitleLines = 100
	var closest sheet
	rest := text
	for line := 1; line <= mostTitleLines && rest != ""; line++ {
		for _, separator := range ",;\t|" {
			header, _ := newReader(rest[:min(len(rest), 1<<16)], separator).Read()
			s := sheet{separator: separator, header: header}
			for _, heading := range header {
				s.columns = append(s.columns, columnOf(heading))
			}
			if len(s.missing()) == 0 {
				return s, s.readRows(rest, line)
			}
			if len(s.missing()) < len(closest.missing()) {
				closest = s
			}
		}
		_, rest, _ = strings.Cut(rest, "\n")
	}
	return closest, fmt.Errorf("no header names the column %s: add a row of headings such as "+
		"design,scheme,op,source,device,lut,ff,dsp,bram36,clock_mhz,cycles", strings.Join(closest.missing(), ", "))
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = separator, -1
	reader.TrimLeadingSpace = separator != '\t'
	return reader
}

func (s *sheet) missing() []string {
	var names []string
	for i := range required {
		if !slices.Contains(s.columns, &columns[i]) {
			names = append(names, columns[i].headings[0])
		}
	}
	return names
}

// readRows reads text, which starts with the header on the given line.
func (s *sheet) readRows(text string, firstLine int) error {
	for i := range columns {
		if at := slices.Index(s.columns, &columns[i]); at >= 0 && slices.Contains(s.columns[at+1:], &columns[i]) {
			return fmt.Errorf("line %d: two columns hold the %s: rename one", firstLine, columns[i].headings[0])
		}
	}
	reader := newReader(strings.Repeat("\n", firstLine-1)+text, s.separator)
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf(`%w: put the cell in quotes, and double each " inside it`, err)
		}
		line, _ := reader.FieldPos(0)
		if isBlank(cells) || slices.Equal(cells, s.header) {
			continue
		}
		if !isBlank(cells[min(len(cells), len(s.header)):]) {
			return fmt.Errorf("line %d has more cells than the header: put quotes around a cell that holds %q", line, s.separator)
		}
		s.rows = append(s.rows, row{line, cells[:min(len(cells), len(s.header))]})
	}
}

func isBlank(cells []string) bool { return strings.TrimSpace(strings.Join(cells, "")) == "" }

// columnOf knows "Latency (µs)" as latency_us.
func columnOf(heading string) *column {
	heading = letters(heading)
	for i, c := range columns {
		if slices.ContainsFunc(c.headings, func(known string) bool { return letters(known) == heading }) {
			return &columns[i]
		}
	}
	return nil
}

func letters(heading string) string {
	return strings.Map(func(r rune) rune {
		switch r = unicode.ToLower(r); {
		case r == 'µ' || r == 'μ':
			return 'u'
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			return r
		}
		return -1
	}, heading)
}

func (s *sheet) fill(f *Figure, cells []string, mark byte) error {
	for i, cell := range cells {
		c, cell := s.columns[i], strings.TrimSpace(cell)
		if c == nil {
			continue
		}
		if c.text != nil {
			c.text(f, cell)
			continue
		}
		if slices.Contains([]string{"", "-", "–", "—", "n/a", "na", "#n/a", "null", "none"}, strings.ToLower(cell)) {
			continue
		}
		x, err := parseNumber(cell, mark)
		switch {
		case err != nil:
			return fmt.Errorf("%s is %q, which %w", c.headings[0], cell, err)
		case c.number != nil:
			c.number(f, x)
		case x != float64(int(x)):
			return fmt.Errorf("%s is %q, which is no whole number: write it in plain digits", c.headings[0], cell)
		default:
			c.count(f, int(x))
		}
	}
	return f.complete()
}
