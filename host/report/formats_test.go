package report

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pqbench/pqbench/host/published"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
)

// fullReport has a row of every sort.
func fullReport(t testing.TB) Report {
	figures, err := published.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	return Report{
		Records: slices.Concat(presets(), oddRows(), awkwardRecords(), codesigns(), wholeKEMs()), Published: figures,
		Damaged: []error{errors.New("cut.json: not a file of records")},
		Stale:   func(r record.Record) bool { return r.Core == "ntru_mul" },
	}
}

// render gives the files of a format by name.
func render(t testing.TB, r Report, formatName string) map[string]string {
	t.Helper()
	format, err := FormatByName(formatName)
	if err != nil {
		t.Fatal(err)
	}
	all, err := r.Files(format)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, file := range all {
		var out strings.Builder
		if err := file.Write(&out); err != nil {
			t.Fatal(err)
		}
		files[file.Name] = out.String()
	}
	return files
}

// runOn writes a file into a new folder, and runs commands there. It gives the last one's output.
func runOn(t *testing.T, name, content string, commands ...[]string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	var output []byte
	for _, command := range commands {
		tools, _ := toolchaintest.Require(t, command[0])
		var err error
		if output, err = tools.Run(t.Context(), dir, command[0], command[1:]...); err != nil {
			t.Fatal(err)
		}
	}
	return string(output)
}

func expectAll(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is missing from:\n%.3000s", phrase, text)
		}
	}
}

func TestMarkdownWithPeers(t *testing.T) {
	r := fullReport(t)
	r.Keep = Filter{Kinds: []string{"core"}, Cores: []string{"saber_mul", "ntru-mul", "<b>"}}.Keep()
	r.Published = slices.DeleteFunc(r.Published, func(f published.Figure) bool { return f.Scheme != "saber" || f.Op == "keygen" })
	checkFile(t, "peers.md", []byte(render(t, r, "md")["report.md"]))
}

func TestPeersNeedTheSameTool(t *testing.T) {
	r := fullReport(t)
	for i := range r.Records {
		r.Records[i].FlowVersion = "yosys 0.23"
	}
	if tables := r.peerTables(r.Groups(), nil); len(tables) > 0 {
		t.Errorf("got %v", tables)
	}
}

func TestCSV(t *testing.T) {
	lines, err := csv.NewReader(strings.NewReader(render(t, fullReport(t), "csv")["report.csv"])).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	cell := func(core, preset, column string) string {
		at := slices.IndexFunc(lines, func(line []string) bool { return line[2] == core && line[3] == preset })
		return lines[at][slices.Index(lines[0], column)]
	}
	for _, c := range [][4]string{
		{"kyber_ntt", "balanced", "latency_us", "2.448"}, {"kyber_ntt", "balanced", "category", "3"},
		{"saber_mul", "fast", "rank_latency", "1"}, {"huge", "", "rank_latency", ""}, {"vendor_ip", "", "lut", ""},
		{"ntru_mul", "fast", "stale", "true"}, {"wrapped", "", "kernel.lut", "8000"}, {"swept", "", "params", "Lanes=8 Width=64"},
		{"'=1+1", "", "flow_note", "'=1+1"}, {"'@SUM(1)", "", "status", "ok"}, {"a_b%", "", "status", "ok"},
		{"LWRpro", "", "kind", "published"}, {"LWRpro", "", "source", "LWRpro, abstract"},
	} {
		if got := cell(c[0], c[1], c[2]); got != c[3] {
			t.Errorf("%s of %s is %q, want %q", c[2], c[0], got, c[3])
		}
	}
}

func TestJSONReadsBack(t *testing.T) {
	r := Report{Records: slices.Concat(oddRows(), awkwardRecords())}
	got, err := record.Read(strings.NewReader(render(t, r, "json")["report.json"]))
	var before, after bytes.Buffer
	if err := errors.Join(err, record.Write(&before, r.Records), record.Write(&after, got)); err != nil {
		t.Fatal(err)
	}
	if before.String() != after.String() {
		t.Errorf("got\n%s\nwant\n%s", &after, &before)
	}
}

