package manifest

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/pqbench/pqbench/host/design"
)

// files is all that a core reads, whatever the preset and the scheme.
type files struct {
	sim, synth flat
	hash       string
}

// SourceHash digests the manifest and every file of every build, by content: it is the same on
// every machine, and for a built-in core and its folder.
func (c *Core) SourceHash() (string, error) {
	files, err := c.files()
	return files.hash, err
}

// filesFor reads the files afresh only if an override is text, which may name another one.
func (c *Core) filesFor(overrides design.Params) (files, error) {
	for _, value := range overrides {
		if _, quoted := value.Text(); quoted {
			return c.readFiles(overrides)
		}
	}
	return c.files()
}

func (c *Core) readFiles(overrides design.Params) (files, error) {
	values := c.values()
	for _, preset := range c.presets {
		values = append(values, preset.values()...)
	}
	slices.Sort(values)
	values = append(values, slices.Sorted(maps.Values(overrides))...)

	sim, err := c.flatten(c.simSources, values)
	if err != nil {
		return files{}, c.fault(err)
	}
	synth := sim
	if !slices.Equal(c.simSources, c.synthSources) {
		if synth, err = c.flatten(c.synthSources, values); err != nil {
			return files{}, c.fault(err)
		}
	}
	if c.kernel != "" && !declares(synth.Design, c.kernel) {
		return files{}, c.fault(fmt.Errorf("kernel: no source declares a module or entity %s", c.kernel))
	}
	hash := sha256.New()
	err = json.NewEncoder(hash).Encode([]any{c.text, sim.Design, synth.Design})
	return files{sim, synth, hex.EncodeToString(hash.Sum(nil))}, err
}

func declares(d design.Design, module string) bool {
	declaration := regexp.MustCompile(`\b(module\s+` + module + `|(?i:entity\s+` + module + `))\b`)
	return slices.ContainsFunc(slices.Concat(d.Sources, d.Data), func(file design.File) bool {
		return (file.IsVHDL() || bytes.Contains(file.Content, []byte(module))) && declaration.Match(file.Content)
	})
}

// values lists the values of the layer's parameters, for any scheme.
func (l layer) values() []design.Value {
	values := slices.Collect(maps.Values(l.params))
	for _, inner := range l.byScheme {
		values = append(values, inner.values()...)
	}
	return values
}

// A flat is a design that lacks only its parameters.
type flat struct {
	design.Design
	rewritten map[design.Value]design.Value // a value that names a file gets its flat name
}

func (f flat) with(params design.Params) design.Design {
	d := f.Design
	d.Params = maps.Clone(params)
	for name, value := range params {
		if rewritten, ok := f.rewritten[value]; ok {
			d.Params[name] = rewritten
		}
	}
	return d
}
