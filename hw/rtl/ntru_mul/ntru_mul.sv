// NTRU multiplier: mul, the product of a ternary a and any b in Z_Q[x] / (x^N - 1).
// It works on Rows by Lanes coefficients a cycle; docs/cores/ntru_mul.md gives the cycle formula.
module ntru_mul #(
  parameter int unsigned N     = 701,
  parameter int unsigned Q     = 8192,
  parameter int unsigned Width = 512,
  parameter int unsigned Lanes = 32,
  parameter int unsigned Rows  = 32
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
  localparam int unsigned Bits = $clog2(Q);

  if (Q != 2 ** Bits || Bits < 3 || Bits > 16) begin : gen_check_q
    $error("ntru_mul: Q must be a power of two from 8 to 65536");
  end

  logic [Lanes*Bits-1:0] operand, product;
  logic                  operand_valid, operand_ready, product_valid, product_ready, product_last;
  logic                  unused_framing;  // there is one operation, of one length

  assign unused_framing = ^{s_axis_tlast, s_axis_tuser};
  assign m_axis_tuser   = '0;

  ntru_gather #(.N(N), .Width(Bits), .BeatLanes(Width / 16), .Lanes(Lanes)) u_gather (
    .clk_i(aclk), .rst_ni(aresetn),
    .valid_i(s_axis_tvalid), .ready_o(s_axis_tready), .data_i(s_axis_tdata),
    .valid_o(operand_valid), .ready_i(operand_ready), .data_o(operand)
  );

  ntru_product #(
    .N(N), .Width(Bits), .Wide(1'b0), .Lanes(Lanes), .Rows(Rows), .Levels(1), .Overlap(1'b1)
  ) u_product (
    .clk_i(aclk), .rst_ni(aresetn),
    .valid_i(operand_valid), .ready_o(operand_ready), .data_i(operand),
    .valid_o(product_valid), .last_o(product_last), .ready_i(product_ready), .data_o(product)
  );

  ntru_scatter #(.N(N), .Width(Bits), .BeatLanes(Width / 16), .Lanes(Lanes)) u_scatter (
    .clk_i(aclk), .rst_ni(aresetn),
    .valid_i(product_valid), .last_i(product_last), .ready_o(product_ready), .data_i(product),
    .valid_o(m_axis_tvalid), .last_o(m_axis_tlast), .ready_i(m_axis_tready), .data_o(m_axis_tdata)
  );
endmodule
