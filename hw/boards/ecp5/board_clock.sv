// The clock from an ECP5's PLL, whose feedback is taken behind the output divider.
module board_clock (
  input  logic clk_i,
  output logic clk_o, locked_o
);
  (* ICP_CURRENT = "12", LPF_RESISTOR = "8", MFG_ENABLE_FILTEROPAMP = "1", MFG_GMCREF_SEL = "2" *)
  EHXPLLL #(
    .CLKI_DIV(board_pkg::PllInputDivide),
    .CLKFB_DIV(board_pkg::PllMultiply / board_pkg::PllOutputDivide),
    .CLKOP_DIV(board_pkg::PllOutputDivide), .CLKOP_CPHASE(board_pkg::PllOutputDivide - 1),
    .CLKOP_ENABLE("ENABLED"), .FEEDBK_PATH("CLKOP")
  ) u_pll (
    .CLKI(clk_i), .CLKFB(clk_o), .CLKOP(clk_o), .LOCK(locked_o),
    .RST(1'b0), .STDBY(1'b0), .PLLWAKESYNC(1'b0), .ENCLKOP(1'b0),
    .PHASESEL0(1'b0), .PHASESEL1(1'b0), .PHASEDIR(1'b1), .PHASESTEP(1'b1), .PHASELOADREG(1'b1)
  );
endmodule
