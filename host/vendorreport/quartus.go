package vendorreport

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// quartusFields gives the first value of each key, from a report's tables or a summary's lines.
func quartusFields(report string) map[string]string {
	fields := map[string]string{}
	for line := range strings.Lines(report) {
		key, value, found := strings.Cut(line, " : ")
		if row := cells(line, ";"); len(row) == 2 {
			key, value, found = row[0], row[1], true
		}
		if key = strings.TrimSpace(key); found && fields[key] == "" {
			fields[key] = strings.TrimSpace(value)
		}
	}
	return fields
}

var quartusVersion = regexp.MustCompile(
	`(Quartus (?:Prime|II))(?: \d\d-Bit)? Version(?: :)? (\d\S*) Build[^;\n]*?(?: (\w+) Edition|[;\n])`)

func quartusOrigin(kind, report string, fields map[string]string) origin {
	o := origin{
		flow: "quartus", kind: kind, design: fields["Top-level Entity Name"],
		device: cmp.Or(fields["Device"], fields["Device Name"]),
	}
	o.part = o.device
	if match := quartusVersion.FindStringSubmatch(report); match != nil {
		o.version = strings.TrimSpace(strings.Join(match[1:], " "))
	}
	return o
}

func (r *reader) quartusFit(report string) error {
	fields := quartusFields(report)
	if status := fields["Fitter Status"]; !strings.HasPrefix(status, "Successful") {
		return fmt.Errorf("the fitter's status is %q; give the report of a fit that succeeded", status)
	}
	if err := r.admit(quartusOrigin("utilisation", report, fields)); err != nil {
		return err
	}
	for _, want := range []struct {
		key   string
		count **int
	}{
		{"Total logic elements", &r.LogicElements}, {"Logic utilization (in ALMs)", &r.ALMs},
		{"Total combinational functions", &r.LUT}, {"Total registers", &r.FF},
		{"Embedded Multiplier 9-bit elements", &r.DSP}, {"Total DSP Blocks", &r.DSP},
		{"Total memory bits", &r.MemoryBits}, {"Total block memory bits", &r.MemoryBits},
		{"M9Ks", &r.RAMBlocks}, {"Total RAM Blocks", &r.RAMBlocks},
	} {
		if value := fields[want.key]; value != "" && !strings.HasPrefix(value, "N/A") {
			count, err := parseCount(want.key, firstWord(value))
			if err != nil {
				return err
			}
			*want.count = &count
		}
	}
	if r.LogicElements == nil && r.ALMs == nil {
		return errors.New("it counts neither logic elements nor ALMs; give the whole .fit.rpt")
	}
	return nil
}

func (r *reader) quartusTiming(report string) error {
	if err := r.admit(quartusOrigin("timing", report, quartusFields(report))); err != nil {
		return err
	}
	// Given no constraint, Quartus makes one up, and fits for that.
	if strings.Contains(report, "No user constrained base clocks found") {
		r.NoClock = unconstrained
		return nil
	}
	t := readQuartusTiming(report)
	switch {
	case len(t.fmax) == 0 && len(t.slack) == 0:
		if !strings.Contains(report, "No paths to report") && !strings.Contains(report, "No clocks to report") {
			return errors.New("it has no Fmax Summary and no setup slack; give the whole .sta.rpt")
		}
		r.NoClock = noSetupPath
		return nil
	case len(t.fmax) == 0:
		r.NoClock = "the report holds slack only; the .sta.rpt has the clock"
		t.fmax = t.slack
	}
	clock, err := r.chooseClock(t.fmax)
	if err != nil {
		return err
	}
	var errs [3]error
	if r.NoClock == "" {
		fmax, err := parseDecimal("the Fmax of "+clock, t.fmax[clock])
		errs[0] = cmp.Or(err, r.setClock(fmax))
	}
	if period, found := t.period[clock]; found {
		r.PeriodNS, errs[1] = parseAmount("the period of "+clock, period)
	}
	if slack, found := t.slack[clock]; found {
		r.SlackNS = new(float64)
		*r.SlackNS, errs[2] = parseDecimal("the slack of "+clock, slack)
	}
	return errors.Join(errs[:]...)
}

// byClock holds one figure for each clock, as the report writes it.
type byClock map[string]string

// lower keeps the worst of the corners. A value that is no number is kept, to be reported.
func (b byClock) lower(clock, value string) {
	known, knownErr := strconv.ParseFloat(b[clock], 64)
	found, err := strconv.ParseFloat(value, 64)
	if b[clock] == "" || err != nil || knownErr == nil && found < known {
		b[clock] = value
	}
}

type quartusTiming struct{ fmax, period, slack byClock }

var summarySlack = regexp.MustCompile(`Type *:[^'\n]*Setup '(.*)'\s+Slack *: *(\S+)`)

func readQuartusTiming(report string) quartusTiming {
	t := quartusTiming{byClock{}, byClock{}, byClock{}}
	for _, match := range summarySlack.FindAllStringSubmatch(report, -1) {
		t.slack.lower(match[1], match[2])
	}
	var title string
	var headings []string
	for line := range strings.Lines(report) {
		row := cells(line, ";")
		switch {
		case len(row) == 0:
		case len(row) == 1:
			title, headings = row[0], nil
		case headings == nil:
			headings = row[:min(len(row), 16)]
		case title == "Clocks":
			t.period[cell(headings, row, "Clock Name")] = cell(headings, row, "Period")
		case strings.HasSuffix(title, "Fmax Summary"):
			t.fmax.lower(cell(headings, row, "Clock Name"), firstWord(cell(headings, row, "Restricted Fmax")))
		case strings.HasSuffix(title, "Setup Summary"):
			t.slack.lower(cell(headings, row, "Clock"), cell(headings, row, "Slack"))
		}
	}
	return t
}
