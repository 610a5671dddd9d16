package main

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// mayImport is the table of docs/architecture.md. Each folder may also import from itself.
var mayImport = map[string][]string{
	"golden":   nil,
	"driver":   nil,
	"hw":       nil,
	"vectors":  {"golden"},
	"host":     {"golden", "driver", "hw", "vectors"},
	"cmd":      {"golden", "driver", "hw", "vectors", "host"},
	"examples": {"golden", "driver", "hw", "vectors", "host"},
}

func TestImportsRunOneWay(t *testing.T) {
	const module = "github.com/pqbench/pqbench/"
	checked := 0
	for top, allowed := range mayImport {
		noError(t, filepath.WalkDir(filepath.Join(checkout, top), func(dir string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.IsDir() {
				return err
			}
			found, _ := build.ImportDir(dir, 0) // a folder without Go imports nothing
			for _, path := range found.Imports {
				if inside, ours := strings.CutPrefix(path, module); ours {
					checked++
					if from, _, _ := strings.Cut(inside, "/"); from != top && !slices.Contains(allowed, from) {
						t.Errorf("%s imports %s", dir, inside)
					}
				}
			}
			return nil
		}))
	}
	if checked == 0 {
		t.Error("found no import")
	}
}
