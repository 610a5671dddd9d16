// The units that work on while the steps go on: the multiplier, the inverter and HPS's sampler.
// They take the words of a step, or its keys, and their results wait in two queues.
module ntru_arithmetic #(
  parameter  int unsigned N         = 701,
  parameter  int unsigned Width     = 13,
  parameter  int unsigned Weight    = 0,
  parameter  int unsigned Lanes     = 32,
  parameter  int unsigned Rows      = 32,
  parameter  int unsigned Levels    = 3,
  parameter  int unsigned SortLanes = 8,
  localparam int unsigned KeysBits  = ntru_kem_pkg::ChunkKeys * ntru_kem_pkg::RandomKeyBits
) (
  input  logic                    clk_i, rst_ni,
  input  ntru_program_pkg::step_t step_i,
  input  logic                    valid_i, last_i,
  output logic                    ready_o,
  input  logic [Lanes*Width-1:0]  data_i,
  input  logic                    keys_valid_i, keys_last_i,
  input  logic [KeysBits-1:0]     keys_i,
  input  logic                    take_i,  // from the step's source
  output logic                    product_valid_o, digits_valid_o,
  output logic [Lanes*Width-1:0]  product_o,
  output logic [3*Lanes-1:0]      digits_o
);
  localparam int unsigned Words = ntru_kem_pkg::divide_up(N, Lanes);

  logic [Lanes*Width-1:0] product;
  logic                   operand_ready, product_valid, unused_last, unused_step;

  assign ready_o     = operand_ready || !step_i.multiply;
  assign unused_step = ^step_i;

  ntru_product #(
    .N(N), .Width(Width), .Wide(1'b1), .Lanes(Lanes), .Rows(Rows), .Levels(Levels), .Overlap(1'b1)
  ) u_product (
    .clk_i, .rst_ni, .valid_i(valid_i && step_i.multiply), .ready_o(operand_ready), .data_i,
    .valid_o(product_valid), .last_o(unused_last), .ready_i(1'b1), .data_o(product)
  );

  // A program starts to take a product at the latest when the next one has been started.
  ntru_queue #(.Width(Lanes * Width), .Depth(Words + Rows / Lanes + 1)) u_products (
    .clk_i, .rst_ni, .push_i(product_valid), .data_i(product),
    .valid_o(product_valid_o), .ready_i(take_i && step_i.product), .data_o(product_o)
  );

  logic [2*Lanes-1:0] residues, inverse, sample;
  logic [3*Lanes-1:0] digits;
  logic               inverts, binary_q, inverse_valid, sample_valid, pushes;

  assign inverts = valid_i && step_i.invert;
  assign pushes  = valid_i && step_i.push;

  always_ff @(posedge clk_i) if (inverts) binary_q <= step_i.binary;

  ntru_inverter #(.N(N), .Lanes(Lanes)) u_inverter (
    .clk_i, .rst_ni, .binary_i(binary_q),
    .valid_i(inverts), .start_i(inverts && last_i), .data_i(residues),
    .valid_o(inverse_valid), .data_o(inverse)
  );

  if (Weight == 0) begin : gen_hrss
    logic unused_keys;

    assign unused_keys            = ^{keys_valid_i, keys_last_i, keys_i, SortLanes};
    assign {sample_valid, sample} = '0;
  end else begin : gen_hps
    ntru_fixed_weight #(.N(N), .Weight(Weight), .Lanes(Lanes), .SortLanes(SortLanes)) u_sampler (
      .clk_i, .rst_ni, .valid_i(keys_valid_i), .last_i(keys_last_i), .data_i(keys_i),
      .valid_o(sample_valid), .data_o(sample)
    );
  end

  for (genvar l = 0; l < Lanes; l++) begin : gen_lane
    logic [1:0] digit;

    assign residues[2*l+:2] = data_i[l*Width+:2];
    assign digit            = sample_valid ? sample[2*l+:2] : inverse[2*l+:2];
    assign digits[3*l+:3]   = step_i.push ? data_i[l*Width+:3] : {digit[1], digit};
  end

  // A program has one polynomial at a time on its way here.
  ntru_queue #(.Width(3 * Lanes), .Depth(Words + 1)) u_digits (
    .clk_i, .rst_ni, .push_i(inverse_valid || sample_valid || pushes), .data_i(digits),
    .valid_o(digits_valid_o), .ready_i(take_i && step_i.digits), .data_o(digits_o)
  );
endmodule
