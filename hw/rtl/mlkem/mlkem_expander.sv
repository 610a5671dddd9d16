// Expands rho into the matrix, row by row, on a sponge of its own, and keeps a few entries ahead.
//
// 99% of entries need three blocks of SHAKE128, so the next entry is begun as the third block is
// taken. An entry that falls short is begun again, and then squeezed for as long as it needs.
// take_i turns to the next entry, which is whole if ready_o was set. Otherwise it is read as it is made:
// its words below filled_o are there. A word follows its index_i by a cycle.
module mlkem_expander #(
  parameter  int Rank = 3,
  localparam int Bits = mlkem_pkg::Lanes * kyber_pkg::CoeffBits
) (
  input  logic                            clk_i, rst_ni,
  input  logic                            transpose_i,
  input  logic                            rho_valid_i,
  input  logic [mlkem_pkg::BeatBits-1:0]  rho_i,
  output logic                            ready_o,
  input  logic                            take_i,
  output logic [mlkem_pkg::IndexBits:0]   filled_o,
  input  logic [mlkem_pkg::IndexBits-1:0] index_i,
  output logic [Bits-1:0]                 word_o
);
  localparam int Rate       = keccak_pkg::Shake128Rate;
  localparam int BlockWords = Rate / Bits;
  localparam int Slots      = Rank == 2 ? 4 : 8;
  localparam int SlotBits   = $clog2(Slots);
  localparam int RankBits   = $clog2(Rank);
  localparam int IndexBits  = mlkem_pkg::IndexBits;

  localparam logic [IndexBits:0] AllWords = (IndexBits + 1)'(mlkem_pkg::Words);

  logic [mlkem_pkg::BeatBits-1:0] rho_q;
  logic [RankBits-1:0]            row_q, column_q, next_row, next_column, row, column;
  logic [SlotBits:0]              made_q, taken_q, reading_q;
  logic [IndexBits-1:0]           sampled;
  logic [1:0]                     blocks_q;   // taken for this entry
  logic                           patient_q;  // this entry fell short once
  logic                           begin_q;    // the sponge starts on this entry
  logic                           room_q, done, take_block, hasty, verdict, full, short_of_it;
  logic                           valid, last, unused_ready, unused_free;
  logic [Rate-1:0]                seed, block;
  logic [Bits-1:0]                candidates;

  assign next_column   = column_q == RankBits'(Rank - 1) ? '0 : column_q + 1'b1;
  assign next_row      = column_q == RankBits'(Rank - 1) ? row_q + 1'b1 : row_q;
  assign {row, column} = begin_q ? {row_q, column_q} : {next_row, next_column};
  assign seed          = {1'b1, (Rate - 1)'({
      keccak_pkg::ShakeSuffix, transpose_i ? {8'(column), 8'(row)} : {8'(row), 8'(column)}, rho_q})};

  // A block is sampled, and its verdict acted on, before the next can be done.
  assign take_block  = done && room_q;
  assign hasty       = blocks_q == 2'd2 && !patient_q;
  assign short_of_it = verdict && !full && blocks_q == 2'd3 && !patient_q;
  assign ready_o     = made_q != taken_q;

  keccak_sponge #(.Rate(Rate)) u_sponge (
    .clk_i, .rst_ni, .valid_i(begin_q || (take_block && hasty)), .ready_o(unused_ready),
    .first_i(1'b1), .last_i(1'b1), .block_i(seed), .squeeze_i(room_q), .done_o(done), .state_o(block)
  );
  keccak_squeezer #(.Rate(Rate), .Width(Bits)) u_squeezer (
    .clk_i, .rst_ni, .valid_i(take_block), .ready_o(unused_free), .block_i(block),
    .words_i($clog2(BlockWords + 1)'(BlockWords)), .valid_o(valid), .ready_i(1'b1), .last_o(last), .data_o(candidates)
  );
  mlkem_rejection #(.Slots(Slots)) u_rejection (
    .clk_i, .rst_ni, .valid_i(valid), .last_i(last), .candidates_i(candidates),
    .restart_i((verdict && full) || short_of_it), .slot_i(made_q[SlotBits-1:0]), .verdict_o(verdict), .full_o(full),
    .filled_o(sampled), .raddr_i({reading_q[SlotBits-1:0], index_i}), .rdata_o(word_o)
  );

  always_ff @(posedge clk_i) begin
    if (rho_valid_i) rho_q <= rho_i;
    begin_q <= rho_valid_i || short_of_it || (verdict && full && patient_q);
    room_q  <= (made_q ^ taken_q) != (SlotBits + 1)'(Slots);
    if (take_block) blocks_q <= blocks_q + 1'b1;
    if (short_of_it) patient_q <= 1'b1;
    if (verdict && full) begin
      {row_q, column_q} <= {next_row, next_column};
      made_q            <= made_q + 1'b1;
      blocks_q          <= '0;
      patient_q         <= 1'b0;
    end
    filled_o <= made_q != reading_q ? AllWords : {1'b0, sampled};
    if (take_i) begin
      filled_o  <= ready_o ? AllWords : '0;
      reading_q <= taken_q;
      taken_q   <= taken_q + 1'b1;
    end
    if (!rst_ni) {row_q, column_q, made_q, taken_q, blocks_q, patient_q, begin_q} <= '0;
  end
endmodule
