// Holds rst_no low from power-on, and whenever release_i is low, and for 1,024 cycles more: block
// RAM may need microseconds after configuration. release_i may change at any time.
module board_reset (
  input  logic clk_i,
  input  logic release_i,
  output logic rst_no
);
  (* ASYNC_REG = "TRUE" *) logic [1:0] release_q;
  logic [10:0] count_q;

  initial begin  // the bitstream sets these
    release_q = '0;
    count_q   = '0;
  end

  assign rst_no = count_q[10];

  always @(posedge clk_i) begin
    release_q <= {release_q[0], release_i};
    if (!release_q[1]) count_q <= '0;
    else if (!rst_no) count_q <= count_q + 1'b1;
  end
endmodule
