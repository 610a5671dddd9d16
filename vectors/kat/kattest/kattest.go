// Package kattest finds other projects' known-answer files, which are kept out of this one.
package kattest

import (
	"compress/gzip"
	"encoding/hex"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/vectors/kat"
)

// A File is the records that one file holds for one scheme.
type File struct {
	Path    string
	Scheme  string
	Records []kat.Record
	Adapted bool // kat.ReadFile alone does not give these records
}

// Paths lists the files of $PQBENCH_TESTDATA/kat that match, and skips the test without that folder.
func Paths(t *testing.T, patterns ...string) (all []string) {
	t.Helper()
	root := os.Getenv("PQBENCH_TESTDATA")
	if root == "" {
		t.Skip("PQBENCH_TESTDATA names no folder of outside known answers")
	}
	for _, pattern := range patterns {
		paths, err := filepath.Glob(filepath.Join(root, "kat", pattern))
		if err != nil || len(paths) == 0 {
			t.Fatalf("no kat/%s in %s (%v)", pattern, root, err)
		}
		all = append(all, paths...)
	}
	return all
}

// Files reads the files of NIST, ACVP, Wycheproof and CCTV, and the cases of rejection.
func Files(t *testing.T) (files []File) {
	t.Helper()
	for _, path := range Paths(t, "nist/*.rsp", "reject/*.rsp") {
		files = append(files, File{Path: path, Scheme: stem(path), Records: read(t, path)})
	}
	for _, path := range Paths(t, "acvp/*.json.gz", "wycheproof/*.json.gz") {
		records := read(t, path)
		left := len(records)
		for _, scheme := range golden.Schemes() {
			own := slices.DeleteFunc(slices.Clone(records), func(r kat.Record) bool { return !r.IsOf(scheme) })
			if len(own) > 0 {
				files, left = append(files, File{Path: path, Scheme: scheme.Name, Records: own}), left-len(own)
			}
		}
		if left != 0 {
			t.Fatalf("%s has records of no one scheme", path)
		}
	}
	for _, path := range Paths(t, "cctv/*-*") {
		files = append(files, cctv(t, path)...)
	}
	return files
}

func cctv(t *testing.T, path string) []File {
	kind, size, _ := strings.Cut(stem(path), "-")
	switch kind {
	case "modulus":
		return []File{{path, "ml-kem-" + size, refusedKeys(t, path), true}}
	case "unlucky": // its keys come from the draft of FIPS 203, which made them as Kyber does
		r := read(t, path)[0]
		keys := kat.Record{Name: r.Name, D: r.D, Z: r.Z, PK: r.PK, SK: r.SK}
		r.D, r.Z = nil, nil
		return []File{{path, "kyber" + size, []kat.Record{keys}, true}, {path, "ml-kem-" + size, []kat.Record{r}, true}}
	}
	return []File{{path, "ml-kem-" + size, read(t, path), false}}
}

func stem(path string) string {
	name, _, _ := strings.Cut(filepath.Base(path), ".")
	return name
}

func read(t *testing.T, path string) (records []kat.Record) {
	err := kat.ReadFile(path, func(r kat.Record) error {
		records = append(records, r)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return records
}

// refusedKeys reads one public key a line.
func refusedKeys(t *testing.T, path string) (records []kat.Record) {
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
		pk, err := hex.DecodeString(line)
		if err != nil {
			t.Fatal(err)
		}
		records = append(records, kat.Record{PK: pk, Refused: true})
	}
	return records
}
