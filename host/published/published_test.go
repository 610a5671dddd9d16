package published

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/pqbench/pqbench/host/record"
)

const clean = `design,scheme,op,source,lut,bram36,clock_mhz,cycles
"Müller, 4 PE",ml-kem-768,mul,TCHES,12345,0.5,250,1000
=1+1,HQC-128,encaps,"a ""b""",7,,125.5,
`

func read(t *testing.T, text string) []Figure {
	t.Helper()
	figures, err := Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return figures
}

func TestSheetsAsPeopleSaveThem(t *testing.T) {
	want := read(t, clean)
	if f := want[0]; f.Core != "Müller, 4 PE" || *f.LUT != 12345 || *f.BRAM36 != 0.5 || f.LatencyUS != 4 || f.FF != nil {
		t.Fatalf("got %+v", f)
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":           strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16":       utf16,
		"title":        "sep=,\n\"Our \"\"peers\"\"\",,,\n5\" of title\n\n" + strings.ReplaceAll(clean, "\n", ",,\n,,,\n"),
		"German": `Design;Scheme;Operation;Source;LUTs;BRAM;Clock (MHz);Cycles;Year
Müller, 4 PE;ML-KEM-768;MUL;TCHES;12.345;0,5;250;1.000;2024
=1+1;HQC-128;Encaps;"a ""b""";7;–;125,5;n/a;2022`,
		"tabs": "cycles\tdesign\tscheme\top\tsource\tlut\tbram36\tclock_mhz\n" +
			"1\u202f000\t Müller, 4 PE \tmlkem768\tmul\tTCHES\t12,345\t.5\t2.5E+02\n" +
			"\t=1+1\tHQC-128\tencaps\t\"a \"\"b\"\"\"\t7.0\t\t125.5\n",
	} {
		if got := read(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\ngot  %+v\nwant %+v", name, got, want)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	const header = "design;scheme;op;source;latency_us;lut\n"
	for text, want := range map[string]string{
		header + "a;b;mul;c;1,234":        `line 2: latency_us is "1,234", which may have a decimal mark`,
		header + "a;b;mul;c;3 ms":         "no plain number",
		header + "a;b;mul;c;-1":           "no plain number",
		header + "a;b;mul;c;1;2,5":        "no whole number",
		"x\n" + header + "\na;b;mul;;1":   "line 4: its source is empty",
		header + "a;b;mul;c":              "neither cycles",
		header + "a;b;mul;c;1;2;3":        "more cells than the header",
		header + "\"a;b;mul;c;1\nb;b;m;c": "in quotes",
		header + "M\xfcller;b;mul;c;1":    "line 2 is not UTF-8",
		header:                            "no rows",
		"design,scheme,source\n":          "names the column op:",
		"design,name,scheme,op,source\n":  "two columns hold the design",
		strings.Repeat("x", maxBytes+1):   "larger than",
	} {
		if _, err := Read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q gives %v, want %q", text, err, want)
		}
	}
}

// The shipped figures were rounded by others, so this finds only slips of the pen.
func TestBuiltinFiguresAgreeWithThemselves(t *testing.T) {
	figures, err := Builtin()
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range figures {
		if us := float64(f.LatencyCycles) / f.ClockMHz; f.LatencyCycles > 0 && math.Abs(us/f.LatencyUS-1) > 0.02 {
			t.Errorf("%s %s: %g µs, but its cycles and clock give %g", f.Core, f.Op, f.LatencyUS, us)
		}
		if f.Flow == "xc7" && record.SlicesEq(*f.LUT, *f.FF, *f.DSP, *f.BRAM36) != *f.SlicesEq {
			t.Errorf("%s: its resources do not add up to %d", f.Core, *f.SlicesEq)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(clean)
	f.Add("t\ndesign;scheme;op;source;lut;us\na;b;c;d;1.234;1,5e3\n")
	f.Fuzz(func(t *testing.T, text string) {
		figures, _ := Read(strings.NewReader(text))
		for _, figure := range figures {
			if figure.Core == "" || figure.Source == "" || !(figure.LatencyUS >= 0) || math.IsInf(figure.LatencyUS, 0) {
				t.Errorf("accepted %+v", figure)
			}
		}
	})
}
