// Sends an operation's response, each beat as soon as it exists.
//
// Decapsulation first walks the received ciphertext without sending it, a beat for each made_valid_i,
// and compares all of it. So rejected_o is the verdict by the time that the digest is sent.
module saber_kem_response #(
  parameter  int unsigned SecretBeats = 39,
  parameter  int unsigned KeyBeats    = 31,
  parameter  int unsigned CipherBeats = 34,
  localparam int unsigned Width       = saber_kem_pkg::Width,
  localparam int unsigned PlaceBits   = saber_kem_pkg::PlaceBits
) (
  input  logic                 clk_i, rst_ni,
  input  kem_pkg::op_e         op_i,
  input  logic [PlaceBits-1:0] count_i,
  output logic                 read_o,
  output logic [PlaceBits-2:0] place_o,
  input  logic [Width-1:0]     stored_i,
  input  logic                 secret_valid_i, digest_valid_i, made_valid_i,
  output logic                 secret_ready_o,
  input  logic [Width-1:0]     secret_i, digest_i, made_i,
  output logic                 rejected_o,
  output logic                 valid_o, last_o,
  input  logic                 ready_i,
  output logic [Width-1:0]     beat_o
);
  localparam int unsigned Public = saber_kem_pkg::PublicPlace;

  localparam logic [1:0] Store = 2'd0, Compare = 2'd1, Secret = 2'd2, Digest = 2'd3;

  function automatic logic [2*PlaceBits+2:0] send(input logic [1:0] from, input integer place, input integer beats,
                                                  input logic ends);
    send = {from, ends, PlaceBits'(place), PlaceBits'(place + beats - 1)};
  endfunction

  logic [3:0]             step;
  logic [2*PlaceBits+2:0] row;

  always_comb begin
    case ({op_i, step})
      {kem_pkg::Keygen, 4'd0}: row = send(Store, Public, KeyBeats, 1'b0);
      {kem_pkg::Keygen, 4'd1}: row = send(Secret, 0, SecretBeats, 1'b0);
      {kem_pkg::Keygen, 4'd2}: row = send(Store, Public, KeyBeats, 1'b0);
      {kem_pkg::Keygen, 4'd3}: row = send(Digest, 0, 1, 1'b0);
      {kem_pkg::Keygen, 4'd4}: row = send(Store, saber_kem_pkg::RejectionPlace, 1, 1'b1);
      {kem_pkg::Encaps, 4'd0}: row = send(Store, KeyBeats, CipherBeats, 1'b0);
      {kem_pkg::Decaps, 4'd0}: row = send(Compare, Public, CipherBeats, 1'b0);
      default:                 row = send(Digest, 0, 1, 1'b1);
    endcase
  end

  // The first stage asks the store for a beat, and the second offers it.
  logic [1:0] from, from_q;
  logic       ends, asked, last_beat, offered_q, comparing;

  saber_kem_cursor #(.Bits(3)) u_cursor (
    .clk_i, .rst_ni, .step_o(step), .what_i(row[2*PlaceBits+:3]), .stored_i(!row[2*PlaceBits+2]),
    .first_i(row[PlaceBits+:PlaceBits]), .last_i(row[0+:PlaceBits]), .count_i,
    .valid_o(asked), .last_o(last_beat), .next_i(read_o && asked), .what_o({from, ends}), .place_o
  );

  assign comparing      = offered_q && from_q == Compare && made_valid_i;
  assign valid_o        = offered_q && (from_q == Store || (from_q == Secret && secret_valid_i)
                                        || (from_q == Digest && digest_valid_i));
  assign beat_o         = from_q == Secret ? secret_i : from_q == Digest ? digest_i : stored_i;
  assign secret_ready_o = offered_q && from_q == Secret && ready_i;
  assign read_o         = !offered_q || comparing || (valid_o && ready_i);

  always_ff @(posedge clk_i) begin
    if (read_o) {offered_q, from_q, last_o} <= {asked, from, ends && last_beat};
    if (comparing && made_i != stored_i) rejected_o <= 1'b1;
    if (!rst_ni) {offered_q, rejected_o} <= '0;
  end
endmodule
