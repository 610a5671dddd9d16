package design

import (
	"slices"
	"strings"
	"testing"
)

const tangled = "\ufeffmodule top #(parameter N = 1) (input a); // LINE l (a);\n" + `
  /* module no; BLOCK b (a); */ initial $display("TEXT t (\" module none");
  PLAIN p (a); WITH #(.N(2)) w (a); ROW r [3:0] (a); ESCAPED \e"/* (a); SPLIT /* */
  s (a);
endmodule interface bus; endinterface`

func TestModulesAreFoundOutsideCommentsAndStrings(t *testing.T) {
	declared, instantiated := Design{Sources: []File{{"a.v", []byte(tangled)}, {"b.vhd", []byte("module v; VHDL v (")}}}.Modules()
	capitals := slices.DeleteFunc(instantiated, func(name string) bool { return name != strings.ToUpper(name) })
	if got := strings.Join(append(declared, capitals...), " "); got != "bus top ESCAPED PLAIN ROW SPLIT WITH" {
		t.Error(got)
	}
}

func FuzzModules(f *testing.F) {
	f.Add(tangled)
	f.Fuzz(func(t *testing.T, text string) {
		declared, instantiated := Design{Sources: []File{{"a.v", []byte(text)}}}.Modules()
		for _, name := range append(declared, instantiated...) {
			if name == "" || !strings.Contains(text, name) {
				t.Errorf("made up the name %q", name)
			}
		}
	})
}
