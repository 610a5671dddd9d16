package report

import (
	"bytes"
	"slices"
	"testing"

	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/table"
)

func TestCandidatesNeedEveryOperationAndNoFault(t *testing.T) {
	records := codesigns()
	for i := range records {
		records[i].Codesign.PublicKeyBytes = 1000 + i/3
	}
	wrong := measured("saber_mul:balanced", "saber", 0, 1, 1, 0, func(r *record.Record) { r.Status = record.Wrong })
	partial := records[0]
	partial.Preset = "fast"
	var out bytes.Buffer
	if err := table.Terminal(&out, Report{Records: append(records, wrong, partial)}.Candidates()...); err != nil {
		t.Fatal(err)
	}
	checkFile(t, "candidates.txt", out.Bytes())
}

func TestOutlookMarksLossesAndMeasuredLinks(t *testing.T) {
	records := codesigns()[:1]
	records[0].Codesign.Outlook = record.Outlook{AmdahlLimit: 2, Links: []record.LinkTotal{
		{Link: record.LinkBus, TotalUS: 32, SpeedUp: 1.25, BytesPerS: 4e9},
		{Link: record.LinkUART, TotalUS: 40_000, SpeedUp: 0.001, Measured: true},
	}}
	var got []string
	for _, cell := range (Report{Records: records}).codesignTables()[2].Rows[0].Cells[3:] {
		got = append(got, cell.Text)
	}
	if want := []string{"32.0 1.25×", "40.0k* <0.01×↓", "2.00×", "never"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
