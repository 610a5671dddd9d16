package kat

import (
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pqbench/pqbench/golden"
)

// outside lists other projects' known-answer files, which are kept out of this one.
func outside(t *testing.T, pattern string) []string {
	t.Helper()
	root := os.Getenv("PQBENCH_TESTDATA")
	if root == "" {
		t.Skip("PQBENCH_TESTDATA names no folder of outside known answers")
	}
	paths, err := filepath.Glob(filepath.Join(root, "kat", pattern))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no kat/%s in %s (%v)", pattern, root, err)
	}
	return paths
}

func readFile(t *testing.T, path string) []Record {
	t.Helper()
	records, err := ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return records
}

func mustPass(t *testing.T, path, name string, records []Record) {
	t.Helper()
	if err := Check(scheme(t, name), golden.Software, records); err != nil {
		t.Errorf("%s as %s: %v", path, name, err)
	}
}

func stem(path string) string {
	name, _, _ := strings.Cut(filepath.Base(path), ".")
	return name
}

func TestOutsideDigests(t *testing.T) { checkDigests(t, outside(t, "digests.tsv")[0]) }

func TestOutsideNISTAndRejections(t *testing.T) {
	for _, path := range append(outside(t, "nist/*.rsp"), outside(t, "reject/*.rsp")...) {
		mustPass(t, path, stem(path), readFile(t, path))
	}
}

func TestOutsideACVPAndWycheproof(t *testing.T) {
	for _, path := range append(outside(t, "acvp/*.json.gz"), outside(t, "wycheproof/*.json.gz")...) {
		for _, r := range readFile(t, path) {
			mustPass(t, path, r.Scheme, []Record{r})
		}
	}
}

func TestOutsideCCTV(t *testing.T) {
	for _, path := range outside(t, "cctv/*-*") {
		kind, size, _ := strings.Cut(stem(path), "-")
		var records []Record
		switch kind {
		case "modulus":
			records = refusedKeys(t, path)
		case "unlucky": // its keys come from the draft of FIPS 203, which made them as Kyber does
			records = readFile(t, path)
			r := &records[0]
			mustPass(t, path, "kyber"+size, []Record{{D: r.D, Z: r.Z, PK: r.PK, SK: r.SK}})
			r.D, r.Z = nil, nil
		default:
			records = readFile(t, path)
		}
		mustPass(t, path, "ml-kem-"+size, records)
	}
}

// refusedKeys reads one public key a line.
func refusedKeys(t *testing.T, path string) (records []Record) {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(unzipped)
	if err != nil || len(text) == 0 {
		t.Fatalf("%s is empty (%v)", path, err)
	}
	for line := range strings.FieldsSeq(string(text)) {
		pk, err := decodeHex(line)
		if err != nil {
			t.Fatal(err)
		}
		records = append(records, Record{PK: pk, Refused: true})
	}
	return records
}
