// Turns finished sums into what the scheme keeps of them, by the operand they were made from:
//   Matrix: rounded and packed, as b or b';
//   Key:    with the message added, cut to TailBits and packed, as the ciphertext's tail;
//   Cipher: less the received tail, cut to one bit, as the message.
// It holds the message, which is whole from message_valid_o until encryption uses it up. hashed_i
// sets it to digest_i, which in key generation is rho.
// Sums come a word a cycle, with next_word_i a cycle ahead, and nothing can make them wait.
module saber_kem_rounder #(
  parameter  int unsigned TailBits = 4,
  localparam int unsigned Width    = saber_kem_pkg::Width,
  localparam int unsigned WordBits = saber_kem_pkg::WordBits
) (
  input  logic                               clk_i, rst_ni,
  input  logic                               tail_valid_i,
  output logic                               tail_ready_o,
  input  logic [Width-1:0]                   beat_i,
  input  logic                               hashed_i,
  input  logic [Width-1:0]                   digest_i,
  input  logic [WordBits-1:0]                next_word_i,
  input  logic                               valid_i,
  input  saber_kem_pkg::operand_e            operand_i,
  input  logic [saber_kem_pkg::WideBits-1:0] sum_i,
  output logic                               valid_o,
  output logic [Width-1:0]                   beat_o,
  output logic                               message_valid_o,
  output logic [Width-1:0]                   message_o
);
  localparam int unsigned Lanes   = saber_kem_pkg::Lanes;
  localparam int unsigned Bits    = saber_pkg::CoeffBits;
  localparam int unsigned Rounded = saber_kem_pkg::RoundedBits;

  logic [Lanes*TailBits-1:0] unpacked, received, tail;
  logic [Lanes*Rounded-1:0]  rounded;
  logic [Lanes-1:0]          decrypted;
  logic [WordBits-1:0]       unpacked_word_q;
  logic [Width-1:0]          vector_beat, tail_beat;
  logic                      unpacked_valid, vector_valid, tail_valid, last_decrypted;
  logic [2:0]                unused_last;
  logic [1:0]                unused_ready;

  gearbox #(.InWidth(Width), .OutWidth(Lanes * TailBits)) u_unpacker (
    .clk_i, .rst_ni, .valid_i(tail_valid_i), .ready_o(tail_ready_o), .data_i(beat_i), .last_i(1'b0),
    .valid_o(unpacked_valid), .ready_i(1'b1), .data_o(unpacked), .last_o(unused_last[0])
  );
  sliced_ram #(.Width(Lanes * TailBits), .Depth(saber_kem_pkg::Words)) u_received (
    .clk_i,
    .we_i(unpacked_valid), .waddr_i(unpacked_word_q), .wdata_i(unpacked),
    .re_i(1'b1), .raddr_i(next_word_i), .rdata_o(received)
  );

  for (genvar i = 0; i < Lanes; i++) begin : gen_lane
    logic [TailBits-1:0] top;  // of the sum modulo p
    logic [TailBits-2:0] unused_fraction;
    logic                unused_low;

    assign top        = sum_i[i*Bits+Rounded-1-:TailBits];
    assign unused_low = ^sum_i[i*Bits+:Bits-Rounded];

    assign rounded[i*Rounded+:Rounded]     = sum_i[i*Bits+Bits-1-:Rounded];
    assign tail[i*TailBits+:TailBits]      = top ^ {message_o[i], (TailBits - 1)'(0)};
    assign {decrypted[i], unused_fraction} = top - received[i*TailBits+:TailBits];
  end

  assign last_decrypted = valid_i && operand_i == saber_kem_pkg::Cipher && next_word_i == '0;

  always_ff @(posedge clk_i) begin
    // Decryption shifts the message in, and encryption shifts it out.
    if (hashed_i) message_o <= digest_i;
    else if (valid_i && operand_i != saber_kem_pkg::Matrix) message_o <= {decrypted, message_o[Width-1:Lanes]};

    if (hashed_i || last_decrypted) message_valid_o <= 1'b1;
    if (unpacked_valid) unpacked_word_q <= unpacked_word_q + 1'b1;
    if (!rst_ni) {message_valid_o, unpacked_word_q} <= '0;
  end

  gearbox #(.InWidth(Lanes * Rounded), .OutWidth(Width)) u_vector_packer (
    .clk_i, .rst_ni, .valid_i(valid_i && operand_i == saber_kem_pkg::Matrix),
    .ready_o(unused_ready[0]), .data_i(rounded), .last_i(1'b0),
    .valid_o(vector_valid), .ready_i(1'b1), .data_o(vector_beat), .last_o(unused_last[1])
  );
  gearbox #(.InWidth(Lanes * TailBits), .OutWidth(Width)) u_tail_packer (
    .clk_i, .rst_ni, .valid_i(valid_i && operand_i == saber_kem_pkg::Key),
    .ready_o(unused_ready[1]), .data_i(tail), .last_i(1'b0),
    .valid_o(tail_valid), .ready_i(1'b1), .data_o(tail_beat), .last_o(unused_last[2])
  );

  assign valid_o = vector_valid || tail_valid;
  assign beat_o  = tail_valid ? tail_beat : vector_beat;
endmodule
