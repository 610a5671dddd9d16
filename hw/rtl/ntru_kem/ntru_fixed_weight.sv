// HPS's sampler: tags N - 1 random keys, sorts them, and gives the tags as words of digits, padded
// with zeros. It runs once after a reset, and neither side has back-pressure.
module ntru_fixed_weight #(
  parameter  int unsigned N          = 677,
  parameter  int unsigned Weight     = 254,
  parameter  int unsigned Lanes      = 32,
  parameter  int unsigned SortLanes  = 8,
  localparam int unsigned Keys       = ntru_kem_pkg::ChunkKeys,
  localparam int unsigned RandomBits = ntru_kem_pkg::RandomKeyBits
) (
  input  logic                       clk_i, rst_ni,
  input  logic                       valid_i, last_i,
  input  logic [Keys*RandomBits-1:0] data_i,
  output logic                       valid_o,
  output logic [2*Lanes-1:0]         data_o
);
  localparam int unsigned Width = RandomBits + 2, Chunks = (N - 1) / Keys;

  if (SortLanes != Keys && SortLanes != 2 * Keys) begin : gen_check_lanes
    $error("ntru_fixed_weight: SortLanes must be 4 or 8");
  end

  logic [$clog2(Chunks)-1:0] chunk_q;
  logic [Keys*Width-1:0]     keys, ordered;
  logic                      ordered_valid, ordered_last;

  always_ff @(posedge clk_i) begin
    if (valid_i) chunk_q <= chunk_q + 1'b1;
    if (!rst_ni) chunk_q <= '0;
  end

  for (genvar k = 0; k < Keys; k++) begin : gen_key
    // The last chunks in which this key has the tag 1 and the tag 2.
    localparam int unsigned Ones = (Weight / 2 - 1 - k) / Keys, Twos = (Weight - 1 - k) / Keys;

    logic [1:0] tag_q;

    always_ff @(posedge clk_i) begin
      if (valid_i && (32'(chunk_q) == Ones || 32'(chunk_q) == Twos)) tag_q <= tag_q << 1;
      if (!rst_ni) tag_q <= 2'd1;
    end

    // With the sign bit flipped, signed keys compare as unsigned ones.
    assign keys[k*Width+:Width] = {data_i[k*RandomBits+:RandomBits], tag_q} ^ (1 << (Width - 1));
  end

  // The sorter wants each half of a row in order.
  bitonic_network #(
    .Width(Width), .Lanes(Keys), .LastPhase($clog2(SortLanes / 2)), .Flags(2)
  ) u_chunk (
    .clk_i, .rst_ni, .flags_i({valid_i, valid_i && last_i}), .keys_i(keys),
    .flags_o({ordered_valid, ordered_last}), .keys_o(ordered)
  );

  logic [SortLanes*Width-1:0] row, sorted;
  logic                       row_valid, sorted_valid, sorted_last;

  if (SortLanes == Keys) begin : gen_single
    assign {row_valid, row} = {ordered_valid, ordered};
  end else begin : gen_pair
    // An odd number of chunks starts with one of all ones, which sorts last and has the tag 3.
    logic [Keys*Width-1:0] reversed_q;
    logic                  held_q;

    always_ff @(posedge clk_i) begin
      if (ordered_valid) begin
        for (int k = 0; k < Keys; k++) begin
          reversed_q[k*Width+:Width] <= ordered[(Keys-1-k)*Width+:Width];
        end
        held_q <= !held_q;
      end
      if (!rst_ni) {held_q, reversed_q} <= {Chunks % 2 == 1, {Keys * Width{1'b1}}};
    end

    assign {row_valid, row} = {ordered_valid && held_q, reversed_q, ordered};
  end

  merge_sorter #(
    .Width(Width), .Lanes(SortLanes), .Rows(ntru_kem_pkg::divide_up(N - 1, SortLanes))
  ) u_sorter (
    .clk_i, .rst_ni, .valid_i(row_valid), .last_i(ordered_last), .keys_i(row),
    .valid_o(sorted_valid), .last_o(sorted_last), .keys_o(sorted)
  );

  logic [2*SortLanes-1:0] digits;
  logic                   unused_ready, unused_last, unused_keys;

  for (genvar l = 0; l < SortLanes; l++) begin : gen_digit
    assign digits[2*l+:2] = ntru_kem_pkg::digit(sorted[l*Width+:2]);
  end

  assign unused_keys = ^sorted;

  gearbox #(.InWidth(2 * SortLanes), .OutWidth(2 * Lanes)) u_words (
    .clk_i, .rst_ni,
    .valid_i(sorted_valid), .ready_o(unused_ready), .data_i(digits), .last_i(sorted_last),
    .valid_o, .ready_i(1'b1), .data_o, .last_o(unused_last)
  );
endmodule
