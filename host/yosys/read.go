package yosys

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/host/design"
)

// A reader leaves the design elaborated, with its top module under its own name.
type reader struct {
	Files    []design.File // beside the design's
	Commands []string
}

var (
	identifier = regexp.MustCompile(`^[A-Za-z_][\w$]*$`)
	safeFile   = regexp.MustCompile(`^[\w.][\w./+-]*$`)
	// chparam takes no real number, and drops a sign.
	fitsChparam = regexp.MustCompile(`^(\d+|\d*'[bBoOdDhH]\w+|"[\w./-]+")$`)
)

// checkNames refuses what a script would take for more than a name.
func checkNames(d design.Design) error {
	for _, name := range append(d.Params.Names(), d.Top) {
		if !identifier.MatchString(name) {
			return fmt.Errorf("%q is no Verilog identifier: correct the top module or parameter", name)
		}
	}
	for _, name := range d.SourceNames() {
		if !safeFile.MatchString(name) {
			return fmt.Errorf("a Yosys script cannot name the file %q: rename it", name)
		}
	}
	return nil
}

// WithDefinesFile turns a design's defines into its first source, where they need no quoting.
func WithDefinesFile(d design.Design) design.Design {
	if len(d.Defines) == 0 {
		return d
	}
	var text []byte
	for _, define := range d.Defines {
		name, value, hasValue := strings.Cut(define, "=")
		if !hasValue {
			value = "1"
		}
		text = fmt.Appendf(text, "`define %s %s\n", name, value)
	}
	d.Sources = slices.Concat([]design.File{{Name: "pqbench_defines.v", Content: text}}, d.Sources)
	d.Defines = nil
	return d
}

// sourceList gives the files that the design lacks, and the names of all that are to be read.
func sourceList(d design.Design) (added []design.File, names string) {
	whole := WithDefinesFile(d)
	return slices.Clone(whole.Sources[:len(whole.Sources)-len(d.Sources)]), strings.Join(whole.SourceNames(), " ")
}

// plainReaders use read_verilog, which accepts sloppy code that read_slang refuses. The second
// takes .v files as Verilog-2005, in which bit, do and logic are names like any other.
func plainReaders(d design.Design) []reader {
	files, names := sourceList(d)
	readers := []reader{plainReader(d, files, "read_verilog -sv -defer "+names)}
	var byDialect []string
	for name := range strings.FieldsSeq(names) {
		if strings.HasSuffix(name, ".v") {
			byDialect = append(byDialect, "read_verilog -defer "+name)
		} else {
			byDialect = append(byDialect, "read_verilog -sv -defer "+name)
		}
	}
	if strings.Contains(names+" ", ".v ") {
		readers = append(readers, plainReader(d, files, byDialect...))
	}
	return readers
}

func plainReader(d design.Design, files []design.File, reads ...string) reader {
	// A field or hierarchical name that it cannot resolve becomes a new wire, with only a warning.
	commands := append([]string{`logger -werror "Identifier .*[.].* is implicitly declared"`}, reads...)
	var chparams, overrides []string
	for _, name := range d.Params.Names() {
		value := string(d.Params[name])
		overrides = append(overrides, fmt.Sprintf(".%s(%s)", name, value))
		if fitsChparam.MatchString(value) {
			// hierarchy -chparam would be shorter, but trips an assertion on some valid designs.
			chparams = append(chparams, fmt.Sprintf(`chparam -set %s %s $abstract\%s`, name, value, d.Top))
		}
	}
	if len(chparams) == len(overrides) {
		commands = append(append(commands, chparams...), "hierarchy -top "+d.Top)
	} else {
		parent := fmt.Appendf(nil, "module pqbench_parent; %s #(%s) top(); endmodule\n", d.Top, strings.Join(overrides, ", "))
		files = append(slices.Clip(files), design.File{Name: "pqbench_parent.v", Content: parent})
		commands = append(commands,
			"read_verilog -sv -defer pqbench_parent.v",
			"hierarchy -top pqbench_parent",
			"setattr -mod -set top 1 pqbench_parent/top %M",
			"delete pqbench_parent",
		)
	}
	return reader{files, append(commands, "rename -top "+d.Top)}
}

var slangQuoting = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// slangReader uses read_slang, which knows all of SystemVerilog.
func slangReader(d design.Design, primitives []Module) reader {
	files, names := sourceList(d)
	// Only a file of arguments can hold a value with spaces.
	arguments := []byte("--top " + d.Top + "\n")
	for _, name := range d.Params.Names() {
		arguments = fmt.Appendf(arguments, "-G \"%s=%s\"\n", name, slangQuoting.Replace(string(d.Params[name])))
	}
	if d.Part != "" {
		names = "--keep-hierarchy " + names
	}
	for _, primitive := range primitives {
		file := design.File{Name: "pqbench_" + primitive.Name + ".v", Content: primitive.Text}
		files = append(files, file)
		arguments = fmt.Appendf(arguments, "-v %s --blackboxed-module %s\n", file.Name, primitive.Name)
	}
	commands := []string{
		"read_slang -f pqbench_slang.f --single-unit -I . --timescale 1ns/1ps --ignore-timing --ignore-assertions " +
			"--allow-use-before-declare --unroll-limit 1000000 " + names,
	}
	for _, primitive := range primitives {
		// The flow reads the real declaration.
		commands = append(commands, "delete ="+primitive.Name)
	}
	return reader{append(files, design.File{Name: "pqbench_slang.f", Content: arguments}), commands}
}
