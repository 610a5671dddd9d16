// The wrapper: a beat of 32 bits is one pair of coefficients, which is the kernel's word.
module burst_basemul #(
  localparam int unsigned Width = 32
) (
  input  logic             aclk, aresetn,
  input  logic [Width-1:0] s_axis_tdata,
  input  logic [7:0]       s_axis_tuser,
  input  logic             s_axis_tvalid, s_axis_tlast,
  output logic             s_axis_tready,
  output logic [Width-1:0] m_axis_tdata,
  output logic [7:0]       m_axis_tuser,
  output logic             m_axis_tvalid, m_axis_tlast,
  input  logic             m_axis_tready
);
  logic        start, din_next, dout_valid;
  logic [31:0] din, dout;
  logic [6:0]  dout_count;
  logic [7:0]  unused_op;

  // The results come in order and without a gap, so sending may begin with the first.
  burst_adapter #(.Width(Width), .Operands(2)) u_adapter (
    .op_o(unused_op), .start_o(start), .din_o(din), .din_next_i(din_next),
    .dout_valid_i(dout_valid), .dout_i(dout), .dout_addr_i(dout_count), .dout_count_o(dout_count),
    .done_i(dout_valid), .*
  );

  montgomery_basemul u_kernel (
    .clk_i(aclk), .rst_ni(aresetn), .start_i(start),
    .loading_o(din_next), .din_i(din), .dout_valid_o(dout_valid), .dout_o(dout)
  );
endmodule
