package vendorreport

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/record"
)

const (
	utilisation = "vivado-utilisation.rpt"
	timing      = "vivado-timing.rpt"
	power       = "vivado-power.rpt"
	fit         = "quartus.fit.summary"
	sta         = "quartus.sta.rpt"
)

// sample reads a report of testdata, and replaces each old text by a new one.
func sample(t testing.TB, name string, oldNew ...string) design.File {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return design.File{Name: name, Content: []byte(strings.NewReplacer(oldNew...).Replace(string(content)))}
}

func read(t *testing.T, clock string, reports ...design.File) Figures {
	t.Helper()
	figures, err := Read(reports, clock)
	if err != nil {
		t.Fatal(err)
	}
	return figures
}

func expect(t *testing.T, got Figures, want record.Synthesis) {
	t.Helper()
	if !reflect.DeepEqual(got.Synthesis, want) {
		gotText, _ := json.Marshal(got.Synthesis)
		wantText, _ := json.Marshal(want)
		t.Errorf("got  %s\nwant %s", gotText, wantText)
	}
}

func TestVivadoReportsJoinInAnyOrder(t *testing.T) {
	want := record.Synthesis{
		Flow: "vivado", Device: "xc7a35tcsg324-2", FlowVersion: "Vivado 2024.1",
		LUT: new(1200), FF: new(800), DSP: new(2), BRAM36: new(1.5), SlicesEq: new(900),
		ClockMHz: 250, ClockSource: record.ClockVendor, PeriodNS: 3.75, SlackNS: new(-0.25),
		PowerMW: 200, DynamicMW: new(130.0), StaticMW: new(70.0), PJPerCycle: 750,
		FlowNote: `power at design state "routed"; power with confidence level low; ` +
			`timing at design state "routed"; utilisation at design state "routed"`,
	}
	u, c, p := sample(t, utilisation), sample(t, timing), sample(t, power)
	expect(t, read(t, "", u, c, p), want)
	expect(t, read(t, "", c, p, u), want)
	expect(t, read(t, "", design.File{Content: fmt.Appendf(nil, "%s%s%s", p.Content, u.Content, c.Content)}), want)
}

func TestQuartusGivesItsWorstCorner(t *testing.T) {
	expect(t, read(t, "", sample(t, sta), sample(t, fit)), record.Synthesis{
		Flow: "quartus", Device: "5CSEMA5F31C6", FlowVersion: "Quartus Prime 21.1.0 Lite",
		ALMs: new(1234), FF: new(900), DSP: new(0), MemoryBits: new(20480), RAMBlocks: new(3),
		ClockMHz: 245, ClockSource: record.ClockVendor, PeriodNS: 5, SlackNS: new(1.078),
	})
	if got := read(t, "tck", sample(t, sta)); got.ClockMHz != 80 {
		t.Errorf("got %v MHz for the clock that was asked for", got.ClockMHz)
	}
}

func TestWhatIsNotThereIsAbsent(t *testing.T) {
	if got := read(t, "", sample(t, utilisation, "| DSPs ", "")); got.DSP != nil || got.SlicesEq != nil || got.ClockMHz != 0 {
		t.Errorf("got %+v", got)
	}
	if got := read(t, "", sample(t, power, "0.130", "<0.001")); got.DynamicMW != nil || got.PJPerCycle != 0 {
		t.Errorf("got %+v", got)
	}
	summary := design.File{Content: []byte("Timing Analyzer Summary\nType  : Slow Model Setup 'clk'\nSlack : 1.5\nType  : Slow Model Hold 'clk'\nSlack : 0.1\n")}
	if got := read(t, "", summary); *got.SlackNS != 1.5 || got.ClockMHz != 0 || got.NoClock == "" {
		t.Errorf("got %+v", got)
	}
	for _, report := range []design.File{
		sample(t, timing, "-0.250", "   inf"),
		sample(t, timing, "{", "", "-0.250", "    NA"),
		sample(t, sta, "A made-up", "Info (332142): No user constrained base clocks found in the design."),
	} {
		if got := read(t, "", report); got.ClockMHz != 0 || got.ClockSource != "" || got.SlackNS != nil || got.NoClock == "" {
			t.Errorf("%s without a constraint gave %+v", report.Name, got)
		}
	}
}

func TestReportsAsOtherSystemsSaveThem(t *testing.T) {
	for _, name := range []string{utilisation, timing, power, fit, sta} {
		want := read(t, "", sample(t, name)).Synthesis
		windows := sample(t, name, "\n", "\r\n").Content
		utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(windows)
		for _, content := range [][]byte{
			windows, utf16, append([]byte("\uFEFF"), windows...), append([]byte("85 \xb0C\n\n"), windows...),
			sample(t, name, "\n", " \n\n").Content, sample(t, name, " ", "\u00a0").Content,
		} {
			expect(t, read(t, "", design.File{Name: "any name", Content: content}), want)
		}
	}
}

