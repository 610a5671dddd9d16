// Package stale tells whether a record was measured on the sources as they are now.
package stale

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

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
	cores  map[string]*manifest.Core // nil if it cannot be opened
	builds map[buildKey]*sources     // nil if the core has no such build
}

type buildKey struct{ core, preset, scheme string }

type sources struct {
	hash string
	ops  []string
}

// NewChecker returns a Checker that looks for a user's core by the path in its record.
func NewChecker() *Checker {
	return &Checker{map[string]*manifest.Core{}, map[buildKey]*sources{}}
}

// IsStale tells whether the record's sources are known to have changed.
func (c *Checker) IsStale(r record.Record) bool { return c.State(r) == Changed }

// State checks one record.
func (c *Checker) State(r record.Record) State {
	if r.SourceHash == "" {
		return Unknown
	}
	spec := cmp.Or(r.CorePath, r.Core)
	core, opened := c.cores[spec]
	if !opened {
		core, _, _ = manifest.Open(spec)
		c.cores[spec] = core
	}
	if core == nil {
		// A manifest that is there but no longer reads has changed.
		if _, err := os.Stat(filepath.Join(r.CorePath, manifest.FileName)); err == nil && r.CorePath != "" {
			return Changed
		}
		return Unknown
	}
	if core.Name != r.Core { // the same relative path, from another folder
		return Unknown
	}
	now := c.sourcesOf(core, buildKey{spec, r.Preset, r.Scheme})
	if now == nil || now.hash != r.SourceHash || r.Kind == record.KindCore && !slices.Contains(now.ops, r.Op) {
		return Changed
	}
	return Fresh
}

func (c *Checker) sourcesOf(core *manifest.Core, key buildKey) *sources {
	now, known := c.builds[key]
	if !known {
		if build, err := core.Build(key.preset, key.scheme, nil); err == nil {
			now = &sources{build.SourceHash, build.Ops}
		}
		c.builds[key] = now
	}
	return now
}
