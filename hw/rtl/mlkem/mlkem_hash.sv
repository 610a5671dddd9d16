// The main sponge, for H, G, J and the PRF. It sends each output where the message's part says:
// a digest to the store, or a block to mlkem_noise. It also makes the hash check of FIPS 203, 7.3.
module mlkem_hash #(
  parameter  int Rank     = 3,
  parameter  bit Round3   = 1'b0,
  localparam int Rate     = keccak_pkg::Shake256Rate,
  localparam int AddrBits = mlkem_pkg::AddrBits,
  localparam int Beat     = mlkem_pkg::BeatBits
) (
  input  logic                clk_i, rst_ni,
  input  kem_pkg::op_e        op_i,
  input  logic [AddrBits-1:0] mark_i,
  input  logic                whole_i, has_message_i, compared_i, differs_i,
  output logic                read_o,
  output logic [AddrBits-1:0] addr_o,
  input  logic [Beat-1:0]     beat_i,
  output logic                digest_valid_o,
  output logic [AddrBits-1:0] digest_addr_o,
  output logic                upper_o,     // the digest is the second beat of state_o, not the first
  output logic                finished_o,  // with the last digest that the response needs
  output logic                noise_valid_o,
  output logic [Rate-1:0]     state_o,
  input  logic                noise_squeeze_i, noise_taken_i,
  output logic                refuse_o
);
  logic [63:0]     lane;
  logic [Rate-1:0] block;
  logic [3:0]      bytes, lane_part, block_part_q, part_q;
  logic            lane_valid, lane_ready, lane_last, block_valid, first, last, sponge_ready, done;
  logic            busy_q, start, retired, decaps, block_is_g_q, block_is_shake_q;

  mlkem_hash_schedule #(.Rank(Rank), .Round3(Round3)) u_schedule (
    .clk_i, .rst_ni, .op_i, .mark_i, .has_message_i, .differs_i, .retired_i(retired), .read_o, .addr_o, .beat_i,
    .valid_o(lane_valid), .ready_i(lane_ready), .lane_o(lane), .last_o(lane_last), .bytes_o(bytes), .part_o(lane_part)
  );

  // These follow the lanes by one, which is soon enough, as no message is a single lane.
  always_ff @(posedge clk_i) begin
    if (lane_valid && lane_ready) begin
      block_part_q     <= lane_part;
      block_is_g_q     <= lane_part == mlkem_pkg::PartMessage || lane_part == mlkem_pkg::PartKeyHash;
      block_is_shake_q <= lane_part == mlkem_pkg::PartNoise ||
                          lane_part == (Round3 ? mlkem_pkg::PartTextHash : mlkem_pkg::PartText);
    end
    if (!rst_ni) block_is_g_q <= 1'b0;  // either rate would do, but a four-state simulator needs one
  end

  keccak_absorber #(.Rate(Rate)) u_absorber (
    .clk_i, .rst_ni, .lanes_i(block_is_g_q ? 5'(keccak_pkg::Sha512Rate / 64) : 5'(Rate / 64)),
    .suffix_i(block_is_shake_q ? keccak_pkg::ShakeSuffix : keccak_pkg::ShaSuffix),
    .valid_i(lane_valid), .ready_o(lane_ready), .data_i(lane), .last_i(lane_last), .bytes_i(bytes),
    .valid_o(block_valid), .ready_i(first ? !busy_q : sponge_ready), .first_o(first), .last_o(last), .block_o(block)
  );
  keccak_sponge #(.Rate(Rate)) u_sponge (
    .clk_i, .rst_ni, .valid_i(block_valid && !(first && busy_q)), .ready_o(sponge_ready), .first_i(first),
    .last_i(last), .block_i(block), .squeeze_i(noise_squeeze_i), .done_o(done), .state_o
  );

  // A digest waits until neither the request nor a packer can want the store's bus.
  logic is_g_q, is_noise_q, wanted, digest_due;

  assign decaps        = op_i == kem_pkg::Decaps;
  assign start         = block_valid && first && !busy_q;
  assign noise_valid_o = busy_q && done && is_noise_q;
  assign digest_due    = busy_q && done && !is_noise_q && whole_i &&
                         (compared_i || !decaps || part_q != mlkem_pkg::PartText);
  assign retired       = noise_taken_i || (digest_due && (upper_o || !is_g_q));

  always_comb begin
    {digest_addr_o, wanted, finished_o} = {mlkem_pkg::address(Rank, mlkem_pkg::FieldSecret), 2'b10};
    case (part_q)
      mlkem_pkg::PartPublicKey: begin
        digest_addr_o        = mlkem_pkg::address(Rank, mlkem_pkg::FieldKeyHash);
        {wanted, finished_o} = {!decaps, digest_due && op_i == kem_pkg::Keygen};
      end
      mlkem_pkg::PartCoins:   digest_addr_o = mlkem_pkg::address(Rank, mlkem_pkg::FieldMessage);
      mlkem_pkg::PartMessage: digest_addr_o = mlkem_pkg::address(Rank, mlkem_pkg::FieldRho);
      // Implicit rejection is J(z, ct) overwriting K, or not, in the same cycle either way.
      mlkem_pkg::PartText: begin
        if (Round3) digest_addr_o = mlkem_pkg::address(Rank, mlkem_pkg::FieldTextHash);
        else {wanted, finished_o} = {differs_i, digest_due};
      end
      mlkem_pkg::PartTextHash: finished_o = digest_due;
      default: ;
    endcase
    if (upper_o) digest_addr_o = mlkem_pkg::address(Rank, mlkem_pkg::FieldSeed);
  end

  assign digest_valid_o = digest_due && wanted;

  // As G(m, h) starts, its block holds the key's h and the sponge still holds H(pk).
  logic wrong_hash, checking_q;

  mlkem_comparator u_check (.clk_i, .a_i(block[Beat+:Beat]), .b_i(state_o[0+:Beat]), .differ_o(wrong_hash));

  always_ff @(posedge clk_i) begin
    checking_q <= rst_ni && !Round3 && decaps && start && block_is_g_q;
    refuse_o   <= rst_ni && checking_q && wrong_hash;
    upper_o    <= rst_ni && digest_due && is_g_q && !upper_o;
    busy_q     <= rst_ni && (start || (busy_q && !retired));
    if (start) {part_q, is_g_q, is_noise_q} <= {block_part_q, block_is_g_q, block_part_q == mlkem_pkg::PartNoise};
  end
endmodule
