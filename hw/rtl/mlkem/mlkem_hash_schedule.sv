// The messages of the main sponge, read from the store as 64-bit lanes. A message is one or two parts:
//
//   keygen   G(d, k)  PRF x 2k  H(pk)
//   encaps   H(pk)  G(m, h)  PRF x (2k + 1)
//   decaps   H(pk)  G(m, h)  PRF x (2k + 1)  J(z, ct)
//
// Round 3 drops k and the H(pk) of decaps, hashes the coins into m, and ends encaps and decaps with
// H(ct) and J(K or z, H(ct)).
module mlkem_hash_schedule #(
  parameter  int Rank     = 3,
  parameter  bit Round3   = 1'b0,
  localparam int AddrBits = mlkem_pkg::AddrBits
) (
  input  logic                           clk_i, rst_ni,
  input  kem_pkg::op_e                   op_i,
  input  logic [AddrBits-1:0]            mark_i,
  input  logic                           has_message_i, differs_i,
  input  logic                           retired_i,  // the oldest message's output has been used
  output logic                           read_o,
  output logic [AddrBits-1:0]            addr_o,
  input  logic [mlkem_pkg::BeatBits-1:0] beat_i,
  output logic                           valid_o,
  input  logic                           ready_i,
  output logic [63:0]                    lane_o,
  output logic                           last_o,
  output logic [3:0]                     bytes_o,
  output logic [3:0]                     part_o
);
  localparam logic [AddrBits-1:0] T        = mlkem_pkg::address(Rank, mlkem_pkg::FieldT);
  localparam logic [AddrBits-1:0] Rho      = mlkem_pkg::address(Rank, mlkem_pkg::FieldRho);
  localparam logic [AddrBits-1:0] KeyHash  = mlkem_pkg::address(Rank, mlkem_pkg::FieldKeyHash);
  localparam logic [AddrBits-1:0] Z        = mlkem_pkg::address(Rank, mlkem_pkg::FieldZ);
  localparam logic [AddrBits-1:0] U        = mlkem_pkg::address(Rank, mlkem_pkg::FieldU);
  localparam logic [AddrBits-1:0] Secret   = mlkem_pkg::address(Rank, mlkem_pkg::FieldSecret);
  localparam logic [AddrBits-1:0] Message  = mlkem_pkg::address(Rank, mlkem_pkg::FieldMessage);
  localparam logic [AddrBits-1:0] Seed     = mlkem_pkg::address(Rank, mlkem_pkg::FieldSeed);
  localparam logic [AddrBits-1:0] TextHash = mlkem_pkg::address(Rank, mlkem_pkg::FieldTextHash);

  logic [3:0]          part_q, next_part;
  logic [AddrBits-1:0] first_addr;
  logic [3:0]          noises_q, byte_q;
  logic [1:0]          lane_q, lane_q2;
  logic [1:0]          pending_q;  // messages read and not retired
  logic                active_q, tail_q, tail_q2;
  logic                keygen, decaps, settled, may_begin, long_part, has_tail, ends_message;
  logic                issue, last_beat, part_done;
  logic [63:0]         lane;

  assign keygen  = op_i == kem_pkg::Keygen;
  assign decaps  = op_i == kem_pkg::Decaps;
  assign settled = pending_q == '0;

  always_comb begin
    {first_addr, next_part}                        = {Message, mlkem_pkg::PartStop};
    {may_begin, long_part, has_tail, ends_message} = {settled, 3'b001};
    case (part_q)
      mlkem_pkg::PartStart: begin
        may_begin = 1'b0;
        next_part = keygen || (Round3 && decaps) ? mlkem_pkg::PartMessage : mlkem_pkg::PartPublicKey;
      end
      mlkem_pkg::PartPublicKey: begin
        {first_addr, may_begin, long_part} = {T, 2'b11};
        if (!keygen) next_part = Round3 ? mlkem_pkg::PartCoins : mlkem_pkg::PartMessage;
      end
      mlkem_pkg::PartCoins: {may_begin, next_part} = {has_message_i, mlkem_pkg::PartMessage};
      mlkem_pkg::PartMessage: begin
        may_begin                = has_message_i && (settled || !Round3);
        {has_tail, ends_message} = {keygen && !Round3, keygen};
        next_part                = keygen ? mlkem_pkg::PartNoise : mlkem_pkg::PartKeyHash;
      end
      mlkem_pkg::PartKeyHash: {first_addr, next_part} = {KeyHash, mlkem_pkg::PartNoise};
      mlkem_pkg::PartNoise: begin
        {first_addr, may_begin, has_tail} = {Seed, settled || noises_q != '0, 1'b1};
        if (noises_q != (keygen ? 4'(2 * Rank - 1) : 4'(2 * Rank))) next_part = mlkem_pkg::PartNoise;
        else if (keygen) next_part = mlkem_pkg::PartPublicKey;
        else if (Round3 || decaps) next_part = mlkem_pkg::PartText;
      end
      mlkem_pkg::PartText: begin
        {first_addr, may_begin, long_part} = {Round3 ? U : Z, 2'b11};
        if (Round3) next_part = mlkem_pkg::PartSecret;
      end
      mlkem_pkg::PartSecret: begin
        {first_addr, ends_message} = {differs_i ? Z : Secret, 1'b0};
        next_part                  = mlkem_pkg::PartTextHash;
      end
      mlkem_pkg::PartTextHash: first_addr = TextHash;
      default: may_begin = 1'b0;
    endcase
  end

  // A long part follows the store's mark, and so is hashed as it arrives or is made. The others are
  // one beat, which may have a tail of one byte.
  logic long_q, has_tail_q, ends_q, there_q;

  assign read_o    = !valid_o || ready_i;
  assign issue     = active_q && read_o && there_q;
  assign last_beat = !long_q || addr_o == Rho || addr_o == Secret - 1'b1;
  assign part_done = has_tail_q ? tail_q : lane_q == 2'd3 && last_beat;

  always_ff @(posedge clk_i) begin
    if (!active_q) begin
      {active_q, addr_o, lane_q, tail_q} <= {may_begin, first_addr, 3'b000};
      {long_q, has_tail_q, ends_q}       <= {long_part, has_tail, ends_message};
      there_q                            <= !long_part;
    end else if (long_q) there_q <= issue && lane_q == 2'd3 ? addr_o + 1'b1 < mark_i : addr_o < mark_i;
    if (issue) begin
      lane_q <= lane_q + 1'b1;
      tail_q <= lane_q == 2'd3;
      if (lane_q == 2'd3) addr_o <= addr_o + 1'b1;
      if (part_done) active_q <= 1'b0;
    end
    if ((issue && part_done) || part_q == mlkem_pkg::PartStart) part_q <= next_part;
    if (issue && part_done && part_q == mlkem_pkg::PartNoise) noises_q <= noises_q + 1'b1;
    pending_q <= pending_q + 2'(issue && part_done && ends_q) - 2'(retired_i);

    // Encryption takes e2 before e1, since it makes v first.
    if (read_o) begin
      {valid_o, last_o, part_o} <= {issue, part_done && ends_q, part_q};
      {lane_q2, tail_q2}        <= {lane_q, has_tail_q && tail_q};
      byte_q <= part_q != mlkem_pkg::PartNoise ? 4'(Rank) : keygen || noises_q < 4'(Rank) ? noises_q :
                noises_q == 4'(Rank) ? 4'(2 * Rank) : noises_q - 1'b1;
    end
    if (!rst_ni) {part_q, active_q, noises_q, pending_q, valid_o} <= {mlkem_pkg::PartStart, 8'd0};
  end

  mlkem_mux4 #(.Width(64)) u_lane (.words_i(beat_i), .index_i(lane_q2), .word_o(lane));

  assign lane_o  = {lane[63:8], tail_q2 ? 8'(byte_q) : lane[7:0]};
  assign bytes_o = tail_q2 ? 4'd1 : 4'd8;
endmodule
