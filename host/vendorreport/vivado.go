package vendorreport

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/pqbench/pqbench/host/record"
)

var (
	vivadoHeader  = regexp.MustCompile(`\|\s*Tool Version\s*:\s*Vivado`)
	vivadoVersion = regexp.MustCompile(`\d{4}(\.\d+)+`)
	vivadoField   = regexp.MustCompile(`(?m)^[ \t]*\| *(Design|Device|Speed File|Design State) *:[ \t]*(.*\S)`)
	partSpelling  = regexp.MustCompile(`^x[caq]|-`)
)

// vivado reads each report of a file, which holds several after -append.
func (r *reader) vivado(text string) error {
	for _, report := range vivadoHeader.Split(text, -1)[1:] {
		o, state := vivadoOrigin(report)
		var read func(string) error
		switch {
		case strings.Contains(report, "Utilization Design Information"):
			o.kind, read = "utilisation", r.vivadoUtilisation
		case strings.Contains(report, "Design Timing Summary"):
			o.kind, read = "timing", r.vivadoTiming
		case strings.Contains(report, "Total On-Chip Power"):
			o.kind, read = "power", r.vivadoPower
		default:
			return errors.New("a Vivado report, but not of report_utilization, report_timing_summary or report_power")
		}
		if err := r.admit(o); err != nil {
			return err
		}
		if err := read(report); err != nil {
			return err
		}
		if state != "" {
			r.notes = append(r.notes, fmt.Sprintf("%s at design state %q", o.kind, strings.ToLower(state)))
		}
	}
	return nil
}

func vivadoOrigin(report string) (o origin, state string) {
	fields := map[string]string{}
	for _, match := range vivadoField.FindAllStringSubmatch(report, 4) {
		fields[match[1]] = match[2]
	}
	o = origin{flow: "vivado", design: fields["Design"], device: fields["Device"]}
	o.version = strings.TrimSpace("Vivado " + vivadoVersion.FindString(report))
	// A timing report spells xc7a100tcsg324-1 as 7a100t-csg324, with the speed on a line of its own.
	part := o.device
	if speed := firstWord(fields["Speed File"]); !strings.Contains(part, speed) {
		part += speed
	}
	o.part = partSpelling.ReplaceAllString(strings.ToLower(part), "")
	return o, fields["Design State"]
}

// A site is a row of a utilisation table.
type site struct{ used, available string }

func (r *reader) vivadoUtilisation(report string) error {
	sites, blackBoxes := utilisationTables(report)
	if len(blackBoxes) > 0 {
		return fmt.Errorf("its area leaves out the black boxes %.200s; give a report written after place_design",
			strings.Join(blackBoxes, ", "))
	}
	var tooMany []string
	for _, want := range []struct {
		label string
		count **int
	}{
		{"Slice LUTs", &r.LUT}, {"CLB LUTs", &r.LUT}, {"Slice Registers", &r.FF}, {"CLB Registers", &r.FF},
		{"DSPs", &r.DSP}, {"URAM", &r.URAM}, {"Block RAM Tile", nil},
	} {
		row, found := sites[want.label]
		if !found {
			continue
		}
		used, err := parseAmount(want.label, row.used)
		if want.count == nil {
			r.BRAM36 = &used
		} else {
			*want.count = new(int)
			**want.count, err = parseCount(want.label, row.used)
		}
		if err != nil {
			return err
		}
		if available, err := parseAmount(want.label, row.available); err == nil && used > available {
			tooMany = append(tooMany, fmt.Sprintf("%s %s of %s", row.used, want.label, row.available))
		}
	}
	if r.LUT == nil {
		return errors.New("it has no row Slice LUTs or CLB LUTs; give the whole of report_utilization, without -hierarchical")
	}
	r.Overflow = strings.Join(tooMany, ", ")
	if r.FF != nil && r.DSP != nil && r.BRAM36 != nil {
		bram36 := *r.BRAM36
		if r.URAM != nil {
			bram36 += float64(*r.URAM) * 288 / 36 // by their kilobits
		}
		r.SlicesEq = new(record.SlicesEq(*r.LUT, *r.FF, *r.DSP, bram36))
	}
	return nil
}

var numberedHeading = regexp.MustCompile(`^\d+\.\d* `)

