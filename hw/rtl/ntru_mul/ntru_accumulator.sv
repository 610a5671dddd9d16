// Adds up the partial products of a pass, then streams the Rows sums out, Lanes at a time, while
// the next pass is added up. A polynomial's last word is padded with zeros.
// The user ends no pass (last_i) before drained_o has marked the end of the one before.
module ntru_accumulator #(
  parameter int unsigned N     = 701,
  parameter int unsigned Width = 13,
  parameter int unsigned Lanes = 32,
  parameter int unsigned Rows  = 32
) (
  input  logic                   clk_i, rst_ni,
  input  logic                   valid_i, last_i,  // last_i implies valid_i
  input  logic [Rows*Width-1:0]  terms_i,
  output logic                   drained_o,
  output logic                   valid_o, last_o,
  input  logic                   ready_i,
  output logic [Lanes*Width-1:0] data_o
);
  localparam int unsigned Words     = (N + Lanes - 1) / Lanes;
  localparam int unsigned PassWords = Rows / Lanes;
  localparam int unsigned WordBits  = Lanes * Width;
  localparam int unsigned TailBits  = (N - (Words - 1) * Lanes) * Width;
  localparam int unsigned AddrWidth = $clog2(Words);

  logic [Rows*Width-1:0] sums_d, sums_q, results_q;
  logic [PassWords-1:0]  pending_q;  // a bit for each word of results_q
  logic [AddrWidth-1:0]  word_q;
  logic                  sent;

  for (genvar r = 0; r < Rows; r++) begin : gen_row
    assign sums_d[r*Width+:Width] = sums_q[r*Width+:Width] + terms_i[r*Width+:Width];
  end

  assign valid_o   = pending_q[0];
  assign sent      = valid_o && ready_i;
  assign drained_o = sent && (last_o || (pending_q >> 1) == '0);
  assign data_o    = last_o ? WordBits'(results_q[TailBits-1:0]) : results_q[WordBits-1:0];

  always_ff @(posedge clk_i) begin
    if (!rst_ni || last_i) sums_q <= '0;
    else if (valid_i) sums_q <= sums_d;

    // The top word stays as it is, which spares it a multiplexer.
    if (last_i) results_q <= sums_d;
    else if (sent) begin
      for (int w = 1; w < PassWords; w++) begin
        results_q[(w-1)*WordBits+:WordBits] <= results_q[w*WordBits+:WordBits];
      end
    end

    if (last_i) pending_q <= '1;
    if (sent) begin
      pending_q <= pending_q >> 1;
      word_q    <= word_q + 1'b1;
      last_o    <= word_q == AddrWidth'(Words - 2);
    end
    if (!rst_ni || (sent && last_o)) {pending_q, word_q, last_o} <= '0;
  end
endmodule
