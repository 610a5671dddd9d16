package published

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
)

var (
	spaced = regexp.MustCompile(`(\d)[ \x{a0}\x{202f}\x{2009}'’](\d{3})`)
	// A number with a decimal point, and one with a decimal comma. 1,234 is either.
	withPoint = regexp.MustCompile(`^\+?([1-9]\d{0,2}(,\d{2,3})*,\d{3}|\d*)(\.\d+)?([eE][-+]?\d+)?$`)
	withComma = regexp.MustCompile(`^\+?([1-9]\d{0,2}(\.\d{3})+|\d*)(,\d+)?([eE][-+]?\d+)?$`)
)

// largest keeps counts exact in an int, and products of figures finite.
const largest = 1e12

// readings gives the value of a number if its decimal mark is a point, and if it is a comma.
// One that it cannot have is negative.
func readings(cell string) (point, comma float64) {
	for range 2 { // neighbouring groups share a digit, so one pass takes every other gap
		cell = spaced.ReplaceAllString(cell, "$1$2")
	}
	read := func(form *regexp.Regexp, plain string) float64 {
		x, err := strconv.ParseFloat(plain, 64)
		if err != nil || !form.MatchString(cell) || x > largest || x > 0 && x < 1/largest {
			return -1
		}
		return x
	}
	return read(withPoint, strings.ReplaceAll(cell, ",", "")),
		read(withComma, strings.ReplaceAll(strings.ReplaceAll(cell, ".", ""), ",", "."))
}

// parseNumber needs the sheet's decimal mark, which is 0 if unknown, only for a number like 1,234.
func parseNumber(cell string, mark byte) (float64, error) {
	point, comma := readings(cell)
	switch {
	case point < 0 && comma < 0:
		return 0, errors.New("is no plain number from 0 up: write it without a unit, or leave it empty")
	case point == comma || comma < 0 || point >= 0 && mark == '.':
		return point, nil
	case point < 0 || mark == ',':
		return comma, nil
	}
	return 0, errors.New("may have a decimal mark or a thousands mark: drop the mark, or add a decimal place")
}

// decimalMark is the one that the sheet's numbers show, or 0 if they show none or both.
func (s *sheet) decimalMark() byte {
	var points, commas bool
	for _, row := range s.rows {
		for i, cell := range row.cells {
			if c := s.columns[i]; c != nil && c.text == nil {
				point, comma := readings(strings.TrimSpace(cell))
				possible := func(x float64) bool { return x >= 0 && (c.count == nil || x == float64(int(x))) }
				points = points || possible(point) && !possible(comma)
				commas = commas || possible(comma) && !possible(point)
			}
		}
	}
	switch {
	case commas && !points:
		return ','
	case !commas && (points || s.separator == ','): // where commas part the cells, points part the decimals
		return '.'
	}
	return 0
}
