// Adapter for a kernel with start/done pins that takes and gives one word a cycle and cannot wait.
// It stores a request and pulses start_o. From that cycle on din_o is the first word, and each
// cycle with din_next_i moves it to the next. Each cycle with dout_valid_i stores dout_i at
// dout_addr_i: tie that to dout_count_o, the words stored so far, if they come in order.
// Sending begins when done_i rises, which may be with the first word of an ordered, gapless burst.
module burst_adapter #(
  parameter  int unsigned N         = 256,
  parameter  int unsigned Width     = 16,
  parameter  int unsigned CoeffBits = 16,
  parameter  int unsigned Operands  = 2,
  parameter  int unsigned Results   = 1,
  localparam int unsigned Lanes     = Width / 16,
  localparam int unsigned Words     = (N + Lanes - 1) / Lanes,
  localparam int unsigned WordBits  = Lanes * CoeffBits,
  localparam int unsigned InWidth   = $clog2(Operands * Words),
  localparam int unsigned OutWidth  = $clog2(Results * Words)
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

  output logic [7:0]          op_o,
  output logic                start_o,
  output logic [WordBits-1:0] din_o,
  input  logic                din_next_i,
  input  logic                dout_valid_i,
  input  logic [WordBits-1:0] dout_i,
  input  logic [OutWidth-1:0] dout_addr_i,
  output logic [OutWidth-1:0] dout_count_o,
  input  logic                done_i
);
  logic [InWidth-1:0] din_addr_d, din_addr_q;

  // The RAM is read a cycle ahead, and rests on the first word while a request comes in.
  assign din_addr_d = s_axis_tready ? '0 : din_addr_q + InWidth'(din_next_i);

  always_ff @(posedge aclk) begin
    din_addr_q   <= din_addr_d;
    dout_count_o <= s_axis_tready ? '0 : dout_count_o + OutWidth'(dout_valid_i);
  end

  shared_ram_adapter #(
    .N(N), .Width(Width), .CoeffBits(CoeffBits), .Operands(Operands), .Results(Results)
  ) u_adapter (
    .operand_addr_i(din_addr_d), .operand_o(din_o),
    .result_en_i(dout_valid_i), .result_addr_i(dout_addr_i), .result_i(dout_i), .*
  );
endmodule
