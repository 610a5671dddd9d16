// Stage number Stage of mlkem_transform: four butterflies, each on lanes i and i + 4.
// It is the layer on bit 7 - Stage of a coefficient's number, or on bit 1 + Stage of the inverse.
// Latency: 4 cycles. start_i, with inverse_i, comes a cycle before word 0, and so does start_o.
//          inverse_o holds from the cycle after start_i. word_o has no register.
module mlkem_layer #(
  parameter  int Stage = 0,
  localparam int Lazy  = kyber_pkg::LazyBits,
  localparam int Bits  = mlkem_pkg::Lanes * Lazy
) (
  input  logic            clk_i, rst_ni,
  input  logic            start_i, inverse_i,
  input  logic [Bits-1:0] word_i,
  output logic            start_o, inverse_o,
  output logic [Bits-1:0] word_o
);
  localparam int Coeff = kyber_pkg::CoeffBits;
  localparam int N     = 2 ** kyber_pkg::LogN;
  localparam int Words = mlkem_pkg::Words;
  localparam int Half  = mlkem_pkg::Lanes / 2;

  // The number of the coefficient in lane 2 * pair of a word, whose bit for the layer is 0.
  function automatic integer place(input integer layer, input integer word, input integer pair);
    integer others;
    others = Half * word + 2 * pair;
    place  = layer == 1 ? 2 * others : (others >> layer << (layer + 1)) + others % (1 << layer);
  endfunction

  // Those of FIPS 203, Algorithm 9, and then those of a cyclic inverse by decimation in time.
  function automatic logic [2*Words*16-1:0] twiddles(input integer pair);
    integer forward, inverse;
    for (int word = 0; word < Words; word++) begin
      forward = mlkem_pkg::bit_reverse7((N + place(7 - Stage, word, pair)) >> (8 - Stage));
      inverse = N - (place(1 + Stage, word, pair) % (2 << Stage) << (6 - Stage));
      twiddles[16*word+:16]         = 16'(kyber_pkg::factor_for(mlkem_pkg::zeta_to(forward)));
      twiddles[16*(Words+word)+:16] = 16'(kyber_pkg::factor_for(mlkem_pkg::zeta_to(inverse)));
    end
  endfunction

  logic [mlkem_pkg::IndexBits-1:0] index;
  logic [Bits-1:0]                 word_q;
  logic                            unused_valid, unused_free;

  mlkem_burst u_burst (.clk_i, .rst_ni, .start_i, .valid_o(unused_valid), .free_o(unused_free), .index_o(index));
  delay_line #(.Cycles(4)) u_start (.clk_i, .rst_ni, .en_i(1'b1), .data_i(start_i), .data_o(start_o));

  always_ff @(posedge clk_i) begin
    word_q <= word_i;
    if (start_i) inverse_o <= inverse_i;
  end

  for (genvar pair = 0; pair < Half / 2; pair++) begin : gen_pair
    localparam logic [2*Words*16-1:0] Twiddles = twiddles(pair);

    logic [Coeff-1:0] twiddle_q;

    always_ff @(posedge clk_i) twiddle_q <= Twiddles[{inverse_o, index, 4'd0}+:Coeff];

    for (genvar lane = 2 * pair; lane < 2 * pair + 2; lane++) begin : gen_lane
      mlkem_butterfly u_butterfly (
        .clk_i, .rst_ni, .u_i(word_q[lane*Lazy+:Lazy]), .v_i(word_q[(Half+lane)*Lazy+:Lazy]), .w_i(twiddle_q),
        .sum_o(word_o[lane*Lazy+:Lazy]), .difference_o(word_o[(Half+lane)*Lazy+:Lazy])
      );
    end
  end
endmodule
