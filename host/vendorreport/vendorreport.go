// Package vendorreport reads the reports of Vivado and Quartus, which it tells apart by content.
package vendorreport

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/record"
)

// MaxBytes is the size of the largest report that is read.
const MaxBytes = 64 << 20

// Figures are what the reports of one design hold.
type Figures struct {
	Design string // the top module, where a report names it
	record.Synthesis
}

// Read joins reports of one design. Where several clocks have paths, it takes the one named clock,
// or else aclk.
func Read(reports []design.File, clock string) (Figures, error) {
	r := reader{clock: clock, fileOfKind: map[string]string{}}
	for _, report := range reports {
		r.file = report.Name
		if err := r.read(report.Content); err != nil {
			return Figures{}, fmt.Errorf("%s: %w", report.Name, err)
		}
	}
	slices.Sort(r.notes)
	r.FlowNote = strings.Join(r.notes, "; ")
	if r.PeriodNS > 0 {
		// Power is reported at the constraint, not at the highest clock.
		r.PJPerCycle = round(r.PowerMW*r.PeriodNS, 1)
	}
	return r.Figures, nil
}

// A reader gathers figures from one report after another.
type reader struct {
	Figures
	clock      string
	file       string
	fileOfKind map[string]string
	part       string // the device, in a spelling that all reports share
	notes      []string
}

var plainSpace = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ")

func (r *reader) read(content []byte) error {
	if len(content) > MaxBytes {
		return fmt.Errorf("larger than %d MiB; write the report with fewer paths", MaxBytes>>20)
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), content)
	if err != nil {
		return err
	}
	text := plainSpace.Replace(string(decoded))
	switch {
	case strings.TrimSpace(text) == "":
		return errors.New("the file is empty; write the report again")
	case vivadoHeader.MatchString(text):
		return r.vivado(text)
	case strings.Contains(text, "Fitter Status"):
		return r.quartusFit(text)
	case strings.Contains(text, "Timing Analyzer Summary"):
		return r.quartusTiming(text)
	}
	return errors.New("not a report that pqbench reads: give Vivado's report_utilization, " +
		"report_timing_summary or report_power as text, or Quartus's .fit.rpt or .sta.rpt")
}

// An origin is what a report says of itself. What it leaves out is empty.
type origin struct {
	flow, kind, version, design, device string
	part                                string
}

// admit refuses a report that does not belong with those before it.
func (r *reader) admit(o origin) error {
	if earlier, seen := r.fileOfKind[o.flow+o.kind]; seen {
		return fmt.Errorf("a second %s report after that of %s; import one design at a time", o.kind, earlier)
	}
	r.fileOfKind[o.flow+o.kind] = r.file
	// Some reports add a temperature grade to the part, and others do not.
	if !strings.HasPrefix(o.part, r.part) && !strings.HasPrefix(r.part, o.part) {
		return mismatch("device", o.device, r.Device)
	}
	if len(o.part) > len(r.part) {
		r.part = o.part
	}
	if r.Device == "" || o.kind == "utilisation" {
		r.Device = o.device
	}
	return errors.Join(
		agree("tool", &r.Flow, o.flow),
		agree("tool version", &r.FlowVersion, o.version),
		agree("design", &r.Design, o.design),
	)
}

func agree(what string, known *string, found string) error {
	if *known == "" {
		*known = found
	}
	if found != "" && found != *known {
		return mismatch(what, found, *known)
	}
	return nil
}

func mismatch(what, found, known string) error {
	return fmt.Errorf("its %s is %q, but an earlier report's is %q; import the reports of one run together", what, found, known)
}

// chooseClock picks among the clocks that have setup paths, of which there is at least one.
func (r *reader) chooseClock(clocks map[string]string) (string, error) {
	names := slices.Sorted(maps.Keys(clocks))
	choices := strings.Join(names, ", ")
	switch {
	case slices.Contains(names, r.clock):
		return r.clock, nil
	case r.clock != "":
		return "", fmt.Errorf("no clock %q has setup paths; choose from %s", r.clock, choices)
	case len(names) == 1:
		return names[0], nil
	case slices.Contains(names, "aclk"):
		return "aclk", nil
	}
	return "", fmt.Errorf("several clocks have setup paths; choose the core's with --clock from %s", choices)
}

func (r *reader) setClock(mhz float64) error {
	if mhz <= 0 {
		return errors.New("it gives a clock of zero; write the report again")
	}
	r.ClockMHz, r.ClockSource = mhz, record.ClockVendor
	return nil
}

// Reasons for giving no clock.
const (
	noSetupPath   = "no constrained clock has a setup path"
	unconstrained = "the design has no clock constraint"
)

// The bound on digits keeps every figure finite, and out goes the "inf" that ParseFloat would take.
var (
	decimal = regexp.MustCompile(`^-?\d{1,9}(\.\d+)?$`)
	whole   = regexp.MustCompile(`^(\d{1,9}|\d{1,3}(,\d{3}){1,2})$`)
)

func parseDecimal(what, text string) (float64, error) {
	if !decimal.MatchString(text) {
		return 0, fmt.Errorf("%s is %q, which is no number such as 1.25; write the report again", what, text)
	}
	return strconv.ParseFloat(text, 64)
}

// parseAmount is parseDecimal for what cannot be negative.
func parseAmount(what, text string) (float64, error) {
	amount, err := parseDecimal(what, text)
	if amount < 0 {
		return 0, fmt.Errorf("%s is %s, below zero; write the report again", what, text)
	}
	return amount, err
}

func parseCount(what, text string) (int, error) {
	if !whole.MatchString(text) {
		return 0, fmt.Errorf("%s is %q, which is no count; write the report again", what, text)
	}
	return strconv.Atoi(strings.ReplaceAll(text, ",", ""))
}

func round(x float64, decimals int) float64 {
	scale := math.Pow10(decimals)
	return math.Round(x*scale) / scale
}

// cells splits a table's row. A row that was cut short has no closing bar, and no cells.
func cells(line, bar string) []string {
	inner, opened := strings.CutPrefix(strings.TrimSpace(line), bar)
	inner, closed := strings.CutSuffix(inner, bar)
	if !opened || !closed {
		return nil
	}
	row := strings.Split(inner, bar)
	for i := range row {
		row[i] = strings.TrimSpace(row[i])
	}
	return row
}

// cell finds a row's cell by its column's heading.
func cell(headings, row []string, heading string) string {
	if i := slices.Index(headings, heading); i >= 0 && i < len(row) {
		return row[i]
	}
	return ""
}

func firstWord(text string) string {
	word, _, _ := strings.Cut(text, " ")
	return word
}
