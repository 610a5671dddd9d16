// Draws Count words of Bits each from a sponge that runs SHAKE128.
//
// start_i comes in the cycle in which the sponge takes the seed, and busy_o holds until the sponge
// is free again. Unless ready_i stops it, 64 bits flow each cycle, with 3 idle cycles in every 24.
module saber_kem_expander #(
  parameter  int unsigned Bits  = 208,
  parameter  int unsigned Count = 144,
  localparam int unsigned Rate  = keccak_pkg::Shake128Rate
) (
  input  logic            clk_i, rst_ni,
  input  logic            start_i,
  output logic            busy_o,
  input  logic            done_i,
  input  logic [Rate-1:0] state_i,
  output logic            squeeze_o,
  output logic            valid_o,
  input  logic            ready_i,
  output logic [Bits-1:0] word_o
);
  localparam int unsigned Blocks    = (Bits * Count + Rate - 1) / Rate;
  localparam int unsigned LastLanes = (Bits * Count - (Blocks - 1) * Rate) / 64;
  localparam int unsigned BlockBits = $clog2(Blocks);

  logic [BlockBits-1:0] block_q;
  logic [63:0]          lane;
  logic                 last_block, block_ready, lane_valid, lane_ready, unused_lane_last, unused_word_last;

  assign last_block = block_q == BlockBits'(Blocks - 1);
  assign squeeze_o  = busy_o && done_i && block_ready;

  always_ff @(posedge clk_i) begin
    if (start_i) busy_o <= 1'b1;
    if (squeeze_o) begin
      block_q <= block_q + 1'b1;
      busy_o  <= !last_block;
    end
    if (!rst_ni) begin
      block_q <= '0;
      busy_o  <= 1'b0;
    end
  end

  keccak_squeezer #(.Rate(Rate), .Width(64)) u_squeezer (
    .clk_i, .rst_ni,
    .valid_i(busy_o && done_i), .ready_o(block_ready), .block_i(state_i),
    .words_i(last_block ? 5'(LastLanes) : 5'(Rate / 64)),
    .valid_o(lane_valid), .ready_i(lane_ready), .last_o(unused_lane_last), .data_o(lane)
  );
  gearbox #(.InWidth(64), .OutWidth(Bits)) u_words (
    .clk_i, .rst_ni,
    .valid_i(lane_valid), .ready_o(lane_ready), .data_i(lane), .last_i(1'b0),
    .valid_o, .ready_i, .data_o(word_o), .last_o(unused_word_last)
  );
endmodule
