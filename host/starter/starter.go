// Package starter writes a small correct core, for a user to put their own kernel in.
package starter

import (
	"bytes"
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/manifest"
)

//go:embed rtl
var templateFiles embed.FS

var templates = template.Must(template.ParseFS(templateFiles, "rtl/*"))

// The operations of each kernel.
var (
	productOps   = []string{golden.Mul, golden.Dot, golden.MulQ}
	transformOps = []string{golden.NTT, golden.INTT, golden.BaseMul}
)

// A core is what the templates are filled with.
type core struct {
	Name, Scheme string
	Ops          []string
	Params       []param
	OpWire       string
	kernel       string
}

type param struct {
	Name  string
	Value int
}

// Write writes a core for the operations (mul, if none is named) into dir, and lists its files.
// It overwrites nothing.
func Write(dir, scheme string, ops ...string) ([]string, error) {
	c, err := plan(scheme, ops)
	if err != nil {
		return nil, err
	}
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	c.Name = moduleName(filepath.Base(absolute))

	var files []design.File
	var paths []string
	for _, file := range []struct{ name, template string }{
		{manifest.FileName, "core.toml.tmpl"}, {c.Name + "_top.sv", "top.sv.tmpl"}, {c.Name + "_kernel.sv", c.kernel},
	} {
		path := filepath.Join(dir, file.name)
		if _, err := os.Lstat(path); err == nil {
			return nil, fmt.Errorf("%s exists already; name another folder", path)
		}
		var content bytes.Buffer
		if err := templates.ExecuteTemplate(&content, file.template, c); err != nil {
			return nil, err
		}
		files, paths = append(files, design.File{Name: file.name, Content: content.Bytes()}), append(paths, path)
	}
	return paths, design.WriteFiles(dir, files)
}

func plan(scheme string, ops []string) (core, error) {
	s, err := golden.SchemeByName(scheme)
	if err != nil {
		return core{}, err
	}
	if len(ops) == 0 {
		ops = []string{golden.Mul}
	}
	c := core{Scheme: s.Name, Params: []param{{"N", s.N}, {"Q", s.Q}}}
	pairs := 1
	for _, name := range ops {
		op, err := s.Op(name)
		if err != nil {
			return core{}, err
		}
		c.Ops, pairs = append(c.Ops, op.Name), max(pairs, len(op.Operands)/2)
	}
	switch {
	case within(c.Ops, productOps):
		negacyclic := 0
		if s.Negacyclic {
			negacyclic = 1
		}
		c.kernel, c.OpWire = "product.sv.tmpl", "unused_op"
		c.Params = append(c.Params, param{"Negacyclic", negacyclic}, param{"Pairs", pairs}, param{"Lanes", 8})
	case within(c.Ops, transformOps):
		c.kernel, c.OpWire = "transform.sv.tmpl", "op"
		c.Params = append(c.Params, param{"Zeta", 17})
	default:
		return core{}, fmt.Errorf("no starter core does %s; one does any of %s, another any of %s. "+
			"Start from one of them, and change its ops",
			strings.Join(c.Ops, " and "), strings.Join(productOps, ", "), strings.Join(transformOps, ", "))
	}
	return c, nil
}

func within(ops, allowed []string) bool {
	return !slices.ContainsFunc(ops, func(op string) bool { return !slices.Contains(allowed, op) })
}

var notInIdentifier = regexp.MustCompile(`[^A-Za-z0-9]+`)

// moduleName makes the start of a Verilog identifier out of a folder's name.
func moduleName(folder string) string {
	name := strings.Trim(notInIdentifier.ReplaceAllString(folder, "_"), "_")
	if name == "" || name[0] <= '9' {
		return "core" + name
	}
	return name
}
