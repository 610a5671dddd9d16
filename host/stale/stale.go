// Package stale tells whether a record was measured on the sources as they are now.
package stale

import (
	"os"
	"path/filepath"
	"sync"

	"github.com/pqbench/pqbench/host/manifest"
	"github.com/pqbench/pqbench/host/record"
)

// A State is how a record stands to its core's sources.
type State int

// The states. Unknown is that of a record without a hash, or of a core that is not on this machine.
const (
	Unknown State = iota
	Fresh
	Changed
)

// A Checker reads each core once. It is not safe for concurrent use.
type Checker struct {
	cores   map[location]sources
	builtin func() ([]*manifest.Core, error)
}

type location struct{ name, path string }

// sources are a core as it is now. One that is there but no longer reads has no hash.
type sources struct {
	found bool
	hash  string
}

// NewChecker returns a Checker that looks for a user's core by the path in its record.
func NewChecker() *Checker {
	return &Checker{map[location]sources{}, sync.OnceValues(manifest.Builtin)}
}

// IsStale tells whether the record's sources are known to have changed.
func (c *Checker) IsStale(r record.Record) bool { return c.State(r) == Changed }

// State checks one record.
func (c *Checker) State(r record.Record) State {
	if r.SourceHash == "" {
		return Unknown
	}
	at := location{r.Core, r.CorePath}
	now, read := c.cores[at]
	if !read {
		now = c.read(at)
		c.cores[at] = now
	}
	switch {
	case !now.found:
		return Unknown
	case now.hash == r.SourceHash:
		return Fresh
	}
	return Changed
}

func (c *Checker) read(at location) sources {
	var cores []*manifest.Core
	if at.path == "" {
		cores, _ = c.builtin()
	} else if core, _, err := manifest.Open(at.path); err == nil {
		cores = append(cores, core)
	} else if _, err := os.Stat(filepath.Join(at.path, manifest.FileName)); err == nil {
		return sources{found: true}
	}
	for _, core := range cores {
		if core.Name == at.name { // seen from another folder, a relative path may lead to another core
			hash, _ := core.SourceHash()
			return sources{true, hash}
		}
	}
	return sources{}
}
