package report

import (
	"slices"
	"testing"

	"github.com/pqbench/pqbench/host/record"
)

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