func TestLaTeXCompilesAndKeepsText(t *testing.T) {
	r := fullReport(t)
	r.Records = append(r.Records, manyRecords(300)...) // more floats than LaTeX holds back
	document := `\documentclass{article}\usepackage{booktabs,graphicx}\begin{document}` + "\n" +
		render(t, r, "latex")["report.tex"] + `\end{document}`
	text := runOn(t, "paper.tex", document,
		[]string{"pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex"},
		[]string{"pdftotext", "-layout", "paper.pdf", "-"})
	expectAll(t, text, "=1+1", "<b>", "b%", `\input{x}&#$`, "[x]|*y*", "a--b", "[U+6838]", "3,046", "Published designs: decaps", "long-lived key")
}

// plotTexts gives the text of each plot, which must be well-formed SVG.
func plotTexts(t *testing.T, r Report) map[string]string {
	texts := map[string]string{}
	for name, svg := range render(t, r, "svg") {
		for decoder := xml.NewDecoder(strings.NewReader(svg)); ; {
			token, err := decoder.Token()
			if errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				t.Fatal(name, err)
			}
			if text, ok := token.(xml.CharData); ok {
				texts[name] += string(text)
			}
		}
	}
	return texts
}

func TestPlots(t *testing.T) {
	texts := plotTexts(t, fullReport(t))
	expectAll(t, texts["latency-area-mul-category3-xc7.svg"], "saber_mul:fast", "Saber HS-II", "Pareto front", "§ stale", "estimate", "latency, µs")
	expectAll(t, texts["latency-area-mul-category5-xc7.svg"], "=1+1", "<b>", "a_b%")
	expectAll(t, texts["codesign-category3-xc7.svg"], "hashing", "saber decaps, saber_mul:balanced", "26.8", "modelled")
	if strings.Contains(texts["latency-area-mul-category3-xc7.svg"], "faulty") {
		t.Error("a wrong core is plotted")
	}

	pdf := render(t, Report{Records: awkwardRecords()}, "pdf")["latency-area-mul-category5-xc7.pdf"]
	expectAll(t, runOn(t, "plot.pdf", pdf, []string{"pdftotext", "plot.pdf", "-"}), "latency, µs", "=1+1", "<b>", "a_b%")
}

func TestMerge(t *testing.T) {
	run := func(hash string, status record.Status, target string) record.Record {
		return record.Record{Status: status, Target: target, Provenance: record.Provenance{SourceHash: hash}}
	}
	isStale := func(r record.Record) bool { return r.SourceHash == "old" }
	for name, c := range map[string]struct {
		first, second record.Record
		want          string
	}{
		"the later wins":          {run("a", record.Wrong, "sim"), run("b", record.OK, "sim"), "b ok,"},
		"fresh beats stale":       {run("a", record.OK, "sim"), run("old", record.Wrong, "sim"), "a ok,"},
		"a fault is not hidden":   {run("a", record.Wrong, "sim"), run("a", record.OK, "sim"), "a wrong,"},
		"an error erases nothing": {run("a", record.OK, "sim"), run("a", record.Error, "sim"), "a ok,"},
		"a board keeps both":      {run("a", record.OK, "uart"), run("b", record.Hung, "uart"), "a ok,b hung,"},
	} {
		got := ""
		for _, r := range Merge([]record.Record{c.first, c.second}, isStale) {
			got += fmt.Sprintf("%s %s,", r.SourceHash, r.Status)
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

// BenchmarkReport reads a folder with a file for each record, and writes it in one format.
func BenchmarkReport(b *testing.B) {
	for _, n := range []int{1000, 10000} {
		dir := b.TempDir()
		for _, r := range manyRecords(n) {
			var text bytes.Buffer
			if err := errors.Join(record.Write(&text, []record.Record{r}),
				os.WriteFile(filepath.Join(dir, r.FileStem()+".json"), text.Bytes(), 0o644)); err != nil {
				b.Fatal(err)
			}
		}
		for _, format := range slices.DeleteFunc(slices.Clone(Formats), func(f Format) bool { return f.chart != nil }) {
			b.Run(fmt.Sprint(format.Name, "/", n), func(b *testing.B) {
				for b.Loop() {
					records, _, err := record.Load(dir)
					r := Report{Records: Merge(records, func(record.Record) bool { return false })}
					if err != nil {
						b.Fatal(err)
					}
					render(b, r, format.Name)
				}
			})
		}
	}
}
