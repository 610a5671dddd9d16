// What all three Saber sets share: the ring Z_q[x] / (x^N + 1) with q = 2^CoeffBits.
package saber_pkg;
  localparam int unsigned N         = 256;
  localparam int unsigned CoeffBits = 13;
  localparam int unsigned MaxRank   = 4;
endpackage
