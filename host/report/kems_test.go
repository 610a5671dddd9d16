package report

import (
	"encoding/csv"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/pqbench/pqbench/host/published"
	"github.com/pqbench/pqbench/host/rank"
	"github.com/pqbench/pqbench/host/record"
)

func wholeKEM(name, scheme string, lut int, cycles ...int) (records []record.Record) {
	for i, op := range rank.KEMOps {
		records = append(records, measured(name, scheme, cycles[i], lut, lut, 0, func(r *record.Record) { r.Op = op }))
	}
	return records
}

func wholeKEMs() []record.Record {
	return slices.Concat(
		wholeKEM("mlkem:balanced", "ml-kem-768", 32000, 1000, 1250, 1750),
		wholeKEM("saber_kem:balanced", "saber", 24000, 1250, 1500, 2000),
		wholeKEM("saber_kem:compact", "saber", 8000, 5000, 6000, 7000),
		wholeKEM("ntru_kem:balanced", "ntruhps4096821", 72000, 20000, 500, 2000),
		wholeKEM("ntru_kem:balanced", "ntruhrss701", 56000, 15000, 750, 2500),
	)
}

// rankingReport has each way, a stale build that is the fastest, and a wrong and an
// incomplete one that are faster still.
func rankingReport(t *testing.T) Report {
	figures, err := published.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	return Report{
		View: Ranking, Published: figures, Stale: func(r record.Record) bool { return r.Core == "old" || r.Core == "ntru_kem" },
		Records: slices.Concat(wholeKEMs(), codesigns(),
			wholeKEM("old", "saber", 24000, 1000, 1000, 1000), wholeKEM("faulty", "saber", 8000, 10, 10, 10),
			wholeKEM("partial", "saber", 8000, 10, 10, 10)[1:],
			[]record.Record{measured("faulty", "saber", 0, 1, 1, 0, func(r *record.Record) { r.Status = record.Wrong })}),
	}
}

func TestRankingOfWholeKEMs(t *testing.T) {
	r := rankingReport(t)
	checkFile(t, "ranking.txt", []byte(render(t, r, "table")["ranking.txt"]))
	r.View = Headline
	checkFile(t, "headline.md", []byte(render(t, r, "markdown")["headline.md"]))
}

func TestRankingWithoutAClockGoesByCycles(t *testing.T) {
	r := Report{View: Ranking, Records: wholeKEMs()}
	for i := range r.Records {
		r.Records[i].Synthesis = record.Synthesis{}
		r.Records[i].Derive()
	}
	text := render(t, r, "table")["ranking.txt"]
	expectAll(t, strings.Join(strings.Fields(text), " "), "ranks go by cycles", "mlkem:balanced 4,000 #1 2,999 #1 3,000 #2 2,249 #2")
	if strings.Contains(text, "µs") {
		t.Errorf("there is a time without a clock:\n%s", text)
	}
}

func TestRankingAsData(t *testing.T) {
	r := rankingReport(t)
	lines, err := csv.NewReader(strings.NewReader(render(t, r, "csv")["ranking.csv"])).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	want := []string{"core", "3", "saber", "hardware", "saber_kem", "balanced", "long-lived key", "14"}
	at := slices.IndexFunc(lines, func(line []string) bool { return slices.Equal(line[:len(want)], want) })
	for column, want := range map[string]string{"at": "126000", "rank_latency": "4", "rank_area": "2", "ciphertext_bytes": "1088"} {
		if at < 0 || lines[at][slices.Index(lines[0], column)] != want {
			t.Errorf("%s is not %s in line %d of %q", column, want, at, lines)
		}
	}

	text := render(t, r, "json")["ranking.json"]
	var file struct{ Ranking []struct{ Way, Op string } }
	if err := json.Unmarshal([]byte(text), &file); err != nil || len(file.Ranking) != (7+3+3)*int(rank.Workloads) {
		t.Errorf("%d standings (%v)", len(file.Ranking), err)
	}
	if records, err := record.Read(strings.NewReader(text)); err != nil || len(records) != len(r.Records)-1 {
		t.Errorf("%d records read back (%v)", len(records), err)
	}
}

func TestRankingPlots(t *testing.T) {
	texts := plotTexts(t, rankingReport(t))
	expectAll(t, texts["ranking-xc7.svg"], "µs with a long-lived key", "NIST category 1", "16.0", "90.0§", "§ stale", "modelled", "estimate")
	expectAll(t, texts["ranking-operations-xc7.svg"], "decaps", "saber, saber_kem:compact", "72.0")
	expectAll(t, texts["ranking-area-category3-xc7.svg"], "mlkem:balanced", "Xing and Li", "Roy and Basso", "as reported")
	for name, text := range texts {
		if strings.Contains(text, "faulty") || strings.Contains(text, "LWRpro") {
			t.Errorf("%s has a wrong core, or an ASIC among FPGAs", name)
		}
	}
}
