// Package vhdl turns the VHDL of a design into Verilog, through GHDL's synthesis, so that the
// simulator and every flow read one language. Either language may instantiate the other.
package vhdl

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/host/cache"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/toolchain"
)

// ToVerilog gives a design that holds no VHDL. One that held none comes back as it is.
func ToVerilog(ctx context.Context, tools *toolchain.Toolchain, store *cache.Cache, d design.Design) (design.Design, error) {
	if !slices.ContainsFunc(d.Sources, design.File.IsVHDL) {
		return d, nil
	}
	version, err := tools.Version(ctx, "ghdl")
	if err != nil {
		return d, err
	}
	self, err := cache.Self()
	if err != nil {
		return d, err
	}
	return cache.Value(ctx, store, "vhdl", cache.Key(self, version, d), func() (verilog design.Design, err error) {
		err = d.Staged(func(dir string) error {
			t := translator{tools: tools, store: store, dir: dir}
			verilog, err = t.translate(ctx, d)
			return err
		})
		return verilog, err
	})
}

type translator struct {
	tools    *toolchain.Toolchain
	store    *cache.Cache
	dir      string
	vhdl     []string // the names of the VHDL sources
	entities []entity
}

func (t *translator) translate(ctx context.Context, d design.Design) (design.Design, error) {
	var verilog []design.File
	for _, file := range d.Sources {
		if file.IsVHDL() {
			t.vhdl, t.entities = append(t.vhdl, file.Name), append(t.entities, readEntities(file.Content)...)
		} else {
			verilog = append(verilog, file)
		}
	}
	d.Sources = verilog

	// An entity that Verilog instantiates is translated under its own name, further down.
	used := t.usedBy(d)
	if top, ok := t.entity(d.Top); ok && !declares(d, d.Top) {
		text, err := t.synthesise(ctx, top, d.Params, d.Top)
		if err != nil {
			return d, err
		}
		d.Sources = append(d.Sources, design.File{Name: "pqbench_vhdl.v", Content: []byte(top.withLowerCasePorts(text))})
		d.Params = nil
	}
	uses, err := t.probe(ctx, d, used)
	if err != nil {
		return d, err
	}
	for _, e := range used {
		text, err := t.parameterised(ctx, e, uses[e.name])
		if err != nil {
			return d, err
		}
		d.Sources = append(d.Sources, design.File{Name: "pqbench_vhdl_" + e.name + ".v", Content: []byte(text)})
	}
	d.Part = t.partName(d)
	return d, nil
}

func (t *translator) entity(name string) (entity, bool) {
	i := slices.IndexFunc(t.entities, func(e entity) bool { return strings.EqualFold(e.name, name) })
	if i < 0 {
		return entity{}, false
	}
	return t.entities[i], true
}

// synthesise gives the Verilog of an entity as the module name; those inside it begin with name.
func (t *translator) synthesise(ctx context.Context, e entity, params design.Params, name string) (string, error) {
	args := []string{"--synth", "--std=08", "-fsynopsys", "-frelaxed", "--no-formal"}
	for _, param := range params.Names() {
		g, err := e.generic(param)
		if err != nil {
			return "", err
		}
		args = append(args, fmt.Sprintf("-g%s=%s", g.name, g.spell(params[param])))
	}
	var netlists netlists
	for format, text := range map[string]*string{"verilog": &netlists.verilog, "raw-vhdl": &netlists.vhdl, "raw": &netlists.raw} {
		output, err := t.ghdl(ctx, slices.Concat(args, []string{"--out=" + format}, t.vhdl, []string{"-e", e.name}))
		if err != nil {
			return "", err
		}
		*text = string(output)
	}
	return rename(netlists.mend(), e.name, name), nil
}

// ghdl returns what GHDL wrote to standard output, which its warnings must not mingle with.
func (t *translator) ghdl(ctx context.Context, args []string) ([]byte, error) {
	cmd, err := t.tools.Command(ctx, "ghdl", args...)
	if err != nil {
		return nil, err
	}
	cmd.Dir = t.dir
	output, err := cmd.Output()
	if err != nil {
		// Run keeps the log and quotes from it.
		if _, failure := t.tools.Run(ctx, t.dir, "ghdl", args...); failure != nil {
			err = failure
		}
	}
	return output, err
}
