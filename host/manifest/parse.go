package manifest

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/encoding"
)

// Limits on a manifest.
const (
	maxManifestBytes = 64 << 10
	maxNesting       = 16
)

// A manifest is a core.toml whose names are all checked and spelled as the catalogue spells them.
type manifest struct {
	top, kernel                       string
	sources, simSources, synthSources []string
	includeDirs, data, defines        []string
	layer
	presets   []preset
	encodings map[string]encoding.Encoding
}

// A layer is a table that sets parameters, and may narrow the operations and schemes.
type layer struct {
	params       design.Params
	ops, schemes []string // nil if not narrowed
	byScheme     map[string]layer
}

type preset struct {
	name string
	layer
}

var (
	identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	define     = regexp.MustCompile(`^[A-Za-z_]\w*(=\PC*)?$`)
	presetName = regexp.MustCompile(`^[\pL\pN][\pL\pN_.+-]*$`)
)

func parse(text string) (manifest, error) {
	if err := checkNesting(text); err != nil {
		return manifest{}, err
	}
	var entries map[string]any
	meta, err := toml.Decode(text, &entries)
	if err != nil {
		return manifest{}, syntaxError(text, err)
	}
	root := &table{entries: entries, err: &err}
	m := manifest{
		top: root.text("top"), sources: root.list("sources"),
		layer:      layer{schemes: root.list("schemes"), ops: root.list("ops")},
		kernel:     root.text("kernel"),
		simSources: root.list("sim_sources"), synthSources: root.list("synth_sources"),
		includeDirs: root.list("include_dirs"), data: root.list("data"), defines: root.list("defines"),
	}
	params, schemes := root.table("params"), root.table("scheme")
	presets, encodings := root.table("preset"), root.table("encoding")
	root.finish()

	m.params = readParams(params)
	m.checkDesign(root)
	m.checkCatalogue(root)
	m.byScheme = m.readSchemes(schemes, m.schemes)
	m.readPresets(presets, meta.Keys())
	m.readEncodings(encodings)
	return m, err
}

func (m *manifest) checkDesign(root *table) {
	if !identifier.MatchString(m.top) {
		root.fail("top", errors.New(`name the top module, as in top = "my_core"`))
	}
	if m.kernel != "" && !identifier.MatchString(m.kernel) {
		root.fail("kernel", fmt.Errorf("%q is no module's name", m.kernel))
	}
	if len(m.sources) == 0 && (len(m.simSources) == 0 || len(m.synthSources) == 0) {
		root.fail("sources", errors.New(`list the RTL files, as in sources = ["my_core.sv", "rtl/*.v"]`))
	}
	for _, text := range m.defines {
		if !define.MatchString(text) {
			root.fail("defines", fmt.Errorf("%q is neither NAME nor NAME=VALUE", text))
		}
	}
}

// checkCatalogue wants each scheme to have one of the operations, and each operation a scheme.
func (m *manifest) checkCatalogue(root *table) {
	m.schemes = choose(root, "schemes", "scheme", append([]string{}, m.schemes...), golden.SchemeNames())
	m.ops = choose(root, "ops", "operation", append([]string{}, m.ops...), golden.OpNames())
	var served []string
	for _, scheme := range m.schemes {
		ops := m.opsOf("", scheme)
		if served = append(served, ops...); len(ops) == 0 {
			root.fail("ops", fmt.Errorf("%s has none of these operations", scheme))
		}
	}
	for _, op := range m.ops {
		if !slices.Contains(served, op) {
			root.fail("ops", fmt.Errorf("%s is no operation of %s", op, strings.Join(m.schemes, ", ")))
		}
	}
}

// choose spells each name as the choices do, and drops repeats. Nil stays nil.
func choose(t *table, key, kind string, names, choices []string) []string {
	if names != nil && len(names) == 0 {
		t.fail(key, fmt.Errorf("name at least one %s of %s", kind, strings.Join(choices, ", ")))
	}
	var chosen []string
	for _, name := range names {
		i := slices.IndexFunc(choices, func(choice string) bool { return golden.SameName(choice, name) })
		if i < 0 {
			t.fail(key, unknown(kind, name, choices))
		} else if !slices.Contains(chosen, choices[i]) {
			chosen = append(chosen, choices[i])
		}
	}
	return chosen
}

