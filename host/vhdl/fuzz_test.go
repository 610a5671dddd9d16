package vhdl

import (
	"strings"
	"testing"

	"github.com/pqbench/pqbench/host/design"
)

// Whatever a source holds, its outline is read without a panic, and gives names that Verilog can escape.
func FuzzEntities(f *testing.F) {
	f.Add(`entity e is generic (n, m : natural := 2 * (3 + 4); s : string := ");"; v : ieee.numeric_std.unsigned(3 downto 0));
  port (signal a, b : in std_logic := '('; -- c : in bit;
    q : out std_logic_vector(n - 1 downto 0)); end; /* entity no is */ ENTITY f IS END;`, "4'hf")
	f.Add("entity e is generic (b : boolean; l : std_logic); port (", "-1")
	f.Add("entity e is generic (a b,, c : unsigned);", "99999999'h1")
	f.Fuzz(func(t *testing.T, source, typed string) {
		for _, e := range readEntities([]byte(source)) {
			for _, m := range append(e.generics, e.ports...) {
				if len(strings.Fields(m.name)) != 1 {
					t.Errorf("got the name %q", m.name)
				}
				if spelled := m.spell(design.ParseValue(typed)); strings.Contains(spelled, "%!") && !strings.Contains(typed, "%!") {
					t.Errorf("%q became %.40q", typed, spelled)
				}
				highBitOf(e.stub(), m.name)
			}
		}
	})
}

func FuzzMend(f *testing.F) {
	f.Add("module e\n  (input [3:0] reg);\n  always @*\n    case (s)\n      2'b01: n1 <= a;\n    endcase\n  n2 <= \"01\" when c else b;\nendmodule\n",
		"with s select n1 <=\n  a when \"01\",\n  (3 downto 0 => 'X') when others;", "w40} := $const_SB32{i1} #($val=4294967295)")
	f.Fuzz(func(t *testing.T, verilog, vhdl, raw string) {
		mended := rename(netlists{verilog, vhdl, raw}.mend(), "e", "top")
		if strings.Count(mended, "endcase") < strings.Count(verilog, "\n    endcase\n") {
			t.Errorf("a case statement was lost:\n%s", mended)
		}
	})
}
