package board

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"

	"github.com/pqbench/pqbench/driver/frame"
	"github.com/pqbench/pqbench/host/cache"
	"github.com/pqbench/pqbench/host/manifest"
	"github.com/pqbench/pqbench/host/record"
)

func readBuild(path string) (Build, error) {
	var b Build
	text, err := os.ReadFile(path)
	if err != nil {
		return b, err
	}
	if err := json.Unmarshal(text, &b); err != nil || b.ID == "" {
		return b, fmt.Errorf("%s does not describe a build: run `pqbench board build` again", path)
	}
	return b, nil
}

func (b Build) write(path string) error {
	text, err := json.MarshalIndent(b, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return renameio.WriteFile(path, append(text, '\n'), 0o644, renameio.WithTempDir(filepath.Dir(path)))
}

// knownPath digests the ID, since a board may send anything as one.
func knownPath(store *cache.Cache, id string) string {
	return filepath.Join(store.Root, "boards", cache.Key(id)+".json")
}

// Remember keeps a build in the cache, where Attach finds it. Known figures are not forgotten.
func (b Build) Remember(store *cache.Cache) error {
	path := knownPath(store, b.ID)
	if known, err := readBuild(path); err == nil && !b.Routed() {
		b.Synthesis = known.Synthesis
	}
	return b.write(path)
}

// A Claim is what a user says of a board. Either part may be empty.
type Claim struct {
	Core     string // as on the command line
	BuildDir string
}

// identify finds the core that a board holds, with the area and highest clock of that very build.
// Where the build is not at hand, there is no area, and the clock is the one that the board runs at.
func identify(store *cache.Cache, id frame.Identity, claim Claim) (manifest.Build, record.Synthesis, error) {
	b, err := findBuild(store, id, claim.BuildDir)
	unknown := errors.Is(err, fs.ErrNotExist)
	if err != nil && !unknown {
		return b.Core, b.Synthesis, err
	}
	if claim.Core != "" || unknown {
		named, err := matchCore(id, claim.Core)
		if err != nil {
			return named, b.Synthesis, err
		}
		if unknown && paramsHash(named) != id.ParamsHash {
			return named, b.Synthesis, fmt.Errorf("the board holds %s with other parameters than its manifest's: %s", held(id), nameTheBuild)
		}
		if unknown {
			b.Core = named
		}
	}
	if !b.Routed() {
		b.Synthesis = record.Synthesis{Device: id.Name, ClockMHz: float64(id.ClockHz) / 1e6, ClockSource: record.ClockBoard}
	}
	return b.Core, b.Synthesis, nil
}

const nameTheBuild = "name the folder that `pqbench board build` made with --build"

func findBuild(store *cache.Cache, id frame.Identity, dir string) (Build, error) {
	if dir == "" {
		return readBuild(knownPath(store, id.BuildID))
	}
	b, err := Load(dir)
	if err == nil && b.ID != id.BuildID {
		err = fmt.Errorf("the board holds %s from another build than %s: load that one with `pqbench board flash`", held(id), dir)
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.New(err.Error()) // a folder that was named must be whole
	}
	return b, err
}

// matchCore opens the named core, or else the built-in one, and checks that the board holds it.
func matchCore(id frame.Identity, spec string) (manifest.Build, error) {
	if spec == "" {
		if _, _, err := manifest.Open(filepath.Base(id.Core)); err != nil {
			return manifest.Build{}, fmt.Errorf("the board holds %s, which was not built here: name the core's folder, or %s", held(id), nameTheBuild)
		}
		spec = filepath.Base(id.Core)
	}
	core, preset, err := manifest.Open(spec)
	if err != nil {
		return manifest.Build{}, err
	}
	if presetNamed := strings.Contains(filepath.Base(spec), ":"); core.Name != id.Core || (presetNamed && preset != id.Preset) {
		return manifest.Build{}, fmt.Errorf("the board holds %s, not %s: load that core's bitstream, or name no core", held(id), spec)
	}
	build, err := core.Build(id.Preset, id.Scheme, nil)
	if err == nil && build.SourceHash != id.SourceHash {
		err = fmt.Errorf("the board holds %s from other sources than those of %s now: build and load it again, or name no core and %s", held(id), spec, nameTheBuild)
	}
	return build, err
}

func held(id frame.Identity) string {
	return record.Record{Core: id.Core, Preset: id.Preset}.Name() + " for " + id.Scheme
}
