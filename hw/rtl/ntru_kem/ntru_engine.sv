// One NTRU operation from reset, for kem_port: the stepper, and the units that its steps connect.
// It takes a beat of the request in any cycle. The time depends on no byte of it.
module ntru_engine #(
  parameter  int unsigned N         = 701,
  parameter  int unsigned Width     = 13,
  parameter  int unsigned Weight    = 0,
  parameter  int unsigned Lanes     = 32,
  parameter  int unsigned Rows      = 32,
  parameter  int unsigned Levels    = 3,
  parameter  int unsigned SortLanes = 8,
  parameter  int unsigned Beats     = 163,  // of the longest request
  localparam int unsigned IndexBits = $clog2(Beats + 1),
  localparam int unsigned ChunkBits = ntru_kem_pkg::ChunkBits
) (
  input  logic                 clk_i, rst_ni,
  input  kem_pkg::op_e         op_i,
  input  logic                 valid_i, last_i,
  input  logic [IndexBits-1:0] index_i,
  input  logic [ChunkBits-1:0] data_i,
  output logic                 valid_o, last_o,
  input  logic                 ready_i,
  output logic [ChunkBits-1:0] data_o
);
  localparam bit          Hrss     = Weight == 0;
  localparam int unsigned KeysBits = ntru_kem_pkg::ChunkKeys * ntru_kem_pkg::RandomKeyBits;

  ntru_program_pkg::step_t step;
  logic                    start, done;

  ntru_stepper #(.Hrss(Hrss)) u_stepper (
    .clk_i, .rst_ni, .op_i, .done_i(done), .start_o(start), .step_o(step)
  );

  // A reader that the step does not use is idle, and so is ready.
  logic [ChunkBits-1:0] chunk;
  logic                 chunk_valid, chunk_last, wide_ready, unpack_ready, bytes_ready;
  logic                 unpacks, copies;

  assign unpacks = step.iid || step.trits;
  assign copies  = step.secret || step.cipher;

  ntru_request #(.N(N), .Width(Width), .Hrss(Hrss), .Beats(Beats)) u_request (
    .clk_i, .rst_ni, .valid_i, .last_i, .index_i, .data_i, .start_i(start), .step_i(step),
    .valid_o(chunk_valid), .last_o(chunk_last), .data_o(chunk),
    .ready_i(wide_ready && unpack_ready && (bytes_ready || !copies))
  );

  logic [Lanes*Width-1:0] wide, product, word;
  logic [2*Lanes-1:0]     unpacked;
  logic [3*Lanes-1:0]     digits;
  logic                   wide_valid, unpacked_valid, product_valid, digits_valid;
  logic                   source_valid, take, spare, spare_q, invalid;
  logic                   word_valid, word_last, word_ready, operand_ready, pack_ready, sent;

  ntru_unpack_wide #(.N(N), .Width(Width), .Lanes(Lanes)) u_wide (
    .clk_i, .rst_ni,
    .valid_i(chunk_valid && step.wide), .last_i(chunk_last), .ready_o(wide_ready),
    .data_i(chunk[ntru_kem_pkg::ChunkLanes*Width-1:0]), .spare_o(spare),
    .valid_o(wide_valid), .ready_i(take), .data_o(wide)
  );

  ntru_unpack_digits #(.Lanes(Lanes)) u_digits (
    .clk_i, .rst_ni, .trits_i(step.trits),
    .valid_i(chunk_valid && unpacks), .last_i(chunk_last), .ready_o(unpack_ready), .data_i(chunk),
    .valid_o(unpacked_valid), .ready_i(take), .data_o(unpacked)
  );

  assign source_valid = step.product ? product_valid : step.digits ? digits_valid
                      : wide_valid || unpacked_valid || !(step.wide || unpacks);
  assign word_ready   = operand_ready && pack_ready;

  ntru_datapath #(.N(N), .Width(Width), .Weight(Weight), .Lanes(Lanes)) u_datapath (
    .clk_i, .rst_ni, .start_i(start), .step_i(step), .valid_i(source_valid), .take_o(take),
    .wide_i(wide), .product_i(product), .unpacked_i(unpacked), .digits_i(digits),
    .valid_o(word_valid), .last_o(word_last), .ready_i(word_ready), .data_o(word),
    .invalid_o(invalid)
  );

  ntru_arithmetic #(
    .N(N), .Width(Width), .Weight(Weight), .Lanes(Lanes), .Rows(Rows), .Levels(Levels),
    .SortLanes(SortLanes)
  ) u_arithmetic (
    .clk_i, .rst_ni, .step_i(step),
    .valid_i(word_valid), .last_i(word_last), .ready_o(operand_ready), .data_i(word),
    .keys_valid_i(chunk_valid && step.keys), .keys_last_i(chunk_last), .keys_i(chunk[KeysBits-1:0]),
    .take_i(take), .product_valid_o(product_valid), .digits_valid_o(digits_valid),
    .product_o(product), .digits_o(digits)
  );

  // The spare bits of the secret key, whose polynomial is trimmed, do not count.
  always_ff @(posedge clk_i) spare_q <= rst_ni && (spare_q || (spare && !step.trim));

  ntru_response #(.N(N), .Width(Width), .Lanes(Lanes)) u_response (
    .clk_i, .rst_ni, .decaps_i(op_i == kem_pkg::Decaps), .reject_i(spare_q || invalid),
    .start_i(start), .step_i(step), .done_o(sent),
    .word_valid_i(word_valid), .word_last_i(word_last), .word_ready_o(pack_ready), .word_i(word),
    .bytes_valid_i(chunk_valid && copies), .bytes_last_i(chunk_last), .bytes_ready_o(bytes_ready),
    .bytes_i(chunk),
    .valid_o, .last_o, .ready_i, .data_o
  );

  assign done = sent || (step.keys && chunk_valid && chunk_last) ||
                (word_valid && word_last && operand_ready && !step.pack_wide && !step.pack_trits);
endmodule
