package table

import (
	"math"
	"strconv"
	"strings"
)

// Exact shows a count in full, to a tenth at the finest: 12,345 or 0.5.
func Exact[N int | int64 | float64](n N) Cell {
	text := strconv.FormatFloat(float64(n), 'f', 1, 64)
	return Cell{Text: grouped(strings.TrimSuffix(text, ".0")), Value: float64(n)}
}

// Optional is Exact for a count that may be absent.
func Optional[N int | int64 | float64](n *N) Cell {
	if n == nil {
		return Cell{}
	}
	return Exact(*n)
}

// Positive is Exact for a count that is zero when absent.
func Positive[N int | int64 | float64](n N) Cell {
	if n <= 0 {
		return Cell{}
	}
	return Exact(n)
}

// Number shows three significant digits, or all those before the point: 0.500, 17.2, 15,912.
// Zero stands for absent.
func Number(x float64) Cell {
	if x == 0 {
		return Cell{}
	}
	decimals := 0
	for size := math.Abs(x); size < 99.95 && decimals < 9; size *= 10 {
		decimals++
	}
	return Cell{Text: grouped(strconv.FormatFloat(x, 'f', decimals, 64)), Value: x}
}

// Scaled is Number with a metric prefix: 59.5k, 1.20M.
func Scaled(x float64) Cell {
	scaled, prefix := x, ""
	for _, next := range []string{"k", "M", "G"} {
		if math.Abs(scaled) >= 999.5 {
			scaled, prefix = scaled/1000, next
		}
	}
	return Cell{Text: Number(scaled).Text + prefix, Value: x}
}

// Ranked gives the cell a rank.
func (c Cell) Ranked(rank int) Cell {
	c.Rank = rank
	return c
}

// WithUnit puts a suffix such as "×" after a figure that is there.
func (c Cell) WithUnit(unit string) Cell {
	if c.Text != "" {
		c.Text += unit
	}
	return c
}

// grouped puts commas between the thousands.
func grouped(number string) string {
	end := len(number)
	if point := strings.IndexByte(number, '.'); point >= 0 {
		end = point
	}
	for end -= 3; end > 0 && number[end-1] != '-'; end -= 3 {
		number = number[:end] + "," + number[end:]
	}
	return number
}
