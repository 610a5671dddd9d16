// The constants that one pair of lanes multiplies by, times R and centred. Combinational.
// The rows and layouts are those of kyber_ntt_pkg.
module kyber_twiddles #(
  parameter  int Lanes    = 16,
  parameter  int Pair     = 0,
  parameter  int Rows     = 20,
  localparam int StepBits = kyber_pkg::LogN - 1 - $clog2(Lanes),
  localparam int AddrBits = $clog2(Rows) + StepBits
) (
  input  logic [AddrBits-1:0]             addr_i,  // row and step
  output logic [kyber_pkg::CoeffBits-1:0] twiddle_o
);
  localparam int Q     = kyber_pkg::Q;
  localparam int N     = 2 ** kyber_pkg::LogN;
  localparam int M     = $clog2(Lanes);
  localparam int Steps = 2 ** StepBits;
  localparam int R     = 2 ** kyber_pkg::LogR % Q;
  localparam int OverR = kyber_pkg::power(R, Q - 2);
  localparam int Scale = R * kyber_pkg::power(N / 2, Q - 2) % Q;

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

  // The power of zeta in a row. The inverse is a cyclic transform by decimation in time, and then a
  // twist, so that it needs the same butterfly as FIPS 203's Algorithm 9.
  function automatic integer exponent(input logic [4:0] row, input integer step);
    integer layer, j;
    layer = 32'(row) % 8;
    j     = step * Lanes / 2 + Pair;
    if (row == kyber_ntt_pkg::RowTwistHigh || row == kyber_ntt_pkg::RowGammaHigh) j = j + N / 4;

    if (row >= kyber_ntt_pkg::RowOverR) exponent = 0;
    else if (row >= kyber_ntt_pkg::RowGammaLow) exponent = 2 * bit_reverse7(j) + 1;
    else if (layer == 0) exponent = N - j;
    else if (row < kyber_ntt_pkg::RowInverse) begin
      exponent = bit_reverse7((N + butterfly_index(layer, step)) >> (layer + 1));
    end else exponent = N - (butterfly_index(layer, step) % (1 << layer) << (7 - layer));
  endfunction

  function automatic logic [kyber_pkg::CoeffBits-1:0] entry(input integer addr);
    logic [4:0] row;
    integer     value;
    row = 5'(addr / Steps);
    if (row == kyber_ntt_pkg::RowTwistLow || row == kyber_ntt_pkg::RowTwistHigh) value = Scale;
    else value = row == kyber_ntt_pkg::RowOverR ? OverR : row == kyber_ntt_pkg::RowTimesR ? R : 1;
    value = value * R % Q * kyber_pkg::power(kyber_pkg::Zeta, exponent(row, addr % Steps));
    entry = kyber_pkg::factor(kyber_pkg::CoeffBits'(kyber_pkg::centred(value)));
  endfunction

  // Many entries repeat, so logic is smaller than a block RAM at every size.
  (* rom_style = "logic" *) logic [kyber_pkg::CoeffBits-1:0] entries[Rows*Steps];

  initial for (int addr = 0; addr < Rows * Steps; addr++) entries[addr] = entry(addr);

  assign twiddle_o = entries[addr_i];
endmodule
