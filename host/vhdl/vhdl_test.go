package vhdl

import (
	"reflect"
	"strings"
	"testing"

	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
	"github.com/pqbench/pqbench/host/verilate"
	"github.com/pqbench/pqbench/host/yosys"
)

const ieee = "library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all;\n"

func mixed(top, vhdl, verilog string, params design.Params) design.Design {
	return design.Design{Top: top, Params: params, Sources: []design.File{
		{Name: "unit.vhd", Content: []byte(vhdl)}, {Name: "other.sv", Content: []byte(verilog)},
	}}
}

// prove translates d, has Verilator read it, and has Yosys prove its output ok for every input.
func prove(t *testing.T, d design.Design) design.Design {
	t.Helper()
	tools, store := toolchaintest.Require(t, "ghdl", "verilator", "yosys")
	d, err := ToVerilog(t.Context(), tools, store, d)
	if err == nil {
		_, err = verilate.Elaborate(t.Context(), tools, d)
	}
	if err == nil {
		whole := d
		whole.Part = ""
		_, err = yosys.Runner{Tools: tools, Cache: store}.Process(t.Context(), whole, "",
			"prep -flatten -top "+d.Top, "memory", "sat -verify -prove ok 1 -show-inputs")
	}
	if err != nil {
		t.Fatalf("%v\n%s", err, d.Sources[len(d.Sources)-1].Content)
	}
	return d
}

func TestOperatorsKeepTheirMeaning(t *testing.T) {
	const index = "to_integer(unsigned(b(1 downto 0)))"
	for name, c := range map[string]struct{ vhdl, verilog string }{
		"shift":   {"y <= resize(shift_right(a, 2), 40);", "a >>> 2"},
		"div":     {"y <= resize(a / 3, 40);", "a / 3"},
		"rem":     {"y <= resize(a rem 3, 40);", "a % 3"},
		"mod":     {"y <= resize(a mod 3, 40);", "(a % 3 + 3) % 3"},
		"abs":     {"y <= abs resize(a, 40);", "a < 0 ? -a : a"},
		"maximum": {"y <= to_signed(maximum(to_integer(a), to_integer(b)), 40);", "a > b ? a : b"},
		"wide":    {"y <= resize(a, 40) + (-5) when b > 0 else to_signed(-7, 40);", "b > 0 ? a - 5 : -7"},
		"others": {
			`with b select y <= resize(a, 40) when x"01", to_signed(2, 40) when x"02", to_signed(-3, 40) when others;`,
			"b == 1 ? a : b == 2 ? 2 : -3",
		},
		"extract": {"y <= resize(a(" + index + " + 2 downto " + index + "), 40);", "$signed(a[b[1:0]+:3])"},
		"insert": {
			"process (all) begin y <= (others => '0'); y(" + index + " + 7 downto " + index + ") <= a; end process;",
			"{32'b0, a} << b[1:0]",
		},
		"keywords": {"reg <= a; input <= reg; bit <= input; y <= resize(bit, 40);", "a"},
	} {
		t.Run(name, func(t *testing.T) {
			prove(t, mixed("top", ieee+`
				entity unit is port (a, b : in signed(7 downto 0); y : out signed(39 downto 0)); end;
				architecture rtl of unit is signal reg, input, bit : signed(7 downto 0); begin `+c.vhdl+` end;`, `
				module top(input signed [7:0] a, b, output ok);
					wire signed [39:0] got, want = `+c.verilog+`;
					unit u(.a(a), .b(b), .y(got));
					assign ok = got == want;
				endmodule`, nil))
		})
	}
}

const generics = ieee + `
entity Inner is generic (W : natural); port (y : out unsigned(W - 1 downto 0)); end;
architecture rtl of Inner is begin y <= (others => '1'); end;
` + ieee + `
-- entity commented is
entity Unit is
  generic (W : natural := 2; Offset : integer := 0; Flag : boolean := false; Level : std_logic := '0';
           Mask : std_logic_vector(3 downto 0) := "0000"; Mode : string := "a;)");
  port (ones : out unsigned(W - 1 downto 0); x : std_logic; output : out std_logic; ok : out std_logic);
end;
architecture rtl of Unit is begin
  u : entity work.Inner generic map (W) port map (ones);
  output <= x;
  ok <= Level when Offset = -3 and Flag and Mask = "0110" and Mode = "two words" else '0';
end;`

func TestGenericsComeFromTheManifest(t *testing.T) {
	d := mixed("unit", generics, "", design.Params{
		"offset": "-3", "FLAG": "1'b1", "Level": "1", "Mask": "4'h6", "Mode": `"two words"`,
	})
	d.Part = "Inner"
	if d = prove(t, d); d.Part != "unit_has_inner_2" {
		t.Errorf("the part is %q", d.Part)
	}
}

func TestEachVerilogInstanceGetsItsOwnGenerics(t *testing.T) {
	prove(t, mixed("top", generics, `
		module top #(parameter W = 1) (input x, output ok);
			wire [W-1:0] wide;
			wire [1:0] narrow;
			wire echo, set, unset;
			unit #(.W(W), .Offset(-3), .Flag(1), .Level(1'b1), .Mask(4'd6), .Mode("two words")) a(wide, x, echo, set);
			unit b(.ones(narrow), .x(x), .ok(unset));
			if (W == 0) begin : never inner c(); end
			assign ok = wide == 31 && narrow == 3 && echo == x && set && !unset;
		endmodule`, design.Params{"W": "5"}))
}

func TestVHDLInstantiatesVerilog(t *testing.T) {
	prove(t, mixed("top", ieee+`
		entity TOP is port (OK : out std_logic); end;
		architecture rtl of top is
			component is_five generic (P : integer); port (y : out std_logic); end component;
		begin u : is_five generic map (P => 5) port map (ok); end;`,
		"module is_five #(parameter P = 0) (output y); assign y = P == 5; endmodule", nil))
}

func TestErrorsNameTheirCause(t *testing.T) {
	tools, store := toolchaintest.Require(t, "ghdl")
	for want, d := range map[string]design.Design{
		"has no generic Wide; its generics are (W, Offset,": mixed("unit", generics, "", design.Params{"Wide": "1"}),
		"unit.vhd:4:": mixed("unit", strings.Replace(generics, "y <=", "z <=", 1), "", nil),
	} {
		if _, err := ToVerilog(t.Context(), tools, store, d); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestADesignWithoutVHDLNeedsNoTool(t *testing.T) {
	d := design.Design{Top: "top", Sources: []design.File{{Name: "top.sv"}}}
	if got, err := ToVerilog(t.Context(), nil, nil, d); err != nil || !reflect.DeepEqual(got, d) {
		t.Errorf("got %v, %v", got, err)
	}
}
