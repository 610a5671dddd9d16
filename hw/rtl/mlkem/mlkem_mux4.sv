// One of four words, with no register. A bit is one LUT; flattened, it is mapped to as many as two.
(* keep_hierarchy *)
module mlkem_mux4 #(
  parameter int Width = 16
) (
  input  logic [4*Width-1:0] words_i,
  input  logic [1:0]         index_i,
  output logic [Width-1:0]   word_o
);
  word_mux #(.Width(Width), .Words(4)) u_mux (.words_i, .index_i, .word_o);
endmodule
