package vhdl

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/netlist"
	"github.com/pqbench/pqbench/host/verilate"
)

// GHDL fixes an entity's generics, while Verilog passes them at each instance. So the Verilog is
// first elaborated around stubs that print what they were given. Each entity then becomes a module
// that picks, by its parameters, one of the translations made for those values.

// unset is the default of every parameter: it leaves the generic at the entity's own default.
const unset = `"pqbench_unset"`

var probeLine = regexp.MustCompile(`(?m)^%Warning-USERWARN: .*?pqbench_use (\w+)(.*)$`)

func declares(d design.Design, module string) bool {
	declared, _ := d.Modules()
	return slices.Contains(declared, module)
}

// usedBy lists the entities that the design's Verilog instantiates, named as it spells them.
func (t *translator) usedBy(d design.Design) (used []entity) {
	declared, instantiated := d.Modules()
	for _, name := range instantiated {
		if e, ok := t.entity(name); ok && name != d.Top && !slices.Contains(declared, name) {
			e.name = name
			used = append(used, e)
		}
	}
	return used
}

// probe lists, for each entity by name, the distinct parameters of its instances.
func (t *translator) probe(ctx context.Context, d design.Design, used []entity) (map[string][]design.Params, error) {
	if used == nil {
		return nil, nil
	}
	var stubs []byte
	for _, e := range used {
		stubs = append(stubs, e.stub()...)
	}
	d.Sources = append(slices.Clip(d.Sources), design.File{Name: "pqbench_stubs.sv", Content: stubs})
	d, err := netlist.WithPrimitives(ctx, t.tools, t.store, d)
	if err != nil {
		return nil, err
	}
	output, err := verilate.Elaborate(ctx, t.tools, d)
	if err != nil {
		return nil, err
	}
	uses := map[string][]design.Params{}
	// Verilator prints each distinct warning once.
	for _, line := range probeLine.FindAllSubmatch(output, -1) {
		e, _ := t.entity(string(line[1]))
		params := design.Params{}
		for i, field := range strings.Split(string(line[2]), fieldSeparator)[1:] {
			if value, set := strings.CutPrefix(field, "0"); set && i < len(e.generics) {
				params[e.generics[i].name] = design.ParseValue(value)
			}
		}
		uses[string(line[1])] = append(uses[string(line[1])], params)
	}
	return uses, nil
}

const fieldSeparator = "|~"

// stub is a module that prints, for each generic, whether it is unset and its value.
func (e entity) stub() string {
	format, arguments := "pqbench_use "+e.name, ""
	for _, g := range e.generics {
		format, arguments = format+fieldSeparator+"%b", arguments+fmt.Sprintf(", %s == %s", escape(g.name), unset)
		switch {
		case g.isVector():
			format, arguments = format+"%0d'b%b", arguments+fmt.Sprintf(", $bits(%s)", escape(g.name))
		case g.kind == "string":
			format += "%0s"
		default:
			format += "%0d"
		}
		arguments += ", " + escape(g.name)
	}
	anyWidth := func(member) string { return "0" }
	return e.header(anyWidth, "") + fmt.Sprintf("  if (1) begin $warning(\"%s\"%s); end\nendmodule\n", format, arguments)
}

// header opens a module with the entity's generics and ports, in their order.
func (e entity) header(highBit func(port member) string, constants string) string {
	var list []string
	var text strings.Builder
	for _, g := range e.generics {
		fmt.Fprintf(&text, "  parameter %s = %s;\n", escape(g.name), unset)
	}
	text.WriteString(constants)
	directions := map[string]string{"": "input", "in": "input", "out": "output", "buffer": "output", "inout": "inout"}
	for _, port := range e.ports {
		list = append(list, escape(port.name))
		fmt.Fprintf(&text, "  %s [%s:0] %s;\n", directions[port.mode], highBit(port), escape(port.name))
	}
	return fmt.Sprintf("module %s(%s);\n%s", e.name, strings.Join(list, ", "), &text)
}

// parameterised gives a module that stands for the entity at each of its uses.
func (t *translator) parameterised(ctx context.Context, e entity, uses []design.Params) (string, error) {
	var translations, connections []string
	for _, port := range e.ports {
		connections = append(connections, fmt.Sprintf(".%s(%[1]s)", escape(port.name)))
	}
	choice, body := "", ""
	for i, params := range uses {
		name := fmt.Sprintf("%s_vhdl%d", e.name, i)
		text, err := t.synthesise(ctx, e, params, name)
		if err != nil {
			return "", err
		}
		translations = append(translations, text)
		choice += fmt.Sprintf("%s ? %d : ", e.matches(params), i)
		body += fmt.Sprintf("  if (pqbench_use == %d) begin : use%[1]d\n    %s vhdl(%s);\n  end\n",
			i, name, strings.Join(connections, ", "))
	}
	highBit := func(port member) (expression string) {
		for i, text := range translations {
			expression += fmt.Sprintf("pqbench_use == %d ? %s : ", i, highBitOf(text, port.name))
		}
		return "(" + expression + "0)"
	}
	header := e.header(highBit, "  localparam pqbench_use = "+choice+"0;\n")
	return strings.Join(translations, "") + header + body + "endmodule\n", nil
}

// matches is the Verilog condition that the parameters are these.
func (e entity) matches(params design.Params) string {
	condition := "1"
	for _, g := range e.generics {
		value, ok := params[g.name]
		if !ok {
			value = unset
		}
		condition += fmt.Sprintf(" && %s == %s", escape(g.name), value)
	}
	return condition
}

// splitTop cuts a translation before its top module, which GHDL writes last.
func splitTop(translation string) (inner, top string) {
	start := strings.LastIndex(translation, "\nmodule ") + 1
	return translation[:start], translation[start:]
}

var netName = regexp.MustCompile(`[.']?\w+`)

// withLowerCasePorts spells the ports as the core contract does, since case means nothing in VHDL.
func (e entity) withLowerCasePorts(translation string) string {
	inner, top := splitTop(translation)
	return inner + netName.ReplaceAllStringFunc(top, func(name string) string {
		if slices.ContainsFunc(e.ports, func(port member) bool { return port.name == name }) {
			return strings.ToLower(name)
		}
		return name
	})
}

// highBitOf reads the width of a port of the top module.
func highBitOf(translation, port string) string {
	_, top := splitTop(translation)
	match := regexp.MustCompile(`(?i)(?:input|output|inout) +\[(\d+):0\] \\?` + port + `\b`).FindStringSubmatch(top)
	if match == nil {
		return "0"
	}
	return match[1]
}

// partName finds the module that GHDL made of the entity d.Part, whose name it extends by the generics.
func (t *translator) partName(d design.Design) string {
	if _, ok := t.entity(d.Part); !ok {
		return d.Part
	}
	made := regexp.MustCompile(`(?i)^(\w+` + inside + `)?` + d.Part + `(_[0-9a-f]{40}|_(n|neg)?\d+)*$`)
	modules, _ := d.Modules()
	if i := slices.IndexFunc(modules, made.MatchString); i >= 0 && !slices.Contains(modules, d.Part) {
		return modules[i]
	}
	return d.Part
}
