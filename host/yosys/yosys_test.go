package yosys

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pqbench/pqbench/host/cache"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
)

// fresh has an empty cache under a path with a space, and reports whether its Yosys has read_slang.
func fresh(t *testing.T) (r Runner, hasSlang bool) {
	t.Helper()
	tools, _ := toolchaintest.Require(t, "yosys")
	help, err := tools.Run(t.Context(), "", "yosys", "-p", "help")
	if err != nil {
		t.Fatal(err)
	}
	return Runner{tools, &cache.Cache{Root: filepath.Join(t.TempDir(), "a cache")}}, strings.Contains(string(help), "read_slang")
}

func single(source string, params design.Params, defines ...string) design.Design {
	return design.Design{
		Top: "top", Params: params, Defines: defines,
		Sources: []design.File{{Name: "top.sv", Content: []byte(source)}},
		Data:    []design.File{{Name: "five.hex", Content: []byte("5\n0\n")}},
	}
}

// needsSlang is a package whose return statement read_verilog refuses.
const needsSlang = "package p; function automatic int one(); return 1; endfunction endpackage\n"

func TestBothReadersComputeTheSameValues(t *testing.T) {
	r, hasSlang := fresh(t)
	for name, c := range map[string]struct {
		parameters, body string
		params           design.Params
		defines          []string
	}{
		"number":   {"N = 1", "assign y = N;", design.Params{"N": "5"}, nil},
		"negative": {"N = 1", "assign y = N < 0 ? -N : 0;", design.Params{"N": "-5"}, nil},
		"real":     {"real R = 1.0", "assign y = $rtoi(2 * R);", design.Params{"R": "2.5"}, nil},
		"text":     {`S = ""`, `assign y = S == "a; b #\"c" ? 5 : 0;`, design.Params{"S": design.ParseValue(`a; b #"c`)}, nil},
		"defines":  {"N = 1", "assign y = `SUM + `FLAG;", nil, []string{"SUM=1 + 3", "FLAG"}},
		"memory":   {"N = 1", `logic [3:0] m[0:1]; initial $readmemh("five.hex", m); assign y = m[0];`, nil, nil},
	} {
		source := "module top #(parameter " + c.parameters + ") (output logic [3:0] y); " + c.body + " endmodule"
		t.Run(name, func(t *testing.T) {
			expectFive(t, r, single(source, c.params, c.defines...))
			if hasSlang {
				expectFive(t, r, single(needsSlang+source, c.params, c.defines...))
			}
		})
	}
}

func expectFive(t *testing.T, r Runner, d design.Design) {
	t.Helper()
	if _, err := r.Process(t.Context(), d, "", "prep -flatten -top top", "memory", "sat -verify -prove y 5"); err != nil {
		t.Error(err)
	}
}

func TestAPartKeepsTheParametersOfItsInstance(t *testing.T) {
	r, hasSlang := fresh(t)
	const source = `
		module kernel_helper(output logic [3:0] y); assign y = 1; endmodule
		module kernel #(parameter N = 0) (output logic [3:0] y); wire [3:0] one; kernel_helper h(one); assign y = N + one; endmodule
		module top #(parameter M = 0) (output logic [3:0] y); wire [3:0] k; kernel #(2 * M) inner(k); assign y = ~k; endmodule`
	sources := []string{source}
	if hasSlang {
		sources = append(sources, needsSlang+source)
	}
	for _, text := range sources {
		d := single(text, design.Params{"M": "2"})
		d.Part = "kernel"
		expectFive(t, r, d)
		d.Part = "kern"
		if _, err := r.Process(t.Context(), d, ""); err == nil || !strings.Contains(err.Error(), "no instance of a module kern") {
			t.Errorf("got %v, want an error that names the part", err)
		}
	}
}

func TestOldVerilogMayUseLaterKeywordsAsNames(t *testing.T) {
	r, _ := fresh(t)
	d := single("module top(output logic [3:0] y); old inner(y); endmodule", nil, "FIVE=5")
	d.Sources = append(d.Sources, design.File{Name: "old.v", Content: []byte("module old(output [3:0] logic); assign logic = `FIVE; endmodule")})
	expectFive(t, r, d)
}

func TestAFieldThatReadVerilogDropsIsNotLost(t *testing.T) {
	r, hasSlang := fresh(t)
	d := single(`module top(output logic [3:0] y);
		typedef struct packed { logic [3:0] high, low; } pair_t;
		pair_t pairs[2];
		assign pairs[0] = 8'h12, pairs[1] = 8'h53, y = pairs[1].high;
	endmodule`, nil)
	if hasSlang {
		expectFive(t, r, d)
	} else if _, err := r.Process(t.Context(), d, ""); err == nil || !strings.Contains(err.Error(), "pqbench setup") {
		t.Errorf("got %v, want advice to install the pinned Yosys", err)
	}
}

func TestSlangKeepsAPrimitiveAndItsParameters(t *testing.T) {
	r, hasSlang := fresh(t)
	if !hasSlang {
		t.Skip("this Yosys has no read_slang")
	}
	d := single(needsSlang+"module top(input a, output y); LUT1 #(.INIT(2'b01)) lut(.I0(a), .O(y)); endmodule", nil)
	_, err := r.Process(t.Context(), d, XilinxCells,
		"read_verilog -lib "+XilinxCells, "hierarchy -check -top top", "select -assert-count 1 t:LUT1 r:INIT=2'b01 %i")
	if err != nil {
		t.Error(err)
	}
}

func TestErrorsNameTheirCause(t *testing.T) {
	r, _ := fresh(t)
	for cause, d := range map[string]design.Design{
		"top.sv:1":              single("module top; wire; endmodule", nil),
		"absent":                single("module top; absent inner(); endmodule", nil),
		"no Verilog identifier": single("module top; endmodule", design.Params{"N; exec": "1"}),
	} {
		if _, err := r.Process(t.Context(), d, "", "hierarchy -check"); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
}

func TestOnlyAChangedInputRunsYosysAgain(t *testing.T) {
	r, _ := fresh(t)
	d := single("module top(output y); assign y = 0; endmodule", nil)
	ranAfresh := func() bool {
		dir, err := r.Process(t.Context(), d, "", CountCells)
		if err != nil {
			t.Fatal(err)
		}
		return os.Remove(filepath.Join(dir, Log)) == nil
	}
	first, second := ranAfresh(), ranAfresh()
	d.Data[0].Content = []byte("6\n")
	if third := ranAfresh(); !first || second || !third {
		t.Errorf("ran Yosys: at first %v, again %v, after a memory file changed %v", first, second, third)
	}
}
