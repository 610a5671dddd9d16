// The constants of Keccak-f[1600] and of the functions that FIPS 202 builds on it.
package keccak_pkg;
  /* verilator lint_off UNUSEDPARAM */  // no one core needs every function
  localparam int unsigned StateBits = 1600;
  localparam int unsigned Rounds    = 24;

  // Rates, in bits.
  localparam int unsigned Shake128Rate = StateBits - 2 * 128;
  localparam int unsigned Shake256Rate = StateBits - 2 * 256;
  localparam int unsigned Sha256Rate   = StateBits - 2 * 256;
  localparam int unsigned Sha512Rate   = StateBits - 2 * 512;

  // The byte behind a message: its domain bits and the first bit of the padding. The padding's
  // last bit is the last of the rate.
  localparam logic [7:0] ShaSuffix   = 8'h06;
  localparam logic [7:0] ShakeSuffix = 8'h1f;
  /* verilator lint_on UNUSEDPARAM */

  // How far rho turns lane (x, y): FIPS 202, Algorithm 2.
  function automatic integer rotation(input integer x, input integer y);
    integer column, row, next_row, t;
    rotation = 0;
    column   = 1;
    row      = 0;
    for (t = 0; t < 24; t = t + 1) begin
      if (column == x && row == y) rotation = (t + 1) * (t + 2) / 2 % 64;
      next_row = (2 * column + 3 * row) % 5;
      column   = row;
      row      = next_row;
    end
  endfunction

  // Seven steps of the shift register of Algorithm 5, which starts at 1. Bits 14:7 are its next
  // state, and bit j below them goes into bit 2^j - 1 of the round's constant.
  function automatic logic [14:0] next_constant(input logic [7:0] state);
    logic [7:0] r;
    integer j;
    r = state;
    for (j = 0; j < 7; j = j + 1) begin
      next_constant[j] = r[0];
      r = {r[6:0], 1'b0} ^ (r[7] ? 8'h71 : 8'h00);
    end
    next_constant[14:7] = r;
  endfunction
endpackage
