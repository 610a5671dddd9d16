// The ring of Kyber and ML-KEM, Z_q[x]/(x^256 + 1), and the number formats of its arithmetic units.
package kyber_pkg;
  localparam int Q    = 3329;
  localparam int Zeta = 17;  // a primitive 256th root of unity
  localparam int LogN = 8;

  localparam int CoeffBits = $clog2(Q);      // a residue: in [0, q), or signed within +-ShortMax
  localparam int LazyBits  = CoeffBits + 1;  // a signed sum that has not been reduced
  localparam int ShortMax  = 1792;
  localparam int LogR      = 14;  // kyber_mont_mul divides by R = 2^LogR

  // base^exponent mod q, for an exponent below 2^CoeffBits.
  function automatic integer power(input integer base, input integer exponent);
    power = 1;
    for (int i = CoeffBits - 1; i >= 0; i--) begin
      power = power * power % Q;
      if (exponent[i]) power = power * base % Q;
    end
  endfunction

  // The residue of x that lies in (-q/2, q/2).
  function automatic integer centred(input integer x);
    centred = (x % Q + Q + Q / 2) % Q - Q / 2;
  endfunction

  // A residue within +-ShortMax as kyber_mont_mul takes it: 64 * high + low, both halves signed.
  function automatic logic [CoeffBits-1:0] factor(input logic [CoeffBits-1:0] x);
    factor = (x + CoeffBits'(32)) ^ CoeffBits'(32);
  endfunction
endpackage
