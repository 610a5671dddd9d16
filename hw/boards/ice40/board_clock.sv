// The clock from an iCE40's PLL. A pin that is the PLL's own pad needs the other primitive.
module board_clock (
  input  logic clk_i,
  output logic clk_o, locked_o
);
  localparam int unsigned PhaseMHz = board_pkg::InputHz / board_pkg::PllInputDivide / 1_000_000;
  localparam logic [3:0] DivR   = 4'(board_pkg::PllInputDivide - 1);
  localparam logic [6:0] DivF   = 7'(board_pkg::PllMultiply - 1);
  localparam logic [2:0] DivQ   = 3'($clog2(board_pkg::PllOutputDivide));
  localparam logic [2:0] Filter = PhaseMHz < 17 ? 3'd1 : PhaseMHz < 26 ? 3'd2 : PhaseMHz < 44 ? 3'd3 :
                                  PhaseMHz < 66 ? 3'd4 : PhaseMHz < 101 ? 3'd5 : 3'd6;

  if (board_pkg::PllPad) begin : gen_pad
    SB_PLL40_PAD #(
      .FEEDBACK_PATH("SIMPLE"), .DIVR(DivR), .DIVF(DivF), .DIVQ(DivQ), .FILTER_RANGE(Filter)
    ) u_pll (
      .PACKAGEPIN(clk_i), .PLLOUTGLOBAL(clk_o), .LOCK(locked_o), .RESETB(1'b1), .BYPASS(1'b0)
    );
  end else begin : gen_core
    SB_PLL40_CORE #(
      .FEEDBACK_PATH("SIMPLE"), .DIVR(DivR), .DIVF(DivF), .DIVQ(DivQ), .FILTER_RANGE(Filter)
    ) u_pll (
      .REFERENCECLK(clk_i), .PLLOUTGLOBAL(clk_o), .LOCK(locked_o), .RESETB(1'b1), .BYPASS(1'b0)
    );
  end
endmodule
