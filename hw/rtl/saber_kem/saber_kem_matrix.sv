// Expands the matrix on a sponge of its own, row by row, into a ring of four polynomials.
//
// seed_i starts it on beat_i. In decapsulation that is rho. The other operations' seeds are hashed
// first, and hashed_o marks the one cycle in which digest_o is the result: rho in key generation,
// and in encapsulation the message, which the beat with rho_i has come ahead of.
// ready_o says that a product may start on the oldest polynomial not yet claimed. word_o answers
// word_i a cycle later, from the oldest one not yet released.
module saber_kem_matrix #(
  parameter  int unsigned Rank     = 3,
  localparam int unsigned Width    = saber_kem_pkg::Width,
  localparam int unsigned WordBits = saber_kem_pkg::WordBits,
  localparam int unsigned WideBits = saber_kem_pkg::WideBits
) (
  input  logic                clk_i, rst_ni,
  input  kem_pkg::op_e        op_i,
  input  logic                rho_i, seed_i,
  input  logic [Width-1:0]    beat_i,
  output logic                hashed_o,
  output logic [Width-1:0]    digest_o,
  output logic                ready_o,
  input  logic                claim_i, release_i,
  input  logic [WordBits-1:0] word_i,
  output logic [WideBits-1:0] word_o
);
  localparam int unsigned Rate  = keccak_pkg::Shake128Rate;
  localparam int unsigned Words = saber_kem_pkg::Words;
  // A product reads word w in its cycle w. Four words take at most 16 cycles to expand, so it may
  // start that far ahead of the polynomial's end.
  localparam int unsigned Lead  = Words - 4;

  logic [Width-1:0] rho_q;
  logic [Rate-1:0]  block, state;
  logic             hashing_q, sha, done, squeeze, unused_ready, unused_busy;

  assign hashed_o = hashing_q && done;
  assign digest_o = state[Width-1:0];
  assign sha      = !hashing_q && op_i == kem_pkg::Encaps;

  always_comb begin
    block            = '0;
    block[Width-1:0] = !hashing_q ? beat_i : op_i == kem_pkg::Keygen ? digest_o : rho_q;
    block[Width+:8]  = sha ? keccak_pkg::ShaSuffix : keccak_pkg::ShakeSuffix;
    block[Rate-1]    = !sha;
    block[keccak_pkg::Sha256Rate-1] = sha;
  end

  always_ff @(posedge clk_i) begin
    if (rho_i) rho_q <= beat_i;
    if (seed_i) hashing_q <= op_i != kem_pkg::Decaps;
    if (!rst_ni || hashed_o) hashing_q <= 1'b0;
  end

  keccak_sponge #(.Rate(Rate)) u_sponge (
    .clk_i, .rst_ni,
    .valid_i(seed_i || hashed_o), .ready_o(unused_ready), .first_i(1'b1), .last_i(1'b1), .block_i(block),
    .squeeze_i(squeeze), .done_o(done), .state_o(state)
  );

  logic [WideBits-1:0] word;
  logic [WordBits-1:0] word_q;
  logic [2:0]          filling_q, offered_q, claimed_q, released_q;  // counts of polynomials, modulo 8
  logic                valid, room_q, write;

  saber_kem_expander #(.Bits(WideBits), .Count(Rank * Rank * Words)) u_expander (
    .clk_i, .rst_ni,
    .start_i(hashed_o || (seed_i && op_i == kem_pkg::Decaps)), .busy_o(unused_busy),
    .done_i(done), .state_i(state), .squeeze_o(squeeze),
    .valid_o(valid), .ready_i(room_q), .word_o(word)
  );

  assign write   = valid && room_q;
  assign ready_o = offered_q != claimed_q;

  always_ff @(posedge clk_i) begin
    // A cycle late, which is soon enough: words are three cycles apart.
    room_q <= (filling_q ^ released_q) != 3'd4;
    if (write) {filling_q, word_q} <= {filling_q, word_q} + 1'b1;
    if (write && word_q == WordBits'(Lead - 1)) offered_q <= offered_q + 1'b1;
    if (claim_i) claimed_q <= claimed_q + 1'b1;
    if (release_i) released_q <= released_q + 1'b1;
    if (!rst_ni) {word_q, filling_q, offered_q, claimed_q, released_q} <= '0;
  end

  sliced_ram #(.Width(WideBits), .Depth(4 * Words)) u_ring (
    .clk_i,
    .we_i(write), .waddr_i({filling_q[1:0], word_q}), .wdata_i(word),
    .re_i(1'b1), .raddr_i({released_q[1:0], word_i}), .rdata_o(word_o)
  );
endmodule
