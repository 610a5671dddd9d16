// Saber's key generation, encapsulation and decapsulation behind the core contract.
//
// Every unit runs as soon as its input exists, and kem_port resets them all between requests.
// No cycle count depends on a value. docs/cores/saber_kem.md has the schedules.
module saber_kem #(
  parameter  int unsigned Rank     = 3,
  parameter  int unsigned Eta      = 4,  // the largest secret coefficient, half of mu
  parameter  int unsigned TailBits = 4,  // of a coefficient in the ciphertext's second part
  parameter  int unsigned Taps     = 8,
  localparam int unsigned Width    = saber_kem_pkg::Width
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
  localparam int unsigned Lanes       = saber_kem_pkg::Lanes;
  localparam int unsigned WordBits    = saber_kem_pkg::WordBits;
  localparam int unsigned WideBits    = saber_kem_pkg::WideBits;
  localparam int unsigned PlaceBits   = saber_kem_pkg::PlaceBits;
  localparam int unsigned SecretBeats = Rank * saber_pkg::CoeffBits;
  localparam int unsigned KeyBeats    = Rank * saber_kem_pkg::RoundedBits + 1;
  localparam int unsigned CipherBeats = Rank * saber_kem_pkg::RoundedBits + TailBits;
  localparam int unsigned DecapsBeats = SecretBeats + KeyBeats + 2 + CipherBeats;
  localparam int unsigned IndexBits   = $clog2(DecapsBeats + 1);

  if (Rank < 2 || Rank > saber_pkg::MaxRank) begin : gen_check_rank
    $error("saber_kem: Rank must be 2, 3 or 4");
  end
  if (Eta < 3 || Eta > 5 || TailBits < 3 || TailBits > 6) begin : gen_check_widths
    $error("saber_kem: Eta must be from 3 to 5, and TailBits from 3 to 6");
  end

  kem_pkg::op_e         op;
  logic                 clk_i, rst_ni;
  logic [Width-1:0]     in_beat, out_beat;
  logic [IndexBits-1:0] in_index;
  logic                 in_valid, in_ready, out_valid, out_ready, out_last;
  logic                 secret_valid, secret_ready, vector_valid, vector_ready, tail_valid, tail_ready;
  logic                 is_rho, is_seed, is_stored, loaded;

  assign clk_i = aclk;

  kem_port #(.Width(Width), .KeygenBeats(3), .EncapsBeats(KeyBeats + 1), .DecapsBeats(DecapsBeats)) u_port (
    .aclk, .aresetn,
    .s_axis_tdata, .s_axis_tvalid, .s_axis_tlast, .s_axis_tready, .s_axis_tuser,
    .m_axis_tdata, .m_axis_tvalid, .m_axis_tlast, .m_axis_tready, .m_axis_tuser,
    .run_o(rst_ni), .op_o(op), .refuse_i(1'b0),
    .in_valid_o(in_valid), .in_ready_i(in_ready), .in_data_o(in_beat), .index_o(in_index),
    .out_valid_i(out_valid), .out_ready_o(out_ready), .out_data_i(out_beat), .out_last_i(out_last)
  );
  saber_kem_request #(.Rank(Rank), .TailBits(TailBits), .IndexBits(IndexBits)) u_request (
    .clk_i, .rst_ni, .op_i(op), .valid_i(in_valid), .ready_o(in_ready), .index_i(in_index),
    .secret_valid_o(secret_valid), .vector_valid_o(vector_valid), .tail_valid_o(tail_valid),
    .secret_ready_i(secret_ready), .vector_ready_i(vector_ready), .tail_ready_i(tail_ready),
    .rho_o(is_rho), .seed_o(is_seed), .store_o(is_stored), .loaded_o(loaded)
  );

  // The operands.
  saber_kem_pkg::product_t             product;
  logic [keccak_pkg::Shake128Rate-1:0] hash_state;
  logic [Width-1:0]                    seed_digest, secret_beat;
  logic [WordBits-1:0]                 wide_addr, secret_addr;
  logic [WideBits-1:0]                 matrix_word, wide_word;
  logic [Lanes*($clog2(Eta+1)+1)-1:0]  secret_word;
  logic [2:0]                          sampled, received;
  logic                                seed_hashed, matrix_ready, matrix_claim, matrix_release;
  logic                                expand, expanding, hash_done, squeeze;
  logic                                key_finished, secret_beat_valid, secret_beat_ready;

  saber_kem_matrix #(.Rank(Rank)) u_matrix (
    .clk_i, .rst_ni, .op_i(op), .rho_i(is_rho), .seed_i(is_seed), .beat_i(in_beat),
    .hashed_o(seed_hashed), .digest_o(seed_digest),
    .ready_o(matrix_ready), .claim_i(matrix_claim), .release_i(matrix_release),
    .word_i(wide_addr), .word_o(matrix_word)
  );
  saber_kem_vectors #(.Rank(Rank)) u_vectors (
    .clk_i, .rst_ni, .valid_i(vector_valid), .ready_o(vector_ready), .beat_i(in_beat), .received_o(received),
    .operand_i(product.operand), .index_i(product.index), .word_i(wide_addr),
    .matrix_i(matrix_word), .word_o(wide_word)
  );
  saber_kem_secret #(.Rank(Rank), .Eta(Eta), .Taps(Taps)) u_secret (
    .clk_i, .rst_ni, .valid_i(secret_valid), .ready_o(secret_ready), .beat_i(in_beat),
    .start_i(expand), .done_i(hash_done), .state_i(hash_state), .busy_o(expanding), .squeeze_o(squeeze),
    .sampled_o(sampled), .index_i(product.index), .word_i(secret_addr), .word_o(secret_word),
    .export_i(key_finished), .valid_o(secret_beat_valid), .ready_i(secret_beat_ready), .beat_o(secret_beat)
  );

  // The arithmetic.
  saber_kem_pkg::operand_e sum_operand;
  logic [WideBits-1:0]     product_word, sum_word;
  logic [WordBits-1:0]     next_sum_addr;
  logic [Width-1:0]        rounded_beat, message;
  logic                    product_run, product_done, product_valid, unused_tag;
  logic                    sum_valid, rounded_valid, message_valid;

  saber_kem_schedule #(.Rank(Rank)) u_schedule (
    .clk_i, .rst_ni, .op_i(op), .loaded_i(loaded), .matrix_ready_i(matrix_ready),
    .sampled_i(sampled), .received_i(received),
    .claim_o(matrix_claim), .release_o(matrix_release), .finished_o(key_finished),
    .run_o(product_run), .product_o(product), .done_i(product_done)
  );
  saber_product #(.Lanes(Lanes), .Taps(Taps), .SecretMax(Eta)) u_product (
    .clk_i, .rst_ni, .run_i(product_run), .first_i(1'b1), .emit_i(1'b1), .tag_i(1'b0), .done_o(product_done),
    .secret_addr_o(secret_addr), .secret_i(secret_word), .wide_addr_o(wide_addr), .wide_i(wide_word),
    .valid_o(product_valid), .tag_o(unused_tag), .sum_o(product_word)
  );
  saber_kem_sums #(.Rank(Rank), .TailBits(TailBits)) u_sums (
    .clk_i, .rst_ni, .product_i(product), .valid_i(product_valid), .word_i(product_word),
    .next_word_o(next_sum_addr), .valid_o(sum_valid), .operand_o(sum_operand), .word_o(sum_word)
  );
  saber_kem_rounder #(.TailBits(TailBits)) u_rounder (
    .clk_i, .rst_ni, .tail_valid_i(tail_valid), .tail_ready_o(tail_ready), .beat_i(in_beat),
    .hashed_i(seed_hashed), .digest_i(seed_digest),
    .next_word_i(next_sum_addr), .valid_i(sum_valid), .operand_i(sum_operand), .sum_i(sum_word),
    .valid_o(rounded_valid), .beat_o(rounded_beat), .message_valid_o(message_valid), .message_o(message)
  );

  // The bytes.
  logic [Width-1:0]     made_beat, hash_beat, response_beat, digest;
  logic [PlaceBits-1:0] stored;
  logic [PlaceBits-2:0] hash_place, response_place;
  logic                 made_valid, hash_read, response_read, rejected, hash_finished;

  saber_kem_store #(.Rank(Rank)) u_store (
    .clk_i, .rst_ni, .op_i(op), .request_valid_i(is_stored), .request_i(in_beat),
    .made_valid_i(rounded_valid), .made_i(rounded_beat), .rho_i(message),
    .made_valid_o(made_valid), .made_o(made_beat), .count_o(stored),
    .hash_read_i(hash_read), .hash_place_i(hash_place), .hash_o(hash_beat),
    .response_read_i(response_read), .response_place_i(response_place), .response_o(response_beat)
  );
  saber_kem_hash #(.KeyBeats(KeyBeats), .CipherBeats(CipherBeats)) u_hash (
    .clk_i, .rst_ni, .op_i(op), .count_i(stored), .read_o(hash_read), .place_o(hash_place), .stored_i(hash_beat),
    .message_valid_i(message_valid), .message_i(message),
    .expand_o(expand), .done_o(hash_done), .expanding_i(expanding), .squeeze_i(squeeze), .state_o(hash_state),
    .rejected_i(rejected), .finished_o(hash_finished), .digest_o(digest)
  );
  saber_kem_response #(.SecretBeats(SecretBeats), .KeyBeats(KeyBeats), .CipherBeats(CipherBeats)) u_response (
    .clk_i, .rst_ni, .op_i(op), .count_i(stored), .read_o(response_read), .place_o(response_place),
    .stored_i(response_beat),
    .secret_valid_i(secret_beat_valid), .secret_ready_o(secret_beat_ready), .secret_i(secret_beat),
    .digest_valid_i(hash_finished), .digest_i(digest),
    .made_valid_i(made_valid), .made_i(made_beat), .rejected_o(rejected),
    .valid_o(out_valid), .last_o(out_last), .ready_i(out_ready), .beat_o(out_beat)
  );
endmodule
