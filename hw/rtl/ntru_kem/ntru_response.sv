// The byte side of the steps: packs what they send, and gives it to the hash or to the response.
// done_o marks the cycle in which a step's last bytes are taken in; they leave later.
module ntru_response #(
  parameter  int unsigned N         = 701,
  parameter  int unsigned Width     = 13,
  parameter  int unsigned Lanes     = 32,
  localparam int unsigned ChunkBits = ntru_kem_pkg::ChunkBits
) (
  input  logic                    clk_i, rst_ni,
  input  logic                    decaps_i, reject_i,
  input  logic                    start_i,
  input  ntru_program_pkg::step_t step_i,
  output logic                    done_o,
  input  logic                    word_valid_i, word_last_i,
  output logic                    word_ready_o,
  input  logic [Lanes*Width-1:0]  word_i,
  input  logic                    bytes_valid_i, bytes_last_i,
  output logic                    bytes_ready_o,
  input  logic [ChunkBits-1:0]    bytes_i,
  output logic                    valid_o, last_o,
  input  logic                    ready_i,
  output logic [ChunkBits-1:0]    data_o
);
  localparam int unsigned Bytes = ntru_kem_pkg::ChunkBytes, CountBits = $clog2(Bytes + 1);

  logic [2*ChunkBits-1:0] digest;
  logic [ChunkBits-1:0]   cut, chunk;
  logic [CountBits-1:0]   cut_count, chunk_count, beat_count;
  logic [1:0]             chunk_tag;
  logic                   digest_valid, cut_valid, cut_last, chunk_valid, chunk_ready, chunk_closes;
  logic                   beat_valid, beat_closes, to_hash, last_result, hash_ready;

  ntru_packer #(.N(N), .Width(Width), .Lanes(Lanes)) u_packer (
    .clk_i, .rst_ni, .start_i, .step_i,
    .word_valid_i, .word_last_i, .word_ready_o, .word_i, .bytes_valid_i, .bytes_last_i, .bytes_i,
    .digest_valid_i(digest_valid), .digest_i(digest),
    .valid_o(cut_valid), .last_o(cut_last), .ready_i(bytes_ready_o), .data_o(cut),
    .count_o(cut_count)
  );

  assign done_o = cut_valid && cut_last && bytes_ready_o;

  skid_buffer #(.Width(3 + CountBits + ChunkBits)) u_chunk (
    .clk_i, .rst_ni,
    .valid_i(cut_valid), .ready_o(bytes_ready_o),
    .data_i({step_i.hash, step_i.last, step_i.close && cut_last, cut_count, cut}),
    .valid_o(chunk_valid), .ready_i(chunk_ready),
    .data_o({chunk_tag, chunk_closes, chunk_count, chunk})
  );

  byte_joiner #(.Bytes(Bytes), .TagBits(2)) u_joiner (
    .clk_i, .rst_ni,
    .valid_i(chunk_valid), .last_i(chunk_closes), .ready_o(chunk_ready), .data_i(chunk),
    .count_i(chunk_count), .tag_i(chunk_tag),
    .valid_o(beat_valid), .last_o(beat_closes), .ready_i(to_hash ? hash_ready : ready_i), .data_o,
    .count_o(beat_count), .tag_o({to_hash, last_result})
  );

  assign valid_o = beat_valid && !to_hash;
  assign last_o  = beat_closes && last_result;

  ntru_hash u_hash (
    .clk_i, .rst_ni, .twice_i(decaps_i), .reject_i,
    .valid_i(beat_valid && to_hash), .last_i(beat_closes), .ready_o(hash_ready), .data_i(data_o),
    .count_i(beat_count), .valid_o(digest_valid), .digest_o(digest)
  );
endmodule