// utilisationTables gives the first row under each label, and the names under Black Boxes.
func utilisationTables(report string) (sites map[string]site, blackBoxes []string) {
	sites = map[string]site{}
	var section string
	var headings []string
	for line := range strings.Lines(report) {
		row := cells(line, "|")
		switch {
		case row == nil:
			if line = strings.TrimSpace(line); numberedHeading.MatchString(line) {
				section = line
			}
		case row[0] == "Site Type" || row[0] == "Ref Name":
			headings = row[:min(len(row), 16)]
		case strings.HasSuffix(section, "Black Boxes"):
			blackBoxes = append(blackBoxes, row[0])
		default:
			label := strings.TrimSuffix(row[0], "*")
			if _, seen := sites[label]; !seen {
				sites[label] = site{cell(headings, row, "Used"), cell(headings, row, "Available")}
			}
		}
	}
	return sites, blackBoxes
}

func (r *reader) vivadoTiming(report string) error {
	_, clockSummary, _ := strings.Cut(report, "| Clock Summary")
	clockSummary, intraClock, _ := strings.Cut(clockSummary, "| Intra Clock Table")
	intraClock, _, complete := strings.Cut(intraClock, "| Inter Clock Table")
	if !complete {
		return errors.New("it ends before its Inter Clock Table; give the whole of report_timing_summary")
	}
	periods, slacks := clockPeriods(clockSummary), setupSlacks(intraClock)
	if len(periods) == 0 {
		r.NoClock = unconstrained
		return nil
	}
	if len(slacks) == 0 {
		r.NoClock = noSetupPath
		return nil
	}
	clock, err := r.chooseClock(slacks)
	if err != nil {
		return err
	}
	period, periodErr := parseAmount("the period of "+clock, periods[clock])
	slack, slackErr := parseDecimal("the WNS of "+clock, slacks[clock])
	if err := errors.Join(periodErr, slackErr); err != nil {
		return err
	}
	if period-slack < 0.001 {
		return fmt.Errorf("the slack of %s, %v ns, is not below its period, %v ns, so no clock follows", clock, slack, period)
	}
	r.PeriodNS, r.SlackNS = period, &slack
	return r.setClock(round(1000/(period-slack), 2))
}

var clockRow = regexp.MustCompile(`(?m)^[ \t]*(\S+)[ \t]+\{[^{}\n]*\}[ \t]+(\S+)`)

func clockPeriods(table string) map[string]string {
	periods := map[string]string{}
	for _, row := range clockRow.FindAllStringSubmatch(table, -1) {
		periods[row[1]] = row[2]
	}
	return periods
}

// setupSlacks gives the WNS of each clock that has one. Blank cells leave only position to go by.
func setupSlacks(table string) map[string]string {
	slacks := map[string]string{}
	nextColumn := -1
	for line := range strings.Lines(table) {
		if nextColumn < 0 {
			nextColumn = strings.Index(line, "TNS(ns)")
			continue
		}
		row := strings.Fields(line[:min(nextColumn, len(line))])
		if len(row) >= 2 && !strings.HasPrefix(row[0], "-") && row[1] != "inf" && row[1] != "NA" {
			slacks[row[0]] = row[1]
		}
	}
	return slacks
}

func (r *reader) vivadoPower(report string) error {
	var total *float64
	figures := map[string]**float64{
		"Total On-Chip Power (W)": &total, "Dynamic (W)": &r.DynamicMW, "Device Static (W)": &r.StaticMW,
	}
	for line := range strings.Lines(report) {
		row := cells(line, "|")
		if len(row) != 2 {
			continue
		}
		if row[0] == "Confidence Level" {
			r.notes = append(r.notes, "power with confidence level "+strings.ToLower(row[1]))
		}
		// "<0.001" is a bound and no figure. A total may be followed by a remark on temperature.
		if figure := figures[row[0]]; figure != nil && !strings.HasPrefix(row[1], "<") {
			watts, err := parseAmount(row[0], firstWord(row[1]))
			if err != nil {
				return err
			}
			*figure = new(round(1000*watts, 3))
		}
	}
	if total == nil {
		return errors.New("its Total On-Chip Power has no value; give the whole of report_power")
	}
	r.PowerMW = *total
	return nil
}
