// The AXI4-Stream side of a KEM core. It runs an engine on one request at a time, and refuses an
// unknown operation, a wrong number of beats, or a request that the engine refuses.
//
// run_o is the engine's reset, active low: it falls for at least ResetCycles after each request, so
// an engine only ever runs one operation from reset, and a short request just stops it. op_o holds
// while run_o is set, and index_o counts the request's beats from 0.
// The engine must take every beat without waiting for its response to leave, since that is held back
// until the request has proved whole. It raises refuse_i, for a cycle or more, before out_valid_i.
// Its response keeps the stream rules. m_axis_tdata is zero between beats, so nothing else leaks.
module kem_port #(
  parameter  int unsigned Width       = 64,
  parameter  int unsigned KeygenBeats = 8,
  parameter  int unsigned EncapsBeats = 8,
  parameter  int unsigned DecapsBeats = 8,
  parameter  int unsigned ResetCycles = 1,
  localparam int unsigned LongerBeats = KeygenBeats > EncapsBeats ? KeygenBeats : EncapsBeats,
  localparam int unsigned IndexBits   = $clog2((LongerBeats > DecapsBeats ? LongerBeats : DecapsBeats) + 1)
) (
  input  logic                 aclk, aresetn,
  input  logic [Width-1:0]     s_axis_tdata,
  input  logic                 s_axis_tvalid, s_axis_tlast,
  output logic                 s_axis_tready,
  input  logic [7:0]           s_axis_tuser,
  output logic [Width-1:0]     m_axis_tdata,
  output logic                 m_axis_tvalid, m_axis_tlast,
  input  logic                 m_axis_tready,
  output logic [7:0]           m_axis_tuser,

  output logic                 run_o,
  output kem_pkg::op_e         op_o,
  output logic                 in_valid_o,
  input  logic                 in_ready_i,
  output logic [Width-1:0]     in_data_o,
  output logic [IndexBits-1:0] index_o,
  input  logic                 refuse_i,
  input  logic                 out_valid_i,
  output logic                 out_ready_o,
  input  logic [Width-1:0]     out_data_i,
  input  logic                 out_last_i
);
  localparam int unsigned RestBits = $clog2(ResetCycles + 1);

  logic [RestBits-1:0]  rest_q;     // cycles of reset still due
  logic                 idle_q;     // the next beat opens a request
  logic                 open_q;     // beats are taken
  logic                 whole_q;    // the request's last beat is in
  logic                 refused_q;
  logic [IndexBits-1:0] left_q, left;  // beats due behind the one on offer
  logic                 take, known, wrong, answering, finish;

  assign left = !idle_q ? left_q
              : s_axis_tuser[1] ? IndexBits'(DecapsBeats - 1)
              : s_axis_tuser[0] ? IndexBits'(EncapsBeats - 1) : IndexBits'(KeygenBeats - 1);

  assign s_axis_tready = open_q && (!in_valid_o || in_ready_i);
  assign take          = s_axis_tvalid && s_axis_tready;
  assign known         = s_axis_tuser[7:2] == 6'd4 && s_axis_tuser[1:0] != 2'd3;
  assign wrong         = take && (!known || s_axis_tlast != (left == '0));

  assign answering     = whole_q && !refused_q;
  assign out_ready_o   = answering && m_axis_tready;
  assign m_axis_tvalid = whole_q && (refused_q || out_valid_i);
  assign m_axis_tdata  = answering && out_valid_i ? out_data_i : '0;
  assign m_axis_tlast  = refused_q || out_last_i;
  assign m_axis_tuser  = {7'd0, refused_q};
  assign finish        = m_axis_tvalid && m_axis_tready && m_axis_tlast;

  always_ff @(posedge aclk) begin
    if (in_ready_i) in_valid_o <= 1'b0;
    if (take) begin
      in_valid_o <= !refused_q;
      in_data_o  <= s_axis_tdata;
      index_o    <= idle_q ? '0 : index_o + 1'b1;
      left_q     <= left - 1'b1;
      idle_q     <= 1'b0;
      open_q     <= !s_axis_tlast;
      whole_q    <= s_axis_tlast;
    end
    if (idle_q) begin
      run_o <= take;
      if (s_axis_tuser[1]) op_o <= kem_pkg::Decaps;
      else if (s_axis_tuser[0]) op_o <= kem_pkg::Encaps;
      else op_o <= kem_pkg::Keygen;
    end
    if (wrong || (run_o && refuse_i)) refused_q <= 1'b1;
    if (refused_q) begin
      run_o      <= 1'b0;
      in_valid_o <= 1'b0;
    end
    if (rest_q != '0) rest_q <= rest_q - 1'b1;
    if (rest_q == RestBits'(1)) open_q <= 1'b1;
    if (!aresetn || finish) begin
      rest_q     <= RestBits'(ResetCycles);
      idle_q     <= 1'b1;
      open_q     <= 1'b0;
      whole_q    <= 1'b0;
      refused_q  <= 1'b0;
      run_o      <= 1'b0;
      in_valid_o <= 1'b0;
    end
  end
endmodule
