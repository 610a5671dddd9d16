// The clock from a 7-series MMCM.
module board_clock (
  input  logic clk_i,
  output logic clk_o, locked_o
);
  logic feedback, unbuffered;

  MMCME2_BASE #(
    .CLKIN1_PERIOD(1.0e9 / board_pkg::InputHz), .DIVCLK_DIVIDE(board_pkg::PllInputDivide),
    .CLKFBOUT_MULT_F(1.0 * board_pkg::PllMultiply), .CLKOUT0_DIVIDE_F(1.0 * board_pkg::PllOutputDivide)
  ) u_mmcm (
    .CLKIN1(clk_i), .CLKFBIN(feedback), .CLKFBOUT(feedback), .CLKOUT0(unbuffered),
    .LOCKED(locked_o), .RST(1'b0), .PWRDWN(1'b0)
  );

  BUFG u_buffer (.I(unbuffered), .O(clk_o));
endmodule
