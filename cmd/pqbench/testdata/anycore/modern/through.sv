// y = a, by way of SystemVerilog that Yosys's own parser refuses.
`include "widths.svh"

package halves_pkg;
  typedef struct packed {
    logic [4:0]           high;
    logic [`LOW_BITS-1:0] low;
  } halves_t;

  function automatic halves_t split(logic [`ALL_BITS-1:0] word);
    return '{high: word[`ALL_BITS-1-:5], low: word[`LOW_BITS-1:0]};
  endfunction
endpackage

interface halves_if;
  halves_pkg::halves_t halves;
  modport sink(input halves);
endinterface

module joiner #(parameter type word_t = logic) (halves_if.sink link, output word_t word);
  assign word = word_t'(link.halves);
endmodule

module through import halves_pkg::*; (input logic clk, input logic [12:0] a, output logic [12:0] y);
  halves_if link ();
  assign link.halves = split(a);
  joiner #(.word_t(logic [12:0])) u_joiner (.link, .word(y));
endmodule
