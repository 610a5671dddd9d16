// An adapter around a kernel that copies two polynomials, and XORs the operation's code into the
// first coefficient of each word. N fills neither its last word nor a power of two of words.
module echo_stage #(
  parameter  int unsigned Style = 0,
  localparam int unsigned Width = 64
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
  localparam int unsigned N = 37, Bits = 11, Words = 10;

  logic       start;
  logic [7:0] op;

  if (Style == 0) begin : gen_wide
    logic [2*N*Bits-1:0] operands, results;

    always_comb begin
      results = operands;
      for (int i = 0; i < 2 * N; i++) if (i % N % 4 == 0) results[i*Bits+:8] ^= op;
    end
    wide_adapter #(.N(N), .Width(Width), .CoeffBits(Bits), .Results(2)) u_adapter (
      .op_o(op), .operands_o(operands), .start_o(start), .done_i(start), .results_i(results), .*
    );
  end else if (Style == 3) begin : gen_ram
    logic              wr_en, rd_en, done;
    logic [4:0]        wr_operand, rd_result;
    logic [3:0]        wr_addr, rd_addr;
    logic [4*Bits-1:0] words[32][16], wr_data, read_q, read_q2, read_q3;

    always_ff @(posedge aclk) begin
      done <= !start;  // a level that is still high when start comes
      // Ones where the padding lies: the adapter must clear it.
      if (wr_en) words[wr_operand][wr_addr] <= wr_addr == 4'(Words - 1) ? {33'(-1), wr_data[10:0]} : wr_data;
      {read_q3, read_q2, read_q} <= {read_q2, read_q, rd_en ? words[rd_result][rd_addr] ^ 44'(op) : '1};
    end
    ram_adapter #(.N(N), .Width(Width), .CoeffBits(Bits), .Results(2), .ReadLatency(3)) u_adapter (
      .op_o(op), .start_o(start), .done_i(done),
      .wr_en_o(wr_en), .wr_operand_o(wr_operand), .wr_addr_o(wr_addr), .wr_data_o(wr_data),
      .rd_en_o(rd_en), .rd_result_o(rd_result), .rd_addr_o(rd_addr), .rd_data_i(read_q3), .*
    );
  end else begin : gen_copy
    logic              busy_q;
    logic [4:0]        count_q;
    logic [4*Bits-1:0] word;

    always_ff @(posedge aclk) begin
      count_q <= busy_q ? count_q + 1'b1 : '0;
      busy_q  <= aresetn && (start || busy_q && count_q != 5'(2 * Words - 1));
    end
    if (Style == 1) begin : gen_shared
      shared_ram_adapter #(.N(N), .Width(Width), .CoeffBits(Bits), .Results(2)) u_adapter (
        .op_o(op), .start_o(start), .done_i(!busy_q), .operand_addr_i(count_q + 5'(busy_q)), .operand_o(word),
        .result_en_i(busy_q), .result_addr_i(count_q), .result_i(word ^ 44'(op)), .*
      );
    end else begin : gen_burst
      logic [4:0] stored;

      burst_adapter #(.N(N), .Width(Width), .CoeffBits(Bits), .Results(2)) u_adapter (
        .op_o(op), .start_o(start), .done_i(busy_q), .din_o(word), .din_next_i(busy_q),
        .dout_valid_i(busy_q), .dout_i(word ^ 44'(op)), .dout_addr_i(stored), .dout_count_o(stored), .*
      );
    end
  end
endmodule
