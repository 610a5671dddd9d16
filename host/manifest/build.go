package manifest

import (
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
	Core       string                       `json:"core"`
	Path       string                       `json:"path,omitempty"`
	Preset     string                       `json:"preset,omitempty"`
	Scheme     string                       `json:"scheme"`
	Ops        []string                     `json:"ops"`
	Params     design.Params                `json:"params,omitempty"` // as the user wrote them, for the record
	Sim        design.Design                `json:"sim"`
	Synth      design.Design                `json:"synth"`
	Kernel     string                       `json:"kernel,omitempty"`    // a module inside the top
	Encodings  map[string]encoding.Encoding `json:"encodings,omitempty"` // by operation
	SourceHash string                       `json:"source_hash"`         // the core's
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

// Build gives one build. The overrides outrank the manifest's parameters.
// A core reads its files once, and its builds share their content.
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
	files, err := c.filesFor(overrides)
	if err != nil {
		return Build{}, err
	}
	build.Sim, build.Synth = files.sim.with(build.Params), files.synth.with(build.Params)
	build.SourceHash, err = c.SourceHash()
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
