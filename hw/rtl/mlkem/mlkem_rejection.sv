// Rejection sampling (FIPS 203, Algorithm 7) of Lanes candidates a cycle, into a ring of polynomials.
// Each lane of the ring is a RAM of its own, so the kept candidates need no buffer to fill a word.
//
// verdict_o follows the word with last_i by 4 cycles, and full_o then says if the polynomial is whole.
// restart_i begins the polynomial in slot_i anew. A read takes 1 cycle. filled_o counts the words that
// can be read from the next cycle on, but never the last.
module mlkem_rejection #(
  parameter  int Slots     = 8,
  localparam int SlotBits  = $clog2(Slots),
  localparam int IndexBits = mlkem_pkg::IndexBits,
  localparam int Lanes     = mlkem_pkg::Lanes,
  localparam int Coeff     = kyber_pkg::CoeffBits
) (
  input  logic                          clk_i, rst_ni,
  input  logic                          valid_i, last_i,
  input  logic [Lanes*Coeff-1:0]        candidates_i,
  input  logic                          restart_i,
  input  logic [SlotBits-1:0]           slot_i,
  output logic                          verdict_o, full_o,
  output logic [IndexBits-1:0]          filled_o,
  input  logic [SlotBits+IndexBits-1:0] raddr_i,
  output logic [Lanes*Coeff-1:0]        rdata_o
);
  localparam int LaneBits = $clog2(Lanes);
  localparam int LogN     = kyber_pkg::LogN;

  // Counts in one-hot code, which stays out of the carry chain. Gives the number of kept lanes, and
  // below it the first kept lane, the second, and so on.
  function automatic logic [(Lanes+1)*LaneBits:0] gather(input logic [Lanes-1:0] kept);
    logic [Lanes:0]            rank;
    logic [Lanes*LaneBits-1:0] sources;
    logic [LaneBits:0]         total;
    rank    = (Lanes + 1)'(1);
    sources = '0;
    total   = '0;
    for (int lane = 0; lane < Lanes; lane++) begin
      for (int r = 0; r <= lane; r++) begin
        sources[r*LaneBits+:LaneBits] = sources[r*LaneBits+:LaneBits] |
                                        (LaneBits'(lane) & {LaneBits{kept[lane] && rank[r]}});
      end
      if (kept[lane]) rank = rank << 1;
    end
    for (int r = 0; r <= Lanes; r++) total = total | ((LaneBits + 1)'(r) & {(LaneBits + 1){rank[r]}});
    gather = {total, sources};
  endfunction

  logic [Lanes*Coeff-1:0]    candidates_q, candidates;
  logic [Lanes-1:0]          kept_q;
  logic [Lanes*LaneBits-1:0] sources_q;
  logic [LaneBits:0]         total_q;
  logic [LogN:0]             count_q;
  logic [SlotBits-1:0]       slot_q;
  logic                      valid_q, filling_q;

  delay_line #(.Width(Lanes * Coeff), .Cycles(3)) u_candidates (
    .clk_i, .rst_ni(1'b1), .en_i(1'b1), .data_i(candidates_q), .data_o(candidates)
  );
  delay_line #(.Cycles(4)) u_verdict (.clk_i, .rst_ni, .en_i(1'b1), .data_i(valid_i && last_i), .data_o(verdict_o));

  assign full_o = count_q[LogN];

  always_ff @(posedge clk_i) begin
    candidates_q         <= candidates_i;
    valid_q              <= rst_ni && valid_i;
    {total_q, sources_q} <= gather(kept_q);
    filling_q            <= total_q != '0;
    slot_q               <= slot_i;
    filled_o             <= full_o ? '1 : count_q[LogN-1:LaneBits];
    if (!full_o) count_q <= count_q + (LogN + 1)'(total_q);
    if (!rst_ni || restart_i) count_q <= '0;
    if (!rst_ni) total_q <= '0;
  end

  for (genvar lane = 0; lane < Lanes; lane++) begin : gen_lane
    logic [LaneBits:0]    rank;  // of the kept candidate that falls to this lane; negative if in the next word
    logic [LaneBits-1:0]  source_q;
    logic [IndexBits:0]   word_q;
    logic [IndexBits-1:0] index_q;
    logic [Coeff-1:0]     chosen, chosen_q;
    logic                 write_q;

    assign rank = (LaneBits + 1)'(lane) - {1'b0, count_q[LaneBits-1:0]};

    word_mux #(.Width(Coeff), .Words(Lanes)) u_chosen (.words_i(candidates), .index_i(source_q), .word_o(chosen));

    // A lane that gets no candidate is written all the same, at the place that it fills next.
    always_ff @(posedge clk_i) begin
      kept_q[lane] <= rst_ni && valid_q && candidates_q[lane*Coeff+:Coeff] < Coeff'(kyber_pkg::Q);
      source_q     <= sources_q[rank[LaneBits-1:0]*LaneBits+:LaneBits];
      word_q       <= count_q[LogN:LaneBits] + (IndexBits + 1)'(rank[LaneBits]);
      chosen_q     <= chosen;
      index_q      <= word_q[IndexBits-1:0];
      write_q      <= filling_q && !word_q[IndexBits];
    end

    sliced_ram #(.Width(Coeff), .Depth(Slots * mlkem_pkg::Words)) u_ram (
      .clk_i, .we_i(write_q), .waddr_i({slot_q, index_q}), .wdata_i(chosen_q),
      .re_i(1'b1), .raddr_i, .rdata_o(rdata_o[lane*Coeff+:Coeff])
    );
  end
endmodule
