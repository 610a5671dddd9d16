// The board's own clock, as it is.
module board_clock (
  input  logic clk_i,
  output logic clk_o, locked_o
);
  assign clk_o    = clk_i;
  assign locked_o = 1'b1;
endmodule
