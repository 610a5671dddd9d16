// Runs an operation's hashes, all but the matrix sponge's, one after another on one sponge.
//
// Each step of its program feeds beats to the sponge, 64 bits a cycle, as soon as they exist. The
// output of SHAKE128 is the secret's: expand_o starts its expander, which has the sponge while
// expanding_i is set. From finished_o on, digest_o is H(pk) or the shared secret.
// Decapsulation makes both of its possible secrets, and rejected_i only picks one for digest_o.
module saber_kem_hash #(
  parameter  int unsigned KeyBeats    = 31,
  parameter  int unsigned CipherBeats = 34,
  localparam int unsigned Width       = saber_kem_pkg::Width,
  localparam int unsigned PlaceBits   = saber_kem_pkg::PlaceBits,
  localparam int unsigned Rate        = keccak_pkg::Shake128Rate
) (
  input  logic                 clk_i, rst_ni,
  input  kem_pkg::op_e         op_i,
  input  logic [PlaceBits-1:0] count_i,
  output logic                 read_o,
  output logic [PlaceBits-2:0] place_o,
  input  logic [Width-1:0]     stored_i,
  input  logic                 message_valid_i,
  input  logic [Width-1:0]     message_i,
  output logic                 expand_o, done_o,
  input  logic                 expanding_i, squeeze_i,
  output logic [Rate-1:0]      state_o,
  input  logic                 rejected_i,
  output logic                 finished_o,
  output logic [Width-1:0]     digest_o
);
  localparam int unsigned Public = saber_kem_pkg::PublicPlace;
  localparam int unsigned HRate  = keccak_pkg::Sha256Rate;
  localparam int unsigned GRate  = keccak_pkg::Sha512Rate;

  // Where a step's beats come from. Low and High are the halves of the digest before. A message that
  // ends with one of them or with Kept leaves that digest's Low in Kept.
  localparam logic [2:0] Store = 3'd0, Message = 3'd1, Low = 3'd2, High = 3'd3, Kept = 3'd4, Finish = 3'd5;
  // The function whose message ends with the step. More leaves it open, and is less than any block.
  localparam logic [1:0] More = 2'd0, H = 2'd1, G = 2'd2, Shake = 2'd3;

  function automatic logic [2*PlaceBits+4:0] feed(input logic [2:0] from, input integer place, input integer beats,
                                                  input logic [1:0] into);
    feed = {from, into, PlaceBits'(place), PlaceBits'(place + beats - 1)};
  endfunction

  logic [3:0]             step;
  logic [2*PlaceBits+4:0] row;

  always_comb begin
    case ({op_i, step})
      {kem_pkg::Keygen, 4'd0}: row = feed(Store, 0, 1, Shake);           // sigma
      {kem_pkg::Keygen, 4'd1}: row = feed(Store, Public, KeyBeats, H);   // H(pk)

      {kem_pkg::Encaps, 4'd0}: row = feed(Store, 0, KeyBeats, H);
      {kem_pkg::Encaps, 4'd1}: row = feed(Message, 0, 1, More);
      {kem_pkg::Encaps, 4'd2}: row = feed(Low, 0, 1, G);                 // K, sigma = G(m, H(pk))
      {kem_pkg::Encaps, 4'd3}: row = feed(High, 0, 1, Shake);            // keeps K
      {kem_pkg::Encaps, 4'd4}: row = feed(Store, KeyBeats, CipherBeats, H);
      {kem_pkg::Encaps, 4'd5}: row = feed(Kept, 0, 1, More);
      {kem_pkg::Encaps, 4'd6}: row = feed(Low, 0, 1, H);                 // H(K, H(ct))

      {kem_pkg::Decaps, 4'd0}: row = feed(Message, 0, 1, More);
      {kem_pkg::Decaps, 4'd1}: row = feed(Store, 0, 1, G);               // K, sigma = G(m, H(pk))
      {kem_pkg::Decaps, 4'd2}: row = feed(High, 0, 1, Shake);            // keeps K
      {kem_pkg::Decaps, 4'd3}: row = feed(Store, Public, CipherBeats, H);
      {kem_pkg::Decaps, 4'd4}: row = feed(Kept, 0, 1, More);
      {kem_pkg::Decaps, 4'd5}: row = feed(Low, 0, 1, H);                 // H(K, H(ct)); keeps H(ct)
      {kem_pkg::Decaps, 4'd6}: row = feed(Store, saber_kem_pkg::RejectionPlace, 1, More);
      {kem_pkg::Decaps, 4'd7}: row = feed(Kept, 0, 1, H);                // H(z, H(ct)); keeps H(K, H(ct))

      default: row = feed(Finish, 0, 1, More);
    endcase
  end

  // The first stage asks the store for a beat, and the second offers a lane of it to the absorber.
  logic [2:0]       from, from_q;
  logic [1:0]       into, into_q, absorbing_q, lane_q, lane_q2;
  logic [Width-1:0] kept_q, beat;
  logic             asked, last_beat, offered_q, last_q, exists, lane_ready, taken;

  saber_kem_cursor #(.Bits(5)) u_cursor (
    .clk_i, .rst_ni, .step_o(step), .what_i(row[2*PlaceBits+:5]), .stored_i(row[2*PlaceBits+2+:3] == Store),
    .first_i(row[PlaceBits+:PlaceBits]), .last_i(row[0+:PlaceBits]), .count_i,
    .valid_o(asked), .last_o(last_beat), .next_i(read_o && asked && &lane_q), .what_o({from, into}), .place_o
  );

  // The absorber is not ready between a message's end and the fall of done_o, so no digest is stale.
  always_comb begin
    case (from_q)
      Store:   {exists, beat} = {1'b1, stored_i};
      Message: {exists, beat} = {message_valid_i, message_i};
      Low:     {exists, beat} = {done_o, state_o[0+:Width]};
      High:    {exists, beat} = {done_o, state_o[Width+:Width]};
      default: {exists, beat} = {from_q == Kept && (done_o || !last_q), kept_q};
    endcase
  end

  assign taken      = offered_q && exists && lane_ready;
  assign read_o     = !offered_q || taken;
  assign finished_o = offered_q && from_q == Finish && lane_ready && done_o;
  assign digest_o   = op_i == kem_pkg::Decaps && !rejected_i ? kept_q : state_o[0+:Width];

  always_ff @(posedge clk_i) begin
    if (read_o) begin
      {offered_q, from_q, into_q, lane_q2} <= {asked, from, into, lane_q};
      last_q <= into != More && last_beat && &lane_q;
      if (asked) lane_q <= lane_q + 1'b1;
    end
    if (taken) absorbing_q <= into_q;
    if (taken && last_q && from_q != Store) kept_q <= state_o[0+:Width];
    if (!rst_ni) {offered_q, lane_q, absorbing_q} <= '0;
  end

  logic [HRate-1:0] block;
  logic             shake, block_valid, block_ready, first, last, sponge_ready;

  assign shake       = absorbing_q == Shake;
  assign block_ready = first ? !expanding_i : sponge_ready;
  assign expand_o    = block_valid && shake;

  // SHAKE128's rate ends beyond the absorber, so the last bit of its padding is set below.
  keccak_absorber #(.Rate(HRate)) u_absorber (
    .clk_i, .rst_ni,
    .lanes_i(shake ? 5'(Rate / 64) : absorbing_q == G ? 5'(GRate / 64) : 5'(HRate / 64)),
    .suffix_i(shake ? keccak_pkg::ShakeSuffix : keccak_pkg::ShaSuffix),
    .valid_i(offered_q && exists), .ready_o(lane_ready),
    .data_i(beat[64*lane_q2+:64]), .last_i(last_q), .bytes_i(4'd8),
    .valid_o(block_valid), .ready_i(block_ready), .first_o(first), .last_o(last), .block_o(block)
  );
  keccak_sponge #(.Rate(Rate)) u_sponge (
    .clk_i, .rst_ni,
    .valid_i(block_valid && !expanding_i), .ready_o(sponge_ready), .first_i(first), .last_i(last),
    .block_i({shake, (Rate - HRate - 1)'(0), block}), .squeeze_i, .done_o, .state_o
  );
endmodule
