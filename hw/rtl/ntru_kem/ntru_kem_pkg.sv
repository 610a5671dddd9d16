// NTRU's sizes, and arithmetic on digits mod 3. A digit is 0, 1 or -1, in two bits.
package ntru_kem_pkg;
  // A beat, and the most that is read from a request or added to a response in one cycle.
  localparam int unsigned ChunkBytes = 16;
  localparam int unsigned ChunkBits  = 8 * ChunkBytes;

  // What a chunk holds: wide coefficients, bytes of packed digits, or keys to sort.
  localparam int unsigned ChunkLanes     = 8;
  localparam int unsigned ChunkTritBytes = 2;
  localparam int unsigned ChunkKeys      = 4;

  localparam int unsigned RandomKeyBits = 30;
  localparam int unsigned SecretBytes   = 32;

  function automatic int unsigned divide_up(int unsigned a, int unsigned b);
    divide_up = (a + b - 1) / b;
  endfunction

  function automatic int unsigned trit_bytes(int unsigned n);
    trit_bytes = divide_up(n - 1, 5);
  endfunction

  function automatic int unsigned wide_bytes(int unsigned n, int unsigned width);
    wide_bytes = divide_up((n - 1) * width, 8);
  endfunction

  // The random bytes for f and g, or for r and m.
  function automatic int unsigned sample_bytes(int unsigned n, bit hrss);
    sample_bytes = n - 1 + (hrss ? n - 1 : (n - 1) * RandomKeyBits / 8);
  endfunction

  function automatic int unsigned secret_key_bytes(int unsigned n, int unsigned width);
    secret_key_bytes = 2 * trit_bytes(n) + wide_bytes(n, width) + SecretBytes;
  endfunction

  function automatic logic [1:0] negate(logic [1:0] a);
    negate = {a[0] && !a[1], a[0]};
  endfunction

  function automatic logic [1:0] add(logic [1:0] a, logic [1:0] b);
    add = !a[0] ? b : !b[0] ? a : a[1] == b[1] ? {!a[1], 1'b1} : 2'b00;
  endfunction

  // The digit of a number from 0 to 3.
  function automatic logic [1:0] digit(logic [1:0] value);
    digit = {value == 2'd2, ^value};
  endfunction

  // The residue of a two's complement number. As 4 is 1 mod 3, it is the sum of the pairs of bits,
  // taken here in threes, which fill a LUT.
  function automatic logic [1:0] residue(logic [12:0] value);
    residue = add(add(add(add(digit(value[1:0]), digit(value[3:2])), digit(value[5:4])),
                      add(add(digit(value[7:6]), digit(value[9:8])), digit(value[11:10]))),
                  {2{value[12]}});
  endfunction
endpackage
