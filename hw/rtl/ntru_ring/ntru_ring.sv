// All of NTRU's ring arithmetic: mul, mulq, inv3 and invq. A beat is one word of Width / 16
// coefficients; docs/cores/ntru_ring.md gives the cycle formulas.
module ntru_ring #(
  parameter int unsigned N      = 701,
  parameter int unsigned Q      = 8192,
  parameter int unsigned Width  = 256,
  parameter int unsigned Rows   = 16,
  parameter int unsigned Levels = 2
) (
  input  logic             aclk, aresetn,
  input  logic [Width-1:0] s_axis_tdata,
  input  logic             s_axis_tvalid, s_axis_tlast,
  output logic             s_axis_tready,
  input  logic [7:0]       s_axis_tuser,
  output logic [Width-1:0] m_axis_tdata,
  output logic             m_axis_tvalid, m_axis_tlast,
  input  logic             m_axis_tready,
  output logic [7:0]       m_axis_tuser
);
  localparam int unsigned Bits = $clog2(Q), Lanes = Width / 16;
  localparam logic [7:0] OpInv3 = 8'd8, OpInvQ = 8'd9;  // mul is a case of mulq

  if (Q != 2 ** Bits || Bits < 3 || Bits > 16) begin : gen_check_q
    $error("ntru_ring: Q must be a power of two from 8 to 65536");
  end

  logic [Lanes*Bits-1:0] operand, result;
  logic                  operand_valid, operand_ready, result_valid, result_ready, result_last;
  logic                  unused_framing;  // the operation fixes the length

  assign unused_framing = s_axis_tlast;
  assign m_axis_tuser   = '0;

  ntru_gather #(.N(N), .Width(Bits), .BeatLanes(Lanes), .Lanes(Lanes)) u_gather (
    .clk_i(aclk), .rst_ni(aresetn),
    .valid_i(s_axis_tvalid), .ready_o(s_axis_tready), .data_i(s_axis_tdata),
    .valid_o(operand_valid), .ready_i(operand_ready), .data_o(operand)
  );

  ntru_ring_unit #(.N(N), .Width(Bits), .Lanes(Lanes), .Rows(Rows), .Levels(Levels)) u_unit (
    .clk_i(aclk), .rst_ni(aresetn),
    .invert_i(s_axis_tuser == OpInv3 || s_axis_tuser == OpInvQ), .wide_i(s_axis_tuser == OpInvQ),
    .valid_i(operand_valid), .ready_o(operand_ready), .data_i(operand),
    .valid_o(result_valid), .last_o(result_last), .ready_i(result_ready), .data_o(result)
  );

  ntru_scatter #(.N(N), .Width(Bits), .BeatLanes(Lanes), .Lanes(Lanes)) u_scatter (
    .clk_i(aclk), .rst_ni(aresetn),
    .valid_i(result_valid), .last_i(result_last), .ready_o(result_ready), .data_i(result),
    .valid_o(m_axis_tvalid), .last_o(m_axis_tlast), .ready_i(m_axis_tready), .data_o(m_axis_tdata)
  );
endmodule
