// The powers of zeta that one pair of lanes multiplies by, as factors of kyber_mont_mul.
// The rows and layouts are those of kyber_ntt_pkg.
// Latency: 1 cycle; the address is registered and the factor is not.
module kyber_twiddles #(
  parameter  int Lanes    = 16,
  parameter  int Pair     = 0,
  localparam int StepBits = kyber_pkg::LogN - 1 - $clog2(Lanes)
) (
  input  logic                            clk_i,
  input  logic [3:0]                      row_i,
  input  logic [StepBits-1:0]             step_i,
  output logic [kyber_pkg::CoeffBits-1:0] factor_o
);
  localparam int Q     = kyber_pkg::Q;
  localparam int N     = 2 ** kyber_pkg::LogN;
  localparam int M     = $clog2(Lanes);
  localparam int Steps = 2 ** StepBits;
  localparam int Scale = kyber_pkg::R * kyber_pkg::power(N / 2, Q - 2) % Q;  // R / 128

  function automatic integer bit_reverse7(input integer x);
    bit_reverse7 = 0;
    for (int i = 0; i < 7; i++) bit_reverse7 = bit_reverse7 * 2 + (x >> i) % 2;
  endfunction

  // The index of the first coefficient of this pair's butterfly.
  function automatic integer butterfly_index(input integer layer, input integer step);
    integer others;
    others = step * Lanes + 2 * Pair;
    if (layer >= M) butterfly_index = (others >> layer << (layer + 1)) + others % (1 << layer);
    else butterfly_index = 2 * (step * Lanes + ((Pair * Lanes + Pair) >> (M - layer)) % Lanes);
  endfunction

  // The forward layers and gamma are those of FIPS 203, Algorithms 9 and 11. The inverse is a
  // cyclic transform by decimation in time and then a twist, so it can use the forward butterfly.
  function automatic integer twiddle(input logic [3:0] row, input integer step);
    integer layer, j, exponent;
    logic   twist;
    layer = 32'(row[2:0]);
    twist = row == kyber_ntt_pkg::RowTwistLow || row == kyber_ntt_pkg::RowTwistHigh;
    j     = step * Lanes / 2 + Pair;
    if (row == kyber_ntt_pkg::RowTwistHigh || row == kyber_ntt_pkg::RowGammaHigh) j = j + N / 4;

    if (twist) exponent = N - j;
    else if (row == kyber_ntt_pkg::RowGammaLow || row == kyber_ntt_pkg::RowGammaHigh) begin
      exponent = 2 * bit_reverse7(j) + 1;
    end else if (row < kyber_ntt_pkg::RowInverse) begin
      exponent = bit_reverse7((N + butterfly_index(layer, step)) >> (layer + 1));
    end else exponent = N - (butterfly_index(layer, step) % (1 << layer) << (7 - layer));

    twiddle = (twist ? Scale : 1) * kyber_pkg::power(kyber_pkg::Zeta, exponent) % Q;
  endfunction

  // Many entries repeat, so logic is smaller than a block RAM at every size. The table is backwards
  // and indexed through an inverter, or synthesis would move it to before the address register.
  (* rom_style = "logic" *) logic [kyber_pkg::CoeffBits-1:0] entries[16*Steps];

  initial begin
    for (int i = 0; i < 16 * Steps; i++) begin
      entries[16*Steps-1-i] = kyber_pkg::factor_for(twiddle(4'(i / Steps), i % Steps));
    end
  end

  logic [StepBits+3:0] addr;

  kyber_local_reg #(.Width(StepBits + 4)) u_addr (.clk_i, .d_i({row_i, step_i}), .q_o(addr));

  assign factor_o = entries[~addr];
endmodule
