// Adapter for a kernel that has its own RAM, with a write port, a read port and start/done pins.
// It writes each beat of a request as one word, pulses start_o, waits for done_i to rise (a pulse
// or a level), and reads the results out. A word holds Width/16 coefficients of CoeffBits each.
// Writes and reads come in order, with gaps. op_o holds from the first write through the last read.
module ram_adapter #(
  parameter  int unsigned N           = 256,
  parameter  int unsigned Width       = 16,
  parameter  int unsigned CoeffBits   = 16,
  parameter  int unsigned Results     = 1,
  parameter  int unsigned ReadLatency = 1,  // cycles from rd_en_o to rd_data_i; may be 0
  localparam int unsigned Lanes       = Width / 16,
  localparam int unsigned Words       = (N + Lanes - 1) / Lanes,
  localparam int unsigned AddrWidth   = $clog2(Words),
  localparam int unsigned WordBits    = Lanes * CoeffBits
) (
  input  logic             aclk, aresetn,
  input  logic [Width-1:0] s_axis_tdata,
  input  logic [7:0]       s_axis_tuser,
  input  logic             s_axis_tvalid, s_axis_tlast,
  output logic             s_axis_tready,
  output logic [Width-1:0] m_axis_tdata,
  output logic [7:0]       m_axis_tuser,
  output logic             m_axis_tvalid, m_axis_tlast,
  input  logic             m_axis_tready,

  output logic [7:0]           op_o,
  output logic                 wr_en_o,
  output logic [4:0]           wr_operand_o,
  output logic [AddrWidth-1:0] wr_addr_o,
  output logic [WordBits-1:0]  wr_data_o,
  output logic                 start_o,
  input  logic                 done_i,
  output logic                 rd_en_o,
  output logic [4:0]           rd_result_o,
  output logic [AddrWidth-1:0] rd_addr_o,
  input  logic [WordBits-1:0]  rd_data_i
);
  if (CoeffBits < 1 || CoeffBits > 16) begin : gen_check_bits
    $error("ram_adapter: CoeffBits must be from 1 to 16");
  end

  typedef enum logic [1:0] {Load, Compute, Read, Drain} state_e;

  state_e               state_q;
  logic [4:0]           poly_q;  // with addr_q, the next word to write or read
  logic [AddrWidth-1:0] addr_q;
  logic [7:0]           op_q;
  logic                 done_q, poly_ends, reads_end, may_read, beat_ends_poly;
  logic [WordBits-1:0]  word;

  assign s_axis_tready = state_q == Load;
  assign wr_en_o       = s_axis_tvalid && s_axis_tready;
  assign rd_en_o       = state_q == Read && may_read;
  assign op_o          = s_axis_tready ? s_axis_tuser : op_q;
  assign poly_ends     = addr_q == AddrWidth'(Words - 1);
  assign reads_end     = poly_ends && poly_q == 5'(Results - 1);
  assign m_axis_tuser  = '0;

  assign {wr_operand_o, wr_addr_o} = {poly_q, addr_q};
  assign {rd_result_o, rd_addr_o}  = {poly_q, addr_q};

  always_ff @(posedge aclk) begin
    done_q  <= done_i;
    start_o <= aresetn && wr_en_o && s_axis_tlast;
    if (wr_en_o) op_q <= s_axis_tuser;
    if (wr_en_o || rd_en_o) begin
      addr_q <= poly_ends ? '0 : addr_q + 1'b1;
      poly_q <= poly_q + 5'(poly_ends);
    end

    if (wr_en_o && s_axis_tlast) state_q <= Compute;
    if (state_q == Compute && done_i && !done_q) state_q <= Read;
    if (rd_en_o && reads_end) state_q <= Drain;
    if (!aresetn || m_axis_tvalid && m_axis_tready && m_axis_tlast) state_q <= Load;
    if (!aresetn || wr_en_o && s_axis_tlast || rd_en_o && reads_end) {poly_q, addr_q} <= '0;
  end

  if (ReadLatency == 0) begin : gen_direct
    assign may_read      = m_axis_tready;
    assign m_axis_tvalid = state_q == Read;
    assign {m_axis_tlast, beat_ends_poly, word} = {reads_end, poly_ends, rd_data_i};
  end else begin : gen_buffered
    // A read cannot be called back, so the FIFO has room for every word that is on its way.
    localparam int unsigned CountWidth = $clog2(ReadLatency + 4);

    logic [CountWidth:0] pending_q;
    logic                arrives, unused_ready;
    logic [1:0]          marks;

    assign may_read = !pending_q[CountWidth];

    always_ff @(posedge aclk) begin
      if (rd_en_o != (m_axis_tvalid && m_axis_tready)) begin
        pending_q <= rd_en_o ? pending_q + 1'b1 : pending_q - 1'b1;
      end
      if (!aresetn) pending_q <= '0;
    end

    delay_line #(.Width(3), .Cycles(ReadLatency)) u_marks (
      .clk_i(aclk), .rst_ni(aresetn), .en_i(1'b1),
      .data_i({rd_en_o, reads_end, poly_ends}), .data_o({arrives, marks})
    );
    stream_fifo #(.Width(WordBits + 2), .Depth(2 ** CountWidth)) u_fifo (
      .clk_i(aclk), .rst_ni(aresetn),
      .valid_i(arrives), .ready_o(unused_ready), .data_i({marks, rd_data_i}),
      .valid_o(m_axis_tvalid), .ready_i(m_axis_tready), .data_o({m_axis_tlast, beat_ends_poly, word})
    );
  end

  for (genvar i = 0; i < Lanes; i++) begin : gen_lanes
    localparam bit Pads = (Words - 1) * Lanes + i >= N;

    assign wr_data_o[i*CoeffBits+:CoeffBits] = s_axis_tdata[i*16+:CoeffBits];
    assign m_axis_tdata[i*16+:16] = Pads && beat_ends_poly ? '0 : 16'(word[i*CoeffBits+:CoeffBits]);
  end

  logic unused_high_bits;
  assign unused_high_bits = ^s_axis_tdata;
endmodule
