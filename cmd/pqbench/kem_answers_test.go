package main

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/pqbench/pqbench/host/job"
	"github.com/pqbench/pqbench/vectors/kat"
	"github.com/pqbench/pqbench/vectors/kat/kattest"
)

// checkOutsideFiles runs `kat --check` on each build, with those of each file's records that pick keeps.
func checkOutsideFiles(t *testing.T, pick func([]kat.Record) []kat.Record) {
	files := kattest.Files(t)
	eachBuild(t, slices.Concat(kemCores(t)...), func(t *testing.T, j job.Job) {
		total := 0
		for _, file := range files {
			if file.Scheme != j.Build.Scheme {
				continue
			}
			path, records := file.Path, pick(file.Records)
			if file.Adapted || len(records) < len(file.Records) {
				path = writeAsJSON(t, records)
			}
			pqbench(t, "kat", "--check", path, "--scheme", file.Scheme, "--core", j.Build.Core).
				expect(t, 0, fmt.Sprintf("%d of %[1]d records match on %s", len(records), j.Label()))
			total += len(records)
		}
		if t.Logf("%d records", total); total == 0 {
			t.Error("no file is of this scheme")
		}
	})
}

// writeAsJSON uses the one format that holds every kind of record.
func writeAsJSON(t *testing.T, records []kat.Record) (path string) {
	type test map[string]any
	var file struct{ TestGroups [1]struct{ Tests []test } }
	for i, r := range records {
		one := test{"tcId": i, "testPassed": !r.Refused}
		for name, value := range map[string][]byte{"seed": r.Seed, "d": r.D, "z": r.Z, "m": r.M, "ek": r.PK, "dk": r.SK, "c": r.CT, "k": r.SS} {
			if value != nil {
				one[name] = hex.EncodeToString(value)
			}
		}
		file.TestGroups[0].Tests = append(file.TestGroups[0].Tests, one)
	}
	path = filepath.Join(t.TempDir(), "records.json")
	text, err := json.Marshal(file)
	if err == nil {
		err = os.WriteFile(path, text, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestASampleOfOutsideAnswers(t *testing.T) {
	checkOutsideFiles(t, func(records []kat.Record) []kat.Record {
		if len(records) <= 3 { // each is a case of its own
			return records
		}
		return []kat.Record{records[0], records[len(records)-1]}
	})
}
