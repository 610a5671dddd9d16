// Turns chunks into words of digits: one from each random byte, or five from each packed byte if
// trits_i is set. The digits from the polynomial's last place on are undefined.
module ntru_unpack_digits #(
  parameter  int unsigned Lanes     = 32,
  localparam int unsigned ChunkBits = ntru_kem_pkg::ChunkBits
) (
  input  logic                 clk_i, rst_ni,
  input  logic                 trits_i,
  input  logic                 valid_i, last_i,
  output logic                 ready_o,
  input  logic [ChunkBits-1:0] data_i,
  output logic                 valid_o,
  input  logic                 ready_i,
  output logic [2*Lanes-1:0]   data_o
);
  localparam int unsigned RandomBytes = ntru_kem_pkg::ChunkBytes;
  localparam int unsigned PackedBytes = ntru_kem_pkg::ChunkTritBytes;

  // The digit of weight power in each byte.
  function automatic logic [2*256-1:0] digit_table(int unsigned power);
    for (int unsigned b = 0; b < 256; b++) begin
      digit_table[2*b+:2] = {b / power % 3 == 2, b / power % 3 != 0};
    end
  endfunction

  logic [2*RandomBytes-1:0]  sampled;
  logic [10*PackedBytes-1:0] unpacked;

  for (genvar b = 0; b < RandomBytes; b++) begin : gen_random
    assign sampled[2*b+:2] = ntru_kem_pkg::residue(13'(data_i[8*b+:8]));
  end

  for (genvar j = 0; j < 5; j++) begin : gen_place
    localparam logic [2*256-1:0] Table = digit_table(3 ** j);

    for (genvar b = 0; b < PackedBytes; b++) begin : gen_packed
      assign unpacked[2*(5*b+j)+:2] = Table[{data_i[8*b+:8], 1'b0}+:2];
    end
  end

  logic [2*Lanes-1:0] sampled_word, unpacked_word;
  logic [1:0]         valid, ready, unused_last;

  gearbox #(.InWidth(2 * RandomBytes), .OutWidth(2 * Lanes)) u_sampled (
    .clk_i, .rst_ni, .valid_i(valid_i && !trits_i), .ready_o(ready[0]), .data_i(sampled), .last_i,
    .valid_o(valid[0]), .ready_i, .data_o(sampled_word), .last_o(unused_last[0])
  );

  gearbox #(.InWidth(10 * PackedBytes), .OutWidth(2 * Lanes)) u_unpacked (
    .clk_i, .rst_ni, .valid_i(valid_i && trits_i), .ready_o(ready[1]), .data_i(unpacked), .last_i,
    .valid_o(valid[1]), .ready_i, .data_o(unpacked_word), .last_o(unused_last[1])
  );

  assign ready_o = &ready;
  assign valid_o = |valid;
  assign data_o  = trits_i ? unpacked_word : sampled_word;
endmodule
