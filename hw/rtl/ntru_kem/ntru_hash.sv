// The shared secret: SHA3-256 of a message of beats, the last of which has count_i bytes.
// With twice_i it is that of the second message, or of the first if reject_i is set. The first must
// have been hashed by the time that a block of the second is in.
module ntru_hash #(
  localparam int unsigned BeatBits   = ntru_kem_pkg::ChunkBits,
  localparam int unsigned DigestBits = 8 * ntru_kem_pkg::SecretBytes
) (
  input  logic                  clk_i, rst_ni,
  input  logic                  twice_i, reject_i,
  input  logic                  valid_i, last_i,
  output logic                  ready_o,
  input  logic [BeatBits-1:0]   data_i,
  input  logic [4:0]            count_i,
  output logic                  valid_o,
  output logic [DigestBits-1:0] digest_o
);
  localparam int unsigned Rate = keccak_pkg::Sha256Rate;

  logic [63:0] lane_q;
  logic [3:0]  bytes_q;
  logic        upper_q, lane_valid_q, lane_last_q, lane_ready, advance, short_beat;

  assign advance    = !lane_valid_q || lane_ready;
  assign short_beat = count_i[4:3] == '0;
  assign ready_o    = advance && (upper_q || short_beat);

  always_ff @(posedge clk_i) begin
    if (advance) begin
      lane_q       <= upper_q ? data_i[127:64] : data_i[63:0];
      bytes_q      <= {count_i[4], count_i[2:0]};
      lane_valid_q <= valid_i;
      lane_last_q  <= last_i && (upper_q || short_beat);
      if (valid_i) upper_q <= !upper_q && !short_beat;
    end
    if (!rst_ni) {lane_valid_q, upper_q} <= '0;
  end

  logic [Rate-1:0]       block;
  logic [DigestBits-1:0] digest, first_digest_q;
  logic                  block_valid, block_first, block_last, sponge_ready, done;
  logic                  second_q, reject_q;

  keccak_absorber #(.Rate(Rate)) u_absorber (
    .clk_i, .rst_ni, .lanes_i(5'(Rate / 64)), .suffix_i(keccak_pkg::ShaSuffix),
    .valid_i(lane_valid_q), .ready_o(lane_ready), .data_i(lane_q), .last_i(lane_last_q),
    .bytes_i(bytes_q),
    .valid_o(block_valid), .ready_i(block_first || sponge_ready), .first_o(block_first),
    .last_o(block_last), .block_o(block)
  );

  keccak_sponge #(.Rate(Rate), .OutBits(DigestBits)) u_sponge (
    .clk_i, .rst_ni,
    .valid_i(block_valid), .ready_o(sponge_ready), .first_i(block_first), .last_i(block_last),
    .block_i(block), .squeeze_i(1'b0), .done_o(done), .state_o(digest)
  );

  always_ff @(posedge clk_i) begin
    if (!second_q) first_digest_q <= digest;
    second_q <= rst_ni && (second_q || (done && block_valid));
    reject_q <= twice_i && reject_i;
  end

  assign valid_o  = done && (second_q || !twice_i);
  assign digest_o = reject_q ? first_digest_q : digest;
endmodule
