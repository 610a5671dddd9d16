package stale

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/pqbench/pqbench/host/manifest"
	"github.com/pqbench/pqbench/host/record"
)

func TestStates(t *testing.T) {
	cores, err := manifest.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	name, broken := cores[0].Name, t.TempDir()
	hash, err := cores[0].SourceHash()
	if err := errors.Join(err, os.WriteFile(filepath.Join(broken, manifest.FileName), []byte("top ="), 0o644)); err != nil {
		t.Fatal(err)
	}
	checker := NewChecker()
	for _, c := range []struct {
		core, path, hash string
		want             State
	}{
		{name, "", hash, Fresh}, {name, "", "older", Changed}, {name, "", "", Unknown},
		{"elsewhere", "", hash, Unknown}, {name, "./elsewhere", hash, Unknown}, {"broken", broken, hash, Changed},
	} {
		r := record.Record{Core: c.core, Provenance: record.Provenance{CorePath: c.path, SourceHash: c.hash}}
		if got := checker.State(r); got != c.want {
			t.Errorf("%+v gives %v", c, got)
		}
	}
}
