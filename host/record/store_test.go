package record

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/pqbench/pqbench/host/design"
)

func stored(t *testing.T, dir string, records ...Record) []Record {
	t.Helper()
	for _, r := range records {
		if err := Save(dir, r); err != nil {
			t.Fatal(err)
		}
	}
	loaded, damaged, err := Load(dir)
	if err != nil || damaged != nil {
		t.Fatal(err, damaged)
	}
	return loaded
}

func TestAnyRecordSurvivesStorage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := Record{
			Kind: KindCore, Status: OK, Core: rapid.String().Draw(t, "core"),
			Params: design.Params{"P": design.ParseValue(rapid.OneOf(rapid.String(), rapid.StringMatching(`-?\d{1,20}`)).Draw(t, "value"))},
		}
		r.DSP, r.Seed = new(0), new(rapid.Uint64().Draw(t, "seed"))
		var text bytes.Buffer
		if err := Write(&text, []Record{r}); err != nil {
			t.Fatal(err)
		}
		if strings.Contains(text.String(), `"lut"`) || strings.ContainsAny(r.FileStem(), `/\. `) {
			t.Fatalf("%s in %s", &text, r.FileStem())
		}
		if got, err := Read(&text); err != nil || !reflect.DeepEqual(got, []Record{r}) {
			t.Fatalf("got %+v, %v", got, err)
		}
	})
}

func TestARerunReplacesItsRecordAlone(t *testing.T) {
	good := Record{Kind: KindCore, Status: OK, Core: "a b", Target: "sim"}
	other, wrong := good, good
	other.Core, wrong.Status = "a-b", Wrong
	got := stored(t, t.TempDir(), good, other, wrong)
	if len(got) != 2 || got[0].Status == got[1].Status {
		t.Errorf("%+v", got)
	}
}

func TestAFailedRerunKeepsARealBoardsFigure(t *testing.T) {
	dir := t.TempDir()
	good := Record{Kind: KindCore, Status: OK, Core: "c", Target: "uart", Cycles: Cycles{LatencyCycles: 7}}
	failed := Record{Kind: KindCore, Status: Error, Core: "c", Target: "uart"}
	if got := stored(t, dir, good, failed); !reflect.DeepEqual(got, []Record{failed, good}) {
		t.Errorf("after a failure: %+v", got)
	}
	if got := stored(t, dir, good); !reflect.DeepEqual(got, []Record{good}) {
		t.Errorf("after a success: %+v", got)
	}
}

func TestImpossibleFiguresAreRefused(t *testing.T) {
	for figure, want := range map[string]string{
		`"latency_cycles": -1`: "-1 as its latency_cycles", `"latency_us": 1e308`: "1e+308 as its latency_us",
		`"slices_eq": -5`: "-5 as its area", `"codesign": {"baseline_us": {"center": 1e-320}}`: "baseline_us",
		"\n\"lut\": \"12\"": "line 2: lut cannot be a JSON string", "\n\n\"lut\": NaN": "line 3: invalid character",
	} {
		_, err := Read(strings.NewReader(`{"format": 1, "results": [{"kind": "core", "status": "ok", ` + figure + `}]}`))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", figure, err, want)
		}
	}
}

func TestDamagedFilesAreNamedAndTheRestRead(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string]string{
		"windows.JSON": "\ufeff{\"format\": 1,\r\n\"results\": [{\"kind\": \"core\", \"status\": \"ok\", \"new_key\": 1}]}\r\n",
		"cut.json":     `{"format": 1, "results": [{"kind"`,
		"future.json":  `{"format": 2, "results": {}}`,
		"other.json":   `{"name": "package"}`,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	records, damaged, err := Load(dir)
	if err != nil || len(records) != 1 || len(damaged) != 3 || !strings.Contains(damaged[1].Error(), "future.json: format 2 is newer") {
		t.Errorf("%v, %v, %v", records, damaged, err)
	}
}
