// Sums of products secret * wide in Saber's ring, Lanes coefficients a word. The operands stay in
// the caller's memories, which answer an address one cycle later.
//
// The wide operand circles through a filter that holds Taps words of the secret. Each lap is a pass
// with the next Taps words, and the passes add up in saber_accumulator.
// Control: hold run_i, first_i and emit_i through the cycle of done_o; the next product may follow
//          at once. first_i starts a new sum, and emit_i gives the sum out. Dropping run_i abandons
//          a product, which is harmless in the first pass of a new sum. tag_i follows the result.
// Timing:  Taps + Words * Words / Taps cycles a product. The result leaves during the last pass,
//          lowest word first, one word a cycle, with no back-pressure.
module saber_product #(
  parameter  int unsigned Lanes      = 8,
  parameter  int unsigned Taps       = 8,
  parameter  int unsigned SecretMax  = 4,
  localparam int unsigned SecretBits = $clog2(SecretMax + 1) + 1,
  localparam int unsigned Bits       = saber_pkg::CoeffBits,
  localparam int unsigned Words      = saber_pkg::N / Lanes,
  localparam int unsigned AddrBits   = $clog2(Words)
) (
  input  logic                        clk_i, rst_ni,
  input  logic                        run_i, first_i, emit_i, tag_i,
  output logic                        done_o,
  output logic [AddrBits-1:0]         secret_addr_o,
  input  logic [Lanes*SecretBits-1:0] secret_i,  // two's complement in [-SecretMax, SecretMax]
  output logic [AddrBits-1:0]         wide_addr_o,
  input  logic [Lanes*Bits-1:0]       wide_i,
  output logic                        valid_o, tag_o,
  output logic [Lanes*Bits-1:0]       sum_o
);
  localparam int unsigned Levels   = $clog2(Lanes);
  localparam int unsigned Passes   = Words / Taps;
  localparam int unsigned Steps    = Taps + Passes * Words;
  localparam int unsigned StepBits = $clog2(Steps);
  localparam int unsigned Padding  = 1 - Levels % 2;  // the register that fast_fir may ask for
  localparam int unsigned Latency  = Levels + 4;      // from an address to its filtered word

  if (Lanes != 2 ** Levels || Lanes > 32) begin : gen_check_lanes
    $error("saber_product: Lanes must be a power of two, at most 32");
  end
  if (Taps < 1 || Taps != 2 ** $clog2(Taps) || 2 * Taps > Words) begin : gen_check_taps
    $error("saber_product: Taps must be a power of two, and Lanes * Taps at most 128");
  end

  logic [StepBits-1:0] step_q;
  logic [AddrBits-1:0] block;  // the lowest secret word of this lap
  logic [Taps-1:0]     load_q, load_q2;
  logic                odd_lap_q, filled;

  // Stage p takes its word at step p of each lap. The first Taps steps only fill the filter.
  assign wide_addr_o   = step_q[AddrBits-1:0];
  assign block         = AddrBits'(step_q >> AddrBits) << $clog2(Taps);
  assign secret_addr_o = block | (~wide_addr_o & AddrBits'(Taps - 1));
  assign filled        = run_i && step_q >= StepBits'(Taps);

  always_ff @(posedge clk_i) begin
    step_q    <= run_i && !done_o && rst_ni ? step_q + 1'b1 : '0;
    done_o    <= run_i && rst_ni && step_q == StepBits'(Steps - 2);
    odd_lap_q <= step_q[AddrBits];
    for (int p = 0; p < Taps; p++) load_q[p] <= wide_addr_o == AddrBits'(p);
  end

  logic [Lanes*SecretBits-1:0] secret_q;
  logic [Lanes*Bits-1:0]       wide_d, wide_q, filtered_d, filtered;

  // x^N = -1, so the wide operand changes sign with each lap.
  for (genvar i = 0; i < Lanes; i++) begin : gen_sign
    digit_adder #(.Width(Bits)) u_sign (
      .digit_i({odd_lap_q, odd_lap_q, 1'b1}), .x_i(wide_i[i*Bits+:Bits]),
      .sum_i(Bits'(0)), .sum_o(wide_d[i*Bits+:Bits])
    );
  end

  always_ff @(posedge clk_i) {load_q2, secret_q, wide_q} <= {load_q, secret_i, wide_d};

  fast_fir #(.Width(Bits), .Levels(Levels), .Taps(Taps), .TapMax(SecretMax)) u_filter (
    .clk_i, .load_i(load_q2), .taps_i(secret_q), .x_i(wide_q), .y_o(filtered_d)
  );
  delay_line #(.Width(Lanes * Bits), .Cycles(Padding)) u_filtered (
    .clk_i, .rst_ni(1'b1), .en_i(1'b1), .data_i(filtered_d), .data_o(filtered)
  );

  // The accumulator reads its memory first, so it hears of each word a cycle early.
  logic coming, first, emit, tag;

  delay_line #(.Width(4), .Cycles(Latency - 1)) u_control (
    .clk_i, .rst_ni, .en_i(1'b1),
    .data_i({filled, first_i, emit_i, tag_i}), .data_o({coming, first, emit, tag})
  );
  saber_accumulator #(.Lanes(Lanes), .Taps(Taps)) u_accumulator (
    .clk_i, .rst_ni, .coming_i(coming), .first_i(first), .emit_i(emit),
    .word_i(filtered), .valid_o, .sum_o
  );

  always_ff @(posedge clk_i) tag_o <= tag;
endmodule