func (m *manifest) readSchemes(t *table, choices []string) map[string]layer {
	layers := map[string]layer{}
	for _, key := range t.keys() {
		for _, scheme := range choose(t, key, "scheme", []string{key}, choices) {
			entries := t.table(key)
			ops := choose(entries, "ops", "operation", entries.list("ops"), m.ops)
			layers[scheme] = layer{ops: ops, params: readParams(entries)}
		}
	}
	return layers
}

// readPresets keeps the order in which the file first names each preset.
func (m *manifest) readPresets(t *table, order []toml.Key) {
	for _, key := range order {
		if len(key) < 2 || !golden.SameName(key[0], "preset") || t.entries[key[1]] == nil {
			continue
		}
		name := key[1]
		if !presetName.MatchString(name) {
			t.fail(name, errors.New("a preset's name holds only letters, digits and _ . + -"))
		}
		entries := t.table(name)
		p := preset{name: name}
		p.ops = choose(entries, "ops", "operation", entries.list("ops"), m.ops)
		p.schemes = choose(entries, "schemes", "scheme", entries.list("schemes"), m.schemes)
		p.byScheme = m.readSchemes(entries.table("scheme"), m.schemes)
		p.params = readParams(entries)
		m.presets = append(m.presets, p)
		if !slices.ContainsFunc(m.schemes, func(scheme string) bool { return len(m.opsOf(name, scheme)) > 0 }) {
			t.fail(name, errors.New("none of its schemes has one of its operations"))
		}
	}
}

// readParams takes all that is left of a table.
func readParams(t *table) design.Params {
	params := design.Params{}
	for _, name := range t.keys() {
		var value design.Value
		err := value.UnmarshalTOML(t.entries[name])
		if slices.Contains(topLevelKeys, name) {
			err = errors.New("this is no parameter; move it above the first [table]")
		} else if err == nil {
			err = checkParam(name, value)
		}
		t.fail(name, err)
		params[name] = value
	}
	return params
}

// topLevelKeys are those that TOML files under a table when they are typed at the end of the file.
var topLevelKeys = []string{
	"top", "sources", "schemes", "ops", "kernel",
	"sim_sources", "synth_sources", "include_dirs", "data", "defines",
}

func checkParam(name string, value design.Value) error {
	if !identifier.MatchString(name) {
		return fmt.Errorf("%q is no parameter's name", name)
	}
	if !value.Valid() {
		return fmt.Errorf("%s cannot be %s: a parameter is a finite number or one line of text", name, value)
	}
	return nil
}

func (m *manifest) readEncodings(t *table) {
	for _, key := range t.keys() {
		for _, op := range choose(t, key, "operation", []string{key}, m.ops) {
			entries := t.table(key)
			declared := encoding.Encoding{
				Input: readForm(entries.table("input")), Output: readForm(entries.table("output")),
			}
			entries.finish()
			for _, scheme := range golden.Schemes() {
				if known, err := scheme.Op(op); err == nil && slices.Contains(m.schemes, scheme.Name) {
					t.fail(key, declared.Check(scheme, known))
				}
			}
			if m.encodings == nil {
				m.encodings = map[string]encoding.Encoding{}
			}
			m.encodings[op] = declared
		}
	}
}

func readForm(t *table) encoding.Form {
	constant := func(key string) int {
		if t.entries[key] == int64(0) {
			t.fail(key, errors.New("it cannot be 0"))
		}
		return int(typed[int64](t, key, key+" = 65536"))
	}
	form := encoding.Form{
		Factor: constant("factor"), Divisor: constant("divisor"),
		Signed:    typed[bool](t, "signed", "signed = true"),
		Unreduced: typed[bool](t, "unreduced", "unreduced = true"),
	}
	if order := t.text("order"); order != "" {
		orders := []string{"natural", string(encoding.BitReversed), string(encoding.BitReversedPairs)}
		if chosen := choose(t, "order", "order", []string{order}, orders); chosen != nil && chosen[0] != "natural" {
			form.Order = encoding.Order(chosen[0])
		}
	}
	t.finish()
	return form
}
