// Cuts what a step sends to the response or to the hash into chunks of count_o bytes: a polynomial
// in either packed form, bytes of the request, or the shared secret. last_o ends the step.
// Each input is valid only in a step that sends it.
module ntru_packer #(
  parameter  int unsigned N          = 701,
  parameter  int unsigned Width      = 13,
  parameter  int unsigned Lanes      = 32,
  localparam int unsigned ChunkBits  = ntru_kem_pkg::ChunkBits,
  localparam int unsigned ChunkBytes = ntru_kem_pkg::ChunkBytes,
  localparam int unsigned CountBits  = $clog2(ChunkBytes + 1)
) (
  input  logic                    clk_i, rst_ni,
  input  logic                    start_i,
  input  ntru_program_pkg::step_t step_i,
  input  logic                    word_valid_i, word_last_i,
  output logic                    word_ready_o,  // also in a step that packs nothing
  input  logic [Lanes*Width-1:0]  word_i,
  input  logic                    bytes_valid_i, bytes_last_i,  // move with ready_i
  input  logic [ChunkBits-1:0]    bytes_i,
  input  logic                    digest_valid_i,
  input  logic [2*ChunkBits-1:0]  digest_i,
  output logic                    valid_o, last_o,
  input  logic                    ready_i,
  output logic [ChunkBits-1:0]    data_o,
  output logic [CountBits-1:0]    count_o
);
  localparam int unsigned PartLanes = ntru_kem_pkg::ChunkLanes, PartBits = PartLanes * Width;
  localparam int unsigned Parts     = Lanes / PartLanes, LastPart = (N - 1) % Lanes / PartLanes;
  localparam int unsigned WideBytes = ntru_kem_pkg::wide_bytes(N, Width);
  localparam int unsigned TritBytes = 4;

  logic [Parts-1:0]    place_q;  // one-hot: the part of a word, or the half of the digest
  logic [PartBits-1:0] part;
  logic [2*Lanes-1:0]  digits;
  logic                digest_due_q, last_part, unused_step;

  assign last_part   = word_last_i && place_q[LastPart];
  assign unused_step = ^step_i;

  always_comb begin
    part = '0;
    for (int p = 0; p < Parts; p++) if (place_q[p]) part = part | word_i[p*PartBits+:PartBits];
    for (int l = 0; l < Lanes; l++) digits[2*l+:2] = word_i[l*Width+:2];
  end

  logic [8*TritBytes-1:0]     trits;
  logic [$clog2(TritBytes):0] trits_count;
  logic                       trits_valid, trits_last, digits_ready;

  ntru_pack_digits #(.N(N), .Lanes(Lanes), .Bytes(TritBytes)) u_digits (
    .clk_i, .rst_ni,
    .valid_i(word_valid_i && step_i.pack_trits), .last_i(word_last_i), .ready_o(digits_ready),
    .data_i(digits),
    .valid_o(trits_valid), .last_o(trits_last), .ready_i, .data_o(trits), .count_o(trits_count)
  );

  assign word_ready_o = step_i.pack_wide ? ready_i && (place_q[Parts-1] || last_part)
                                         : digits_ready || !step_i.pack_trits;
  assign valid_o      = (step_i.pack_wide && word_valid_i) || trits_valid || bytes_valid_i ||
                        (digest_due_q && digest_valid_i);

  always_comb begin
    {last_o, count_o, data_o} = {bytes_last_i, CountBits'(ChunkBytes), bytes_i};
    if (step_i.cipher && bytes_last_i) count_o = CountBits'((WideBytes - 1) % ChunkBytes + 1);
    if (step_i.digest) begin
      last_o = place_q[1];
      data_o = place_q[1] ? digest_i[ChunkBits+:ChunkBits] : digest_i[0+:ChunkBits];
    end
    if (step_i.pack_trits) begin
      {last_o, count_o, data_o[8*TritBytes-1:0]} = {trits_last, CountBits'(trits_count), trits};
    end
    if (step_i.pack_wide) begin
      {last_o, data_o[PartBits-1:0]} = {last_part, part};
      count_o = CountBits'(last_part ? (WideBytes - 1) % (PartBits / 8) + 1 : PartBits / 8);
    end
  end

  always_ff @(posedge clk_i) begin
    if (valid_o && ready_i) place_q <= {place_q[Parts-2:0], place_q[Parts-1]};
    if (valid_o && ready_i && place_q[1]) digest_due_q <= 1'b0;
    if (start_i) {place_q, digest_due_q} <= {Parts'(1), step_i.digest};
    if (!rst_ni) digest_due_q <= 1'b0;
  end
endmodule
