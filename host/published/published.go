// Package published holds figures that others got: those that ship with pqbench, and those that a
// user keeps in a spreadsheet.
package published

import (
	"bytes"
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/record"
)

//go:embed figures.csv
var builtin []byte

// A Figure is one design's result for one operation. Its Core is the design's name, and its Flow
// is set only if the area and clock were got with that flow of pqbench.
type Figure struct {
	record.Record
	Source string `json:"source"`
	Note   string `json:"note,omitempty"`
}

// Builtin lists the figures that ship with pqbench.
func Builtin() ([]Figure, error) { return Read(bytes.NewReader(builtin)) }

// ReadFile reads a user's figures.
func ReadFile(path string) ([]Figure, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	figures, err := Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return figures, nil
}

// A column is known by any of its headings, of which the first is the one in the manual.
type column struct {
	headings []string
	text     func(*Figure, string)
	count    func(*Figure, int)
	number   func(*Figure, float64)
}

var columns = []column{
	{headings: []string{"design", "name", "core", "work"}, text: func(f *Figure, s string) { f.Core = s }},
	{headings: []string{"scheme", "algorithm"}, text: func(f *Figure, s string) { f.Scheme = s }},
	{headings: []string{"op", "operation"}, text: func(f *Figure, s string) { f.Op = strings.ToLower(s) }},
	{headings: []string{"source", "citation", "reference"}, text: func(f *Figure, s string) { f.Source = s }},
	{headings: []string{"flow"}, text: func(f *Figure, s string) { f.Flow = strings.ToLower(s) }},
	{headings: []string{"flow_version"}, text: func(f *Figure, s string) { f.FlowVersion = s }},
	{headings: []string{"device", "platform", "fpga"}, text: func(f *Figure, s string) { f.Device = s }},
	{headings: []string{"note", "notes", "comment"}, text: func(f *Figure, s string) { f.Note = s }},
	{headings: []string{"lut", "luts"}, count: func(f *Figure, n int) { f.LUT = &n }},
	{headings: []string{"ff", "ffs"}, count: func(f *Figure, n int) { f.FF = &n }},
	{headings: []string{"dsp", "dsps"}, count: func(f *Figure, n int) { f.DSP = &n }},
	{headings: []string{"bram36", "bram", "brams"}, number: func(f *Figure, x float64) { f.BRAM36 = &x }},
	{headings: []string{"slices_eq"}, count: func(f *Figure, n int) { f.SlicesEq = &n }},
	{headings: []string{"cycles", "latency_cycles"}, count: func(f *Figure, n int) { f.LatencyCycles = n }},
	{headings: []string{"clock_mhz", "mhz", "frequency_mhz", "fmax_mhz"}, number: func(f *Figure, x float64) { f.ClockMHz = x }},
	{headings: []string{"latency_us", "us", "time_us"}, number: func(f *Figure, x float64) { f.LatencyUS = x }},
}

// required is the number of leading columns that every file must have.
const required = 4

// complete checks a figure, and fills in what follows from the rest.
func (f *Figure) complete() error {
	for i, text := range [required]string{f.Core, f.Scheme, f.Op, f.Source} {
		if text == "" {
			return fmt.Errorf("its %s is empty: fill it in", columns[i].headings[0])
		}
	}
	if f.LatencyCycles == 0 && f.LatencyUS == 0 && len(f.Resources()) == 0 && f.SlicesEq == nil {
		return errors.New("it has neither cycles, latency_us nor an area: fill one in")
	}
	if scheme, err := golden.SchemeByName(f.Scheme); err == nil {
		f.Scheme = scheme.Name
	}
	if f.ClockMHz > 0 {
		f.LatencyUS = cmp.Or(f.LatencyUS, float64(f.LatencyCycles)/f.ClockMHz)
	}
	if f.Flow == "xc7" && f.SlicesEq == nil && f.LUT != nil && f.FF != nil && f.DSP != nil && f.BRAM36 != nil {
		f.SlicesEq = new(record.SlicesEq(*f.LUT, *f.FF, *f.DSP, *f.BRAM36))
	}
	f.Kind, f.Status = "published", "reported"
	return nil
}
