// A core for testing the shell. It answers each beat with its complement, gives the operation's
// code as the status, and pauses after a beat for as many cycles as the code's low bits and the
// beat's have in common. Some codes make it misbehave.
module probe #(
  parameter int unsigned Width = 32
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
  localparam logic [7:0] Halve = 8'h10, Slow = 8'hf0, Hang = 8'hf1, Stray = 8'hf2, Endless = 8'hf3;

  logic [16:0] pause_q;
  logic        stuck_q, odd_q, take;

  assign s_axis_tready = pause_q == '0 && !stuck_q && (!m_axis_tvalid || m_axis_tready);
  assign take          = s_axis_tvalid && s_axis_tready;

  always_ff @(posedge aclk) begin
    if (pause_q != '0) pause_q <= pause_q - 1'b1;
    if (m_axis_tready) m_axis_tvalid <= stuck_q && m_axis_tuser == Endless;
    if (pause_q == 17'd1 && m_axis_tuser == Stray) m_axis_tvalid <= 1'b1;
    if (take) begin
      m_axis_tdata  <= ~s_axis_tdata;
      m_axis_tuser  <= s_axis_tuser;
      m_axis_tlast  <= s_axis_tlast && s_axis_tuser != Endless;
      m_axis_tvalid <= s_axis_tuser != Hang && (s_axis_tuser != Halve || odd_q || s_axis_tlast);
      odd_q         <= !odd_q && !s_axis_tlast;
      stuck_q       <= s_axis_tuser == Hang || s_axis_tuser == Endless;
      if (s_axis_tuser == Slow && !s_axis_tlast) pause_q <= 17'd100_000;
      else if (s_axis_tuser == Stray) pause_q <= 17'd8;
      else pause_q <= {13'b0, s_axis_tuser[3:0] & s_axis_tdata[3:0]};
    end
    if (!aresetn) {pause_q, stuck_q, odd_q, m_axis_tvalid} <= '0;
  end
endmodule
