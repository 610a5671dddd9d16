// Adapter for a kernel with whole-polynomial ports and start/done pins.
// It gathers a request in operands_o and pulses start_o; it sends results_i when done_i rises.
// Coefficient i of polynomial p is [(p*N + i)*CoeffBits +: CoeffBits]. operands_o holds until the
// response has left, and so must results_i. For a kernel without a clock, tie done_i to start_o.
module wide_adapter #(
  parameter  int unsigned N         = 256,
  parameter  int unsigned Width     = 64,
  parameter  int unsigned CoeffBits = 16,
  parameter  int unsigned Operands  = 2,
  parameter  int unsigned Results   = 1,
  localparam int unsigned PolyBits  = N * CoeffBits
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

  output logic [7:0]                   op_o,
  output logic [Operands*PolyBits-1:0] operands_o,
  output logic                         start_o,
  input  logic                         done_i,
  input  logic [Results*PolyBits-1:0]  results_i
);
  localparam int unsigned Lanes      = Width / 16;
  localparam int unsigned Words      = (N + Lanes - 1) / Lanes;
  localparam int unsigned WordBits   = Lanes * CoeffBits;
  localparam int unsigned PaddedBits = Words * WordBits;

  logic                     wr_en, unused_rd_en;
  logic [4:0]               wr_operand, rd_result;
  logic [$clog2(Words)-1:0] unused_wr_addr, rd_addr;
  logic [WordBits-1:0]      wr_data, result_words[Results*Words];

  ram_adapter #(
    .N(N), .Width(Width), .CoeffBits(CoeffBits), .Results(Results), .ReadLatency(0)
  ) u_adapter (
    .wr_en_o(wr_en), .wr_operand_o(wr_operand), .wr_addr_o(unused_wr_addr), .wr_data_o(wr_data),
    .rd_en_o(unused_rd_en), .rd_result_o(rd_result), .rd_addr_o(rd_addr),
    .rd_data_i(result_words[rd_result*Words+32'(rd_addr)]), .*
  );

  for (genvar p = 0; p < Operands; p++) begin : gen_operands
    logic [PaddedBits-1:0] words_q;

    always_ff @(posedge aclk) begin
      if (wr_en && wr_operand == 5'(p)) words_q <= {wr_data, words_q[PaddedBits-1:WordBits]};
    end
    assign operands_o[p*PolyBits+:PolyBits] = words_q[PolyBits-1:0];
  end

  for (genvar p = 0; p < Results; p++) begin : gen_results
    logic [PaddedBits-1:0] words;

    assign words = PaddedBits'(results_i[p*PolyBits+:PolyBits]);
    for (genvar i = 0; i < Words; i++) begin : gen_words
      assign result_words[p*Words+i] = words[i*WordBits+:WordBits];
    end
  end
endmodule
