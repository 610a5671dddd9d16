// The ring of Kyber and ML-KEM, Z_q[x]/(x^256 + 1), and the number formats of its arithmetic units.
package kyber_pkg;
  localparam int Q    = 3329;
  localparam int Zeta = 17;  // a primitive 256th root of unity
  localparam int LogN = 8;

  localparam int CoeffBits = $clog2(Q);      // a residue: in [0, q), or signed within +-ShortMax
  localparam int LazyBits  = CoeffBits + 1;  // a signed sum that has not been reduced
  localparam int ShortMax  = 1792;
  localparam int R         = 2 ** 14 % Q;    // what kyber_mont_mul divides by

  // base^exponent mod q, for an exponent below 2^CoeffBits.
  function automatic integer power(input integer base, input integer exponent);
    power = 1;
    for (int i = CoeffBits - 1; i >= 0; i--) begin
      power = power * power % Q;
      if (exponent[i]) power = power * base % Q;
    end
  endfunction

  // A residue within +-ShortMax as kyber_mont_mul takes it: 64 * high + low, both halves signed.
  function automatic logic [CoeffBits-1:0] factor(input logic [CoeffBits-1:0] x);
    factor = (x + CoeffBits'(32)) ^ CoeffBits'(32);
  endfunction

  // The factor that makes kyber_mont_mul multiply by x, for x in [0, q).
  function automatic logic [CoeffBits-1:0] factor_for(input integer x);
    factor_for = factor(CoeffBits'((x * R + Q / 2) % Q - Q / 2));
  endfunction
endpackage
