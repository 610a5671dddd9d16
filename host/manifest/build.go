package manifest

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/encoding"
)

// A Build is one core at one preset for one scheme. It is plain data and holds its files by content.
type Build struct {
	Core      string                       `json:"core"`
	Path      string                       `json:"path,omitempty"`
	Preset    string                       `json:"preset,omitempty"`
	Scheme    string                       `json:"scheme"`
	Ops       []string                     `json:"ops"`
	Params    design.Params                `json:"params,omitempty"` // as the user wrote them, for the record
	Sim       design.Design                `json:"sim"`
	Synth     design.Design                `json:"synth"`
	Kernel    string                       `json:"kernel,omitempty"`    // a module inside the top
	Encodings map[string]encoding.Encoding `json:"encodings,omitempty"` // by operation
	// SourceHash covers the top's name, the defines and every file, but no parameter.
	SourceHash string `json:"source_hash"`
}

// Schemes lists the schemes that a preset serves; "" stands for the default preset.
func (c *Core) Schemes(preset string) []string {
	name, err := c.preset(preset)
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(c.schemes), func(scheme string) bool {
		return len(c.opsOf(name, scheme)) == 0
	})
}

// Ops lists the operations that a preset serves for a scheme.
func (c *Core) Ops(preset, scheme string) []string {
	name, err := c.preset(preset)
	if err != nil {
		return nil
	}
	return c.opsOf(name, scheme)
}

// Build reads the files of one build. The overrides outrank the manifest's parameters.
func (c *Core) Build(preset, scheme string, overrides design.Params) (Build, error) {
	preset, err := c.preset(preset)
	if err != nil {
		return Build{}, err
	}
	known, err := golden.SchemeByName(scheme)
	if err != nil {
		return Build{}, err
	}
	build := Build{
		Core: c.Name, Path: c.Path, Preset: preset, Scheme: known.Name,
		Ops: c.opsOf(preset, known.Name), Kernel: c.kernel, Encodings: c.encodings,
	}
	if len(build.Ops) == 0 {
		return Build{}, fmt.Errorf("%s does not serve %s; it serves %s",
			strings.TrimSuffix(c.Name+":"+preset, ":"), known.Name, strings.Join(c.Schemes(preset), ", "))
	}
	for name, value := range overrides {
		if err := checkParam(name, value); err != nil {
			return Build{}, err
		}
	}
	build.Params = design.Params{}
	for _, layer := range c.layers(preset, known.Name) {
		maps.Copy(build.Params, layer.params)
	}
	maps.Copy(build.Params, overrides)
	if build.Sim, err = c.bundle(c.simSources, build.Params); err != nil {
		return Build{}, c.fault(err)
	}
	if build.Synth, err = c.bundle(c.synthSources, build.Params); err != nil {
		return Build{}, c.fault(err)
	}
	build.SourceHash, err = sourceHash(build.Sim, build.Synth)
	return build, err
}

// layers lists the tables that bear on a build, the weakest first.
func (m *manifest) layers(presetName, scheme string) []layer {
	layers := []layer{m.layer, m.byScheme[scheme]}
	for _, preset := range m.presets {
		if preset.name == presetName {
			layers = append(layers, preset.layer, preset.byScheme[scheme])
		}
	}
	return layers
}

// opsOf lists the scheme's operations that no table rules out.
func (m *manifest) opsOf(preset, scheme string) []string {
	known, err := golden.SchemeByName(scheme)
	if err != nil {
		return nil
	}
	ops := slices.DeleteFunc(slices.Clone(m.ops), func(op string) bool { return !offers(known, op) })
	for _, layer := range m.layers(preset, known.Name) {
		if !allows(layer.schemes, known.Name) {
			return nil
		}
		ops = slices.DeleteFunc(ops, func(op string) bool { return !allows(layer.ops, op) })
	}
	return ops
}

func offers(scheme *golden.Scheme, op string) bool {
	_, err := scheme.Op(op)
	return err == nil
}

// allows tells whether a list that narrows, or is absent, lets name through.
func allows(list []string, name string) bool { return list == nil || slices.Contains(list, name) }

func sourceHash(designs ...design.Design) (string, error) {
	hash := sha256.New()
	for _, d := range designs {
		d.Params = nil
		if err := json.NewEncoder(hash).Encode(d); err != nil {
			return "", err
		}
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}
