package report

import (
	"bytes"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/pqbench/pqbench/host/published"
	"github.com/pqbench/pqbench/host/record"
)

// storedSamples is a file with a record of every kind.
func storedSamples(t testing.TB) []byte {
	handshake := record.Record{Kind: record.KindHandshake, Status: record.OK, Scheme: "saber", Op: record.OpExchange, Handshake: &record.Handshake{
		MedianUS: record.Estimate{Center: 2, Low: 1, High: 3}, PenaltyUS: new(1.0), Network: &record.Network{TotalUS: 1},
	}}
	var file bytes.Buffer
	if err := record.Write(&file, slices.Concat(defaultRun()[1:2], codesigns()[3:6], wholeKEMs()[3:6], []record.Record{handshake})); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// renderAll writes every view of whatever the reader accepts. PDF is left out, since it draws what SVG does.
func renderAll(t rapid.TB, file []byte) {
	records, err := record.Read(bytes.NewReader(file))
	if err != nil {
		return
	}
	figures, _ := published.Builtin()
	for view := range viewNames {
		for _, format := range Formats[:len(Formats)-1] {
			files, _ := Report{View: view, Records: records, Published: figures}.Files(format)
			for _, each := range files {
				if err := each.Write(io.Discard); err != nil {
					t.Fatalf("%s: %v", each.Name, err)
				}
			}
		}
	}
}

var storedValue = regexp.MustCompile(`": ([\d.]+|"[^"]*")`)

func TestEditedRecordsAreRefusedOrRendered(t *testing.T) {
	file := storedSamples(t)
	values := slices.Compact(slices.Sorted(slices.Values(storedValue.FindAllString(string(file), -1))))
	odd := []string{"0", "-1", "1e-320", "1e-9", "1e12", "1e308", "9000000000000000000", "null", `""`, `"codesign"`, `"import"`, `"none"`}
	rapid.Check(t, func(t *rapid.T) {
		edited := string(file)
		for range rapid.IntRange(1, 3).Draw(t, "edits") {
			from, to := rapid.SampledFrom(values).Draw(t, "from"), `": `+rapid.SampledFrom(odd).Draw(t, "to")
			edited = strings.NewReplacer(from+",", to+",", from+"\n", to+"\n").Replace(edited)
		}
		renderAll(t, []byte(edited))
	})
}

func FuzzRecords(f *testing.F) {
	f.Add(storedSamples(f))
	f.Fuzz(func(t *testing.T, file []byte) { renderAll(t, file) })
}
