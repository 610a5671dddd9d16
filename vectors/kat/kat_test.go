package kat

import (
	"bytes"
	"crypto/sha256"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/pqbench/pqbench/golden"
)

func scheme(t testing.TB, name string) *golden.Scheme {
	t.Helper()
	s, err := golden.SchemeByName(name)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func written(t testing.TB, name string, count int) string {
	t.Helper()
	var file strings.Builder
	if err := Write(&file, scheme(t, name), count); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func readAll(text string) (records []Record, err error) {
	err = Read(strings.NewReader(text), func(r Record) error {
		records = append(records, r)
		return nil
	})
	return records, err
}

func parsed(t testing.TB, text string) []Record {
	t.Helper()
	records, err := readAll(text)
	if err != nil {
		t.Fatal(err)
	}
	return records
}

// CheckDigests is exported for the tests of outside files.
func CheckDigests(t *testing.T, path string) {
	table, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	reader := csv.NewReader(bytes.NewReader(table))
	reader.Comma, reader.Comment = '\t', '#'
	rows, err := reader.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, row := range rows[1:] {
		name, part, want := row[0], row[1], row[2]
		if files[name] == "" {
			files[name] = written(t, name, 100)
		}
		paragraphs := strings.Split(files[name], "\n\n")
		hashed := map[string]string{
			"record0":    paragraphs[1] + "\n",
			"records100": strings.Join(paragraphs[1:101], "\n\n") + "\n",
			"file100":    files[name],
		}[part]
		if got := fmt.Sprintf("%x", sha256.Sum256([]byte(hashed))); got != want {
			t.Errorf("%s %s: digest %s, want %s", name, part, got, want)
		}
	}
	if len(files) != len(golden.Schemes()) {
		t.Errorf("digests for %d schemes, want all %d", len(files), len(golden.Schemes()))
	}
}

func TestPublishedDigests(t *testing.T) { CheckDigests(t, "testdata/digests.tsv") }

func TestEachFileFitsOnlyItsOwnScheme(t *testing.T) {
	for _, s := range golden.Schemes() {
		if fits := parsed(t, written(t, s.Name, 1))[0].Fits(); fits != s {
			t.Errorf("the file of %s fits %v", s.Name, fits)
		}
	}
}

func TestAnyAlteredAnswerIsNamed(t *testing.T) {
	s, file := scheme(t, "lightsaber"), written(t, "lightsaber", 3)
	rapid.Check(t, func(rt *rapid.T) {
		records := parsed(t, file)
		index := rapid.IntRange(0, 2).Draw(rt, "record")
		name := rapid.SampledFrom([]string{"pk", "sk", "ct", "ss"}).Draw(rt, "field")
		data := *records[index].field(name)
		place := rapid.IntRange(0, len(data)-1).Draw(rt, "byte")
		data[place] ^= rapid.ByteMin(1).Draw(rt, "change")
		var mismatch *Mismatch
		if err := records[index].Check(s, golden.Software); !errors.As(err, &mismatch) ||
			!strings.HasPrefix(err.Error(), fmt.Sprint("record ", index)) ||
			!strings.HasPrefix(mismatch.Problem, fmt.Sprintf("%s differs at byte %d:", name, place)) {
			rt.Fatalf("got %v", err)
		}
	})
}

func TestWrongDecapsulationAndFailuresAreToldApart(t *testing.T) {
	s, records := scheme(t, "kyber512"), parsed(t, written(t, "kyber512", 1))
	decapsGives := func(ss []byte, err error) golden.Engine {
		return func(op *golden.Op, operands [][]byte) ([][]byte, error) {
			if op.Name == golden.Decaps {
				return [][]byte{ss}, err
			}
			return op.Eval(operands)
		}
	}
	var mismatch *Mismatch
	if err := records[len(records)-1].Check(s, decapsGives(make([]byte, 32), nil)); !errors.As(err, &mismatch) || mismatch.Op != golden.Decaps {
		t.Errorf("wrong secret: got %v", err)
	}
	if err := records[len(records)-1].Check(s, decapsGives(nil, os.ErrClosed)); !errors.Is(err, os.ErrClosed) || errors.As(err, &mismatch) {
		t.Errorf("failed engine: got %v", err)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := written(t, "ntruhps2048509", 2)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	want := parsed(t, clean)
	for name, text := range map[string]string{
		"CRLF":           strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":             strings.ReplaceAll(clean, "\n", "\r"),
		"BOM":            "\ufeff" + clean,
		"UTF-16":         utf16,
		"lower case":     strings.ToLower(clean),
		"upper case":     strings.ToUpper(clean),
		"blank rows":     strings.ReplaceAll(clean, "\n", " \n\t\n"),
		"no blank rows":  strings.TrimSpace(strings.ReplaceAll(clean, "\n\n", "\n")),
		"title":          "Known answers: run 7\n" + clean,
		"colons":         strings.ReplaceAll(clean, " = ", ":"),
		"without counts": strings.ReplaceAll(clean, "count", "# count"),
	} {
		got := parsed(t, text)
		for i := range min(len(got), len(want)) {
			got[i].Name = want[i].Name
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: read differently", name)
		}
	}
}

func TestUnusableFilesAreErrors(t *testing.T) {
	clean := written(t, "kyber512", 1)
	for _, c := range []struct{ text, want string }{
		{"", "no records"},
		{"# Kyber512\n\n", "no records"},
		{`{"testGroups": []}`, "no records"},
		{`{"testGroups": [{"tests": [{"tcId": 4, "d": "00", "z": "00"}]}]}`, "test 4 has no pk"},
		{`{"testGroups": 1}`, "not the JSON"},
		{`{"testGroups": [{"tests": [` + strings.Repeat("{},", maxJSONValues) + "{}]}]}", "split it"},
		{`{"testGroups": [{"tests": [{"tcId": 4, "result": "bad"}]}]}`, `the result "bad"`},
		{"\npk = " + strings.Repeat("00", maxLineBytes), "line 2 is longer"},
		{"count = 0\n", "has no sk"},
		{clean[:strings.Index(clean, "pk =")] + "pk =\nsk =\nct =\nss =\n", "has no pk"},
		{clean[:strings.Index(clean, "ss =")], "has no ss"},
		{clean[:len(clean)-3], "line 8: ss is not whole bytes"},
		{strings.Replace(clean, "ct =", "cx =", 1), "line 7"},
	} {
		if _, err := readAll(c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestKeyChecksInJSON(t *testing.T) {
	s, pk := scheme(t, "ml-kem-512"), parsed(t, written(t, "ml-kem-512", 1))[0].PK
	for _, key := range [][]byte{pk, bytes.Repeat([]byte{0xff}, len(pk)), pk[1:]} {
		for _, claimed := range []bool{true, false} {
			records := parsed(t, fmt.Sprintf(`{"testGroups": [{"parameterSet": "ML-KEM-512",
				"function": "encapsulationKeyCheck", "tests": [{"ek": "%x", "testPassed": %t}]}]}`, key, claimed))
			if err := records[len(records)-1].Check(s, golden.Software); (err == nil) != (claimed == bytes.Equal(key, pk)) {
				t.Errorf("key %.8x claimed %t: got %v", key, claimed, err)
			}
		}
	}
}