func TestBadReportsAreRefusedWithTheirCause(t *testing.T) {
	const emptyBoxes = "| Ref Name | Used |\n"
	for cause, reports := range map[string][]design.File{
		"not a report":           {{Name: "notes.txt", Content: []byte("LUTs: 12")}},
		"is empty":               {{Name: "empty.rpt"}},
		"larger than 64 MiB":     {{Name: "huge.rpt", Content: make([]byte, MaxBytes+1)}},
		"black boxes my_ram":     {sample(t, utilisation, emptyBoxes, emptyBoxes+"| my_ram | 1 |\n")},
		"without -hierarchical":  {sample(t, utilisation, "Slice LUTs*", "Total LUTs")},
		`"1.200", which is no`:   {sample(t, utilisation, " 1200 ", " 1.200 ")},
		`"3,750", which is no`:   {sample(t, timing, "3.750", "3,750")},
		"ends before":            {sample(t, timing, "| Inter Clock Table", "")},
		"from board, core_clk":   {sample(t, timing, "board                       ", "board             1.000     ")},
		"not below its period":   {sample(t, timing, "-0.250", " 3.750")},
		`status is "Failed`:      {sample(t, fit, "Successful", "Failed")},
		"a second utilisation":   {sample(t, utilisation), sample(t, utilisation)},
		`design is "other"`:      {sample(t, utilisation), sample(t, timing, "my_core", "other")},
		`device is "7a35t-csg32`: {sample(t, utilisation), sample(t, timing, "-2  PRO", "-1  PRO")},
		`"5CSEMA5F31C6", but`:    {sample(t, utilisation), sample(t, sta)},
	} {
		_, err := Read(reports, "")
		if err == nil || !strings.Contains(err.Error(), cause) || !strings.HasPrefix(err.Error(), reports[len(reports)-1].Name) {
			t.Errorf("got %v, want the file's name and %q", err, cause)
		}
	}
}

func TestRealReportsGiveTheValuesOfTheirIndex(t *testing.T) {
	if os.Getenv("PQBENCH_TESTDATA") == "" {
		t.Skip("PQBENCH_TESTDATA is not set")
	}
	folder := filepath.Join(os.Getenv("PQBENCH_TESTDATA"), "reports")
	index, err := os.ReadFile(filepath.Join(folder, "index.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	tabs := csv.NewReader(strings.NewReader(string(index)))
	tabs.Comma = '\t'
	rows, err := tabs.ReadAll()
	if err != nil || len(rows) < 2 {
		t.Fatalf("%d rows, error %v", len(rows), err)
	}
	for _, row := range rows[1:] {
		content, err := os.ReadFile(filepath.Join(folder, row[0]))
		if err != nil {
			t.Fatal(err)
		}
		text, _ := json.Marshal(read(t, "", design.File{Name: row[0], Content: content}).Synthesis)
		var got map[string]json.RawMessage
		if err := json.Unmarshal(text, &got); err != nil {
			t.Fatal(err)
		}
		for column, key := range map[string]string{
			"tool_version": "flow_version", "device": "device", "lut": "lut", "ff": "ff", "dsp": "dsp",
			"bram36": "bram36", "period_ns": "period_ns", "wns_ns": "wns_ns", "fmax_mhz": "clock_mhz",
		} {
			if want := asJSON(cell(rows[0], row, column)); string(got[key]) != want {
				t.Errorf("%s: %s is %s, want %s", row[0], key, got[key], want)
			}
		}
	}
}

func asJSON(value string) string {
	if number, err := strconv.ParseFloat(value, 64); err == nil {
		return fmt.Sprint(number)
	}
	if value == "-" || value == "NA" {
		return ""
	}
	return strconv.Quote(value)
}

func FuzzRead(f *testing.F) {
	for _, name := range []string{utilisation, timing, power, fit, sta} {
		f.Add(sample(f, name).Content)
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		got, err := Read([]design.File{{Content: content}}, "")
		if err != nil {
			return
		}
		if _, err := json.Marshal(got); err != nil {
			t.Errorf("a figure is not finite: %v", err)
		}
		area, _ := got.Area()
		if (got.ClockMHz > 0) != (got.ClockSource != "") || got.ClockMHz != 0 && got.NoClock != "" || min(area, got.PeriodNS, got.PowerMW) < 0 {
			t.Errorf("contradictory figures: %+v", got)
		}
	})
}
