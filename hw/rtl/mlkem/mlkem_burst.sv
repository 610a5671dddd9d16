// Counts the words of a burst, from the cycle after start_i. index_o is 0 between bursts.
// start_i may come only while free_o is set, which includes the cycle of a burst's last word.
module mlkem_burst (
  input  logic                            clk_i, rst_ni,
  input  logic                            start_i,
  output logic                            valid_o, free_o,
  output logic [mlkem_pkg::IndexBits-1:0] index_o
);
  localparam int Bits = mlkem_pkg::IndexBits;

  always_ff @(posedge clk_i) begin
    valid_o <= start_i || !free_o;
    free_o  <= !start_i && (free_o || index_o == Bits'(mlkem_pkg::Words - 2));
    index_o <= index_o + Bits'(valid_o);
    if (!rst_ni) begin
      valid_o <= 1'b0;
      free_o  <= 1'b1;
      index_o <= '0;
    end
  end
endmodule
