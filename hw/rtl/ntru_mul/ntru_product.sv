// Cyclic convolution of length N mod 2^Width, on streams: takes a, then b, and gives a * b.
// Each is ceil(N / Lanes) words of Lanes coefficients; b and the product are padded with zeros.
//
// The product is the circulant matrix of a times b. A pass makes Rows coefficients, at one word of
// b a cycle. The first pass runs while b arrives, and each pass's result leaves during the next.
// Ranges:  a is ternary (-1 is all ones) unless Wide is set.
// Timing:  independent of the data. The next a may enter right after b if Overlap is set, which
//          doubles its memory, and otherwise after the last step.
module ntru_product #(
  parameter int unsigned N       = 701,
  parameter int unsigned Width   = 13,
  parameter bit          Wide    = 1'b0,
  parameter int unsigned Lanes   = 32,
  parameter int unsigned Rows    = 32,
  parameter int unsigned Levels  = 1,
  parameter bit          Overlap = 1'b1
) (
  input  logic                   clk_i, rst_ni,
  input  logic                   valid_i,
  output logic                   ready_o,
  input  logic [Lanes*Width-1:0] data_i,
  output logic                   valid_o, last_o,
  input  logic                   ready_i,
  output logic [Lanes*Width-1:0] data_o
);
  localparam int unsigned Words       = (N + Lanes - 1) / Lanes;
  localparam int unsigned Passes      = (N + Rows - 1) / Rows;
  localparam int unsigned AddrWidth   = $clog2(Words);
  localparam int unsigned Diagonals   = Rows + Lanes - 1;
  localparam int unsigned StoredBits  = Wide ? Width : 2;
  localparam int unsigned ElementBits = toeplitz_pkg::element_bits(Wide, Width);
  localparam int unsigned Stages      = toeplitz_pkg::stages(Lanes, Levels);
  localparam int unsigned Latency     = 2 + toeplitz_pkg::latency(Wide, Width, Lanes, Levels);

  if (Stages == 0 || Lanes % (toeplitz_pkg::ChainLength << Levels) != 0) begin : gen_check_lanes
    $error("ntru_product: Lanes must be a multiple of 2^(Levels + 1)");
  end
  if (Rows == 0 || Rows % Lanes != 0 || 2 * Rows > N) begin : gen_check_rows
    $error("ntru_product: Rows must be a multiple of Lanes, and at most N / 2");
  end
  if (N % Lanes == 0 || Stages + 2 > Words) begin : gen_check_n
    $error("ntru_product: Lanes is too large for N, or divides it");
  end
  if (!Wide && Levels > 1) begin : gen_check_levels
    $error("ntru_product: a ternary operand allows Levels of 0 or 1");
  end

  logic [AddrWidth-1:0] a_word, b_word;
  logic                 load_a, load_b, idle, fill, step, pass_ends, drained;

  ntru_sequencer #(
    .Words(Words), .FillSteps(Rows / Lanes), .Passes(Passes), .Overlap(Overlap)
  ) u_sequencer (
    .clk_i, .rst_ni, .valid_i, .ready_o, .drained_i(drained),
    .load_a_o(load_a), .load_b_o(load_b), .a_word_o(a_word), .b_word_o(b_word),
    .idle_o(idle), .fill_o(fill), .step_o(step), .pass_ends_o(pass_ends)
  );

  logic [Lanes*StoredBits-1:0]      stored;
  logic [Diagonals*StoredBits-1:0]  diagonals;
  logic [Diagonals*ElementBits-1:0] matrix;
  logic [Lanes*Width-1:0]           vector;
  logic [Rows*Width-1:0]            terms;
  logic                             terms_valid, terms_last;

  for (genvar l = 0; l < Lanes; l++) begin : gen_lane
    assign stored[l*StoredBits+:StoredBits] = data_i[l*Width+:StoredBits];
  end

  for (genvar e = 0; e < Diagonals; e++) begin : gen_diagonal
    assign matrix[e*ElementBits+:ElementBits] =
        ElementBits'(signed'(diagonals[e*StoredBits+:StoredBits]));
  end

  // Both memories are written whether or not valid_i is set: the last write to a word counts.
  ntru_window #(
    .N(N), .Bits(StoredBits), .Lanes(Lanes), .Rows(Rows), .Banks(Overlap ? 2 : 1)
  ) u_window (
    .clk_i, .rst_ni,
    .load_i(load_a), .word_i(a_word), .data_i(stored),
    .idle_i(idle), .step_i(fill || step), .last_i(pass_ends), .diagonals_o(diagonals)
  );

  ntru_columns #(.Width(Lanes * Width), .Words(Words), .Stages(Stages)) u_columns (
    .clk_i, .load_i(load_b), .word_i(b_word), .data_i, .data_o(vector)
  );

  toeplitz_kernel #(
    .Width(Width), .Wide(Wide), .Rows(Rows), .Columns(Lanes), .Levels(Levels)
  ) u_kernel (
    .clk_i, .matrix_i(matrix), .vector_i(vector), .product_o(terms)
  );

  delay_line #(.Width(2), .Cycles(Latency)) u_tags (
    .clk_i, .rst_ni, .en_i(1'b1), .data_i({step, pass_ends}), .data_o({terms_valid, terms_last})
  );

  ntru_accumulator #(.N(N), .Width(Width), .Lanes(Lanes), .Rows(Rows)) u_accumulator (
    .clk_i, .rst_ni,
    .valid_i(terms_valid), .last_i(terms_last), .terms_i(terms), .drained_o(drained),
    .valid_o, .last_o, .ready_i, .data_o
  );
endmodule
