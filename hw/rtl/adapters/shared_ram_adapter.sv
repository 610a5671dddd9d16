// Adapter for a kernel that addresses a RAM outside itself, and has start/done pins.
// It stores a request, pulses start_o, and lends the kernel a read port on the operands (one cycle
// of latency) and a write port on the results. It sends the results when done_i rises.
// A word holds Width/16 coefficients of CoeffBits each; polynomial p starts at address p · Words.
module shared_ram_adapter #(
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
  input  logic [InWidth-1:0]  operand_addr_i,
  output logic [WordBits-1:0] operand_o,
  input  logic                result_en_i,
  input  logic [OutWidth-1:0] result_addr_i,
  input  logic [WordBits-1:0] result_i,
  input  logic                done_i
);
  logic                     wr_en, rd_en;
  logic [4:0]               wr_operand, rd_result;
  logic [$clog2(Words)-1:0] wr_addr, rd_addr;
  logic [WordBits-1:0]      wr_data, rd_data;

  ram_adapter #(.N(N), .Width(Width), .CoeffBits(CoeffBits), .Results(Results)) u_adapter (
    .wr_en_o(wr_en), .wr_operand_o(wr_operand), .wr_addr_o(wr_addr), .wr_data_o(wr_data),
    .rd_en_o(rd_en), .rd_result_o(rd_result), .rd_addr_o(rd_addr), .rd_data_i(rd_data), .*
  );
  sdp_ram #(.Width(WordBits), .Depth(Operands * Words)) u_operands (
    .clk_i(aclk),
    .we_i(wr_en), .waddr_i(InWidth'(wr_operand * Words) + InWidth'(wr_addr)), .wdata_i(wr_data),
    .re_i(1'b1), .raddr_i(operand_addr_i), .rdata_o(operand_o)
  );
  sdp_ram #(.Width(WordBits), .Depth(Results * Words)) u_results (
    .clk_i(aclk),
    .we_i(result_en_i), .waddr_i(result_addr_i), .wdata_i(result_i),
    .re_i(rd_en), .raddr_i(OutWidth'(rd_result * Words) + OutWidth'(rd_addr)), .rdata_o(rd_data)
  );
endmodule
