// One kyber_butterfly behind the ports of a core, for a sink that never stalls.
// A beat of 16-bit fields (u, v, w, {negate, clear}) gives (sum, difference, product, short u).
module butterfly_stream (
  input  logic        aclk,
  input  logic        aresetn,
  input  logic [63:0] s_axis_tdata,
  input  logic        s_axis_tvalid,
  output logic        s_axis_tready,
  input  logic        s_axis_tlast,
  input  logic [7:0]  s_axis_tuser,
  output logic [63:0] m_axis_tdata,
  output logic        m_axis_tvalid,
  input  logic        m_axis_tready,
  output logic        m_axis_tlast,
  output logic [7:0]  m_axis_tuser
);
  logic signed [12:0] sum, difference;
  logic signed [11:0] early_short, short_u;
  logic        [11:0] product;
  logic               clear, negate;

  delay_line #(.Width(3), .Cycles(3)) u_beat (
    .clk_i(aclk), .rst_ni(aresetn), .en_i(1'b1),
    .data_i({s_axis_tvalid, s_axis_tlast, s_axis_tdata[49]}),
    .data_o({m_axis_tvalid, m_axis_tlast, negate})
  );
  delay_line #(.Width(13), .Cycles(2)) u_rest (
    .clk_i(aclk), .rst_ni(1'b1), .en_i(1'b1),
    .data_i({s_axis_tdata[48], early_short}), .data_o({clear, short_u})
  );

  kyber_butterfly u_butterfly (
    .clk_i(aclk), .u_i(s_axis_tdata[0+:13]), .v_i(s_axis_tdata[16+:13]),
    .w_i(kyber_pkg::factor(s_axis_tdata[32+:12])), .clear_i(clear), .negate_i(negate),
    .sum_o(sum), .difference_o(difference), .short_o(early_short), .product_o(product)
  );

  assign s_axis_tready = 1'b1;
  assign m_axis_tdata  = {16'(short_u), 16'(product), 16'(difference), 16'(sum)};
  assign m_axis_tuser  = '0;

  logic unused_inputs;
  assign unused_inputs = ^{s_axis_tdata, s_axis_tuser, m_axis_tready};
endmodule
