// Package manifest reads a core's core.toml, and turns each pair of preset and scheme into a build.
package manifest

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/pqbench/pqbench/golden"
)

// FileName is the manifest's name in a core's folder.
const FileName = "core.toml"

// A Core is a folder with a manifest.
type Core struct {
	Name          string
	Path          string   // as the user named it; "" if built in
	Presets       []string // in the manifest's order; none if it has none
	DefaultPreset string

	folder place
	text   string
	files  func() (files, error)
	manifest
}

// Builtin lists the cores that ship with pqbench, by name.
func Builtin() ([]*Core, error) {
	manifests, err := library.glob("*/" + FileName)
	if err != nil {
		return nil, err
	}
	cores := make([]*Core, len(manifests))
	for i, file := range manifests {
		if cores[i], err = load(file.parent(), file.parent().base(), ""); err != nil {
			return nil, err
		}
	}
	return cores, nil
}

// Open finds the core that spec names: a built-in core or a folder, with an optional ":PRESET".
// Without one, it gives the default preset.
func Open(spec string) (core *Core, preset string, err error) {
	name := spec
	if colon := strings.LastIndex(spec, ":"); colon >= 0 && !isPath(spec[colon:]) && !isCore(spec) {
		name, preset = spec[:colon], spec[colon+1:]
	}
	if isPath(name) || name == "." || name == ".." {
		core, err = openFolder(name)
	} else {
		core, err = openBuiltin(name)
	}
	if err != nil {
		return nil, "", err
	}
	preset, err = core.preset(preset)
	return core, preset, err
}

func isPath(name string) bool { return strings.Contains(filepath.ToSlash(name), "/") }

func isCore(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, FileName))
	return err == nil
}

func openBuiltin(name string) (*Core, error) {
	cores, err := Builtin()
	if err != nil {
		return nil, err
	}
	names := make([]string, len(cores))
	for i, core := range cores {
		if names[i] = core.Name; golden.SameName(core.Name, name) {
			return core, nil
		}
	}
	if isCore(name) {
		return nil, fmt.Errorf("no built-in core is named %q; for the folder, write ./%s", name, name)
	}
	return nil, fmt.Errorf("%w; a folder of your own has a /, as in ./my_core", unknown("core", name, names))
}

func openFolder(dir string) (*Core, error) {
	if filepath.Base(dir) == FileName {
		dir = strings.TrimSuffix(dir, FileName)
	}
	if _, err := os.Stat(filepath.Join(dir, FileName)); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no %s; `pqbench new` starts a core", filepath.Join(dir, FileName))
	}
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	// A ".." in the manifest means the parent of the real folder, not that of a link to it.
	resolved, err := filepath.EvalSymlinks(absolute)
	if err != nil {
		return nil, err
	}
	return load(onDisk(resolved), filepath.Base(absolute), dir)
}

func load(folder place, name, dir string) (*Core, error) {
	core := &Core{Name: name, Path: dir, folder: folder}
	core.files = sync.OnceValues(func() (files, error) { return core.readFiles(nil) })
	content, err := folder.join(FileName).read(maxManifestBytes)
	if err == nil {
		// Text pasted from a page may hold no-break spaces.
		core.text = strings.ReplaceAll(string(plainText(content)), "\u00a0", " ")
		core.manifest, err = parse(core.text)
	}
	if err != nil {
		return nil, core.fault(err)
	}
	for _, preset := range core.presets {
		core.Presets = append(core.Presets, preset.name)
		if core.DefaultPreset == "" || golden.SameName(preset.name, "balanced") {
			core.DefaultPreset = preset.name
		}
	}
	return core, nil
}

// fault blames the manifest.
func (c *Core) fault(err error) error {
	if c.Path == "" {
		return fmt.Errorf("%s: %w", path.Join(c.Name, FileName), err)
	}
	return fmt.Errorf("%s: %w", filepath.Join(c.Path, FileName), err)
}

// preset gives a preset's name as the manifest spells it; "" stands for the default.
func (c *Core) preset(name string) (string, error) {
	if name == "" {
		return c.DefaultPreset, nil
	}
	if len(c.Presets) == 0 {
		return "", fmt.Errorf("%s has no presets, so leave out :%s", c.Name, name)
	}
	i := slices.IndexFunc(c.Presets, func(known string) bool { return golden.SameName(known, name) })
	if i < 0 {
		return "", fmt.Errorf("%s: %w", c.Name, unknown("preset", name, c.Presets))
	}
	return c.Presets[i], nil
}
