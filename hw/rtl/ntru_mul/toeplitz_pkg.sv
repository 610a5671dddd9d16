// The shape of the Toeplitz kernel, for the modules that feed it and that collect from it.
package toeplitz_pkg;
  // Adders between two registers of a leaf.
  localparam int unsigned ChainLength = 2;

  // Bits of a matrix element. Small elements lie in [-2, 2].
  function automatic int unsigned element_bits(bit wide, int unsigned coeff_bits);
    element_bits = wide ? coeff_bits : 3;
  endfunction

  // Radix-4 digits of a matrix element.
  function automatic int unsigned digits(bit wide, int unsigned coeff_bits);
    digits = wide ? (coeff_bits + 1) / 2 : 1;
  endfunction

  // Pipeline stages of a leaf. Stage s takes its share of the vector s cycles after the matrix.
  function automatic int unsigned stages(int unsigned columns, int unsigned levels);
    stages = (columns >> levels) / ChainLength;
  endfunction

  // Cycles from the matrix to the product.
  function automatic int unsigned latency(bit wide, int unsigned coeff_bits, int unsigned columns,
                                          int unsigned levels);
    latency = (levels == 0 ? 1 : 2 * levels - 1) + stages(columns, levels) +
              $clog2(digits(wide, coeff_bits));
  endfunction
endpackage
