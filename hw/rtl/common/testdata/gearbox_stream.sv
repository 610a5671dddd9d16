// Gearboxes behind the ports of a core, for one request at a time, with a word in each beat's low bits.
// The operation's code picks one: its halves index the widths in and out.
module gearbox_stream (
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
  localparam int unsigned Count = 6;
  localparam logic [8*Count-1:0] Widths = {8'd64, 8'd48, 8'd40, 8'd13, 8'd8, 8'd1};

  logic [255:0] ready, valid, last;
  logic [63:0]  data[256];
  logic [7:0]   code_q;

  for (genvar code = 0; code < 256; code++) begin : gen_code
    if (code / 16 < Count && code % 16 < Count) begin : gen_gearbox
      localparam int unsigned InWidth  = 32'(Widths[8*(code/16)+:8]);
      localparam int unsigned OutWidth = 32'(Widths[8*(code%16)+:8]);
      logic [OutWidth-1:0] word;

      gearbox #(.InWidth(InWidth), .OutWidth(OutWidth)) u_gearbox (
        .clk_i(aclk), .rst_ni(aresetn),
        .valid_i(s_axis_tvalid && s_axis_tuser == 8'(code)), .ready_o(ready[code]),
        .data_i(s_axis_tdata[InWidth-1:0]), .last_i(s_axis_tlast),
        .valid_o(valid[code]), .ready_i(m_axis_tready), .data_o(word), .last_o(last[code])
      );
      assign data[code] = 64'(word);
    end else begin : gen_none
      assign {ready[code], valid[code], last[code], data[code]} = {1'b1, 66'd0};
    end
  end

  assign s_axis_tready = ready[s_axis_tuser];
  assign m_axis_tvalid = valid[code_q];
  assign m_axis_tlast  = last[code_q];
  assign m_axis_tdata  = data[code_q];
  assign m_axis_tuser  = '0;

  always_ff @(posedge aclk) if (s_axis_tvalid) code_q <= s_axis_tuser;
endmodule
