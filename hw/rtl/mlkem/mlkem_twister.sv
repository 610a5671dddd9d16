// Multiplies what leaves mlkem_transform, pair by pair. After the NTT the factor is the pair's gamma
// (FIPS 203, Algorithm 11). After the inverse it is the twist that completes that, times the scale
// that mlkem_compressor needs for the row.
// Ranges:  word_i below 4096 in size; word_o within +-2120.
// Latency: 3 cycles. start_i, with row_i, comes two cycles before word 0.
module mlkem_twister #(
  parameter  int Rank  = 3,
  localparam int Lanes = mlkem_pkg::Lanes,
  localparam int Lazy  = kyber_pkg::LazyBits
) (
  input  logic                  clk_i, rst_ni,
  input  logic                  start_i,
  input  logic [1:0]            row_i,
  input  logic [Lanes*Lazy-1:0] word_i,
  output logic [Lanes*Lazy-1:0] word_o
);
  localparam int Q     = kyber_pkg::Q;
  localparam int N     = 2 ** kyber_pkg::LogN;
  localparam int Coeff = kyber_pkg::CoeffBits;
  localparam int Words = mlkem_pkg::Words;

  // The row of m is v less the product, and has lost a factor R that the noise brings to the others.
  function automatic logic [4*Words*16-1:0] factors(input integer pair);
    integer gamma, twist, u_scale, v_scale;
    u_scale = Q - 2 ** mlkem_pkg::du(Rank);
    v_scale = Q - 2 ** mlkem_pkg::dv(Rank);
    for (int word = 0; word < Words; word++) begin
      gamma = mlkem_pkg::zeta_to(2 * mlkem_pkg::bit_reverse7(Lanes / 2 * word + pair % 2 * 2 + pair / 2) + 1);
      twist = mlkem_pkg::zeta_to(N - 2 * word - pair % 2 - pair / 2 * N / 4) * kyber_pkg::power(N / 2, Q - 2) % Q;
      factors[16*(mlkem_pkg::RowNone*Words+word)+:16] = 16'(kyber_pkg::factor_for(gamma));
      factors[16*(mlkem_pkg::RowM*Words+word)+:16]    = 16'(kyber_pkg::factor_for(twist * 2 * kyber_pkg::R % Q));
      factors[16*(mlkem_pkg::RowV*Words+word)+:16]    = 16'(kyber_pkg::factor_for(twist * v_scale % Q));
      factors[16*(mlkem_pkg::RowU*Words+word)+:16]    = 16'(kyber_pkg::factor_for(twist * u_scale % Q));
    end
  endfunction

  logic [mlkem_pkg::IndexBits-1:0] index;
  logic [1:0]                      row_q;
  logic                            unused_valid, unused_free;

  mlkem_burst u_burst (.clk_i, .rst_ni, .start_i, .valid_o(unused_valid), .free_o(unused_free), .index_o(index));

  always_ff @(posedge clk_i) if (start_i) row_q <= row_i;

  for (genvar pair = 0; pair < Lanes / 2; pair++) begin : gen_pair
    localparam logic [4*Words*16-1:0] Factors = factors(pair);

    logic [Coeff-1:0] factor_q;

    always_ff @(posedge clk_i) factor_q <= Factors[{row_q, index, 4'd0}+:Coeff];

    for (genvar lane = 2 * pair; lane < 2 * pair + 2; lane++) begin : gen_lane
      (* keep_hierarchy *)  // for speed, as in mlkem_butterfly
      kyber_mont_mul u_mul (.clk_i, .v_i(word_i[lane*Lazy+:Lazy]), .w_i(factor_q), .t_o(word_o[lane*Lazy+:Lazy]));
    end
  end
endmodule
