// An absorber, a sponge and a squeezer behind the ports of a core. A request's first beat holds four
// bytes: the rate in lanes, the suffix, the bytes in the last beat, and the blocks of output.
module keccak_stream (
  input  logic        aclk, aresetn,
  input  logic [63:0] s_axis_tdata,
  input  logic        s_axis_tvalid, s_axis_tlast,
  output logic        s_axis_tready,
  input  logic [7:0]  s_axis_tuser,
  output logic [63:0] m_axis_tdata,
  output logic        m_axis_tvalid, m_axis_tlast,
  input  logic        m_axis_tready,
  output logic [7:0]  m_axis_tuser
);
  localparam int unsigned Rate = keccak_pkg::Shake128Rate;

  logic [4:0]      lanes_q;
  logic [7:0]      suffix_q, blocks_q;
  logic [3:0]      bytes_q;
  logic            busy_q, hashing_q, absorbed_q;
  logic [Rate-1:0] block, state;
  logic            lane_ready, block_valid, sponge_ready, first, last, done, squeezer_ready, block_end, block_ready, due;

  assign s_axis_tready = !busy_q || (hashing_q && lane_ready);
  assign block_ready   = first || sponge_ready;
  assign due           = absorbed_q && done && blocks_q != '0;
  assign m_axis_tlast  = block_end && blocks_q == '0;
  assign m_axis_tuser  = '0;

  keccak_absorber #(.Rate(Rate)) u_absorber (
    .clk_i(aclk), .rst_ni(aresetn), .lanes_i(lanes_q), .suffix_i(suffix_q),
    .valid_i(s_axis_tvalid && hashing_q), .ready_o(lane_ready), .data_i(s_axis_tdata),
    .last_i(s_axis_tlast), .bytes_i(bytes_q),
    .valid_o(block_valid), .ready_i(block_ready), .first_o(first), .last_o(last), .block_o(block)
  );
  keccak_sponge #(.Rate(Rate)) u_sponge (
    .clk_i(aclk), .rst_ni(aresetn), .valid_i(block_valid), .ready_o(sponge_ready), .first_i(first),
    .last_i(last), .block_i(block), .squeeze_i(due && squeezer_ready), .done_o(done), .state_o(state)
  );
  keccak_squeezer #(.Rate(Rate)) u_squeezer (
    .clk_i(aclk), .rst_ni(aresetn), .valid_i(due), .ready_o(squeezer_ready), .block_i(state),
    .words_i(lanes_q), .valid_o(m_axis_tvalid), .ready_i(m_axis_tready), .last_o(block_end), .data_o(m_axis_tdata)
  );

  always_ff @(posedge aclk) begin
    if (s_axis_tvalid && !busy_q) begin
      lanes_q   <= s_axis_tdata[4:0];
      suffix_q  <= s_axis_tdata[15:8];
      bytes_q   <= s_axis_tdata[19:16];
      blocks_q  <= s_axis_tdata[31:24];
      busy_q    <= 1'b1;
      hashing_q <= 1'b1;
    end
    if (s_axis_tvalid && s_axis_tready && s_axis_tlast) hashing_q <= 1'b0;
    if (block_valid && block_ready && last) absorbed_q <= 1'b1;
    if (due && squeezer_ready) blocks_q <= blocks_q - 1'b1;
    if (!aresetn || (m_axis_tvalid && m_axis_tready && m_axis_tlast)) begin
      busy_q     <= 1'b0;
      hashing_q  <= 1'b0;
      absorbed_q <= 1'b0;
    end
  end

  logic unused_inputs;
  assign unused_inputs = ^s_axis_tuser;
endmodule
