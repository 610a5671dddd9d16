// The units of data in saber_kem. A beat is 32 bytes, so every seed and digest is one beat, and
// every field of a key or ciphertext is whole beats: a polynomial of w-bit coefficients takes w.
// A word is Lanes coefficients, which is what the multiplier takes in a cycle.
package saber_kem_pkg;
  localparam int unsigned Width       = 256;
  localparam int unsigned Lanes       = 16;
  localparam int unsigned RoundedBits = 10;  // log2 p

  // 256 and 13 are saber_pkg's N and CoeffBits, as Yosys lets no package name another.
  localparam int unsigned Words    = 256 / Lanes;
  localparam int unsigned WordBits = $clog2(Words);
  localparam int unsigned WideBits = 13 * Lanes;

  // Places in saber_kem_store. Key generation and decapsulation keep two values ahead of the
  // key or ciphertext; encapsulation keeps the key from place 0 and the ciphertext behind it.
  localparam int unsigned PlaceBits      = 7;
  localparam int unsigned RejectionPlace = 1;  // z, behind the secret's seed or H(pk)
  localparam int unsigned PublicPlace    = 2;

  // The wide operand of a product: an entry of A, or a polynomial of b or of the received b'.
  typedef enum logic [1:0] {Matrix, Key, Cipher} operand_e;

  typedef struct packed {
    operand_e   operand;
    logic [1:0] index;        // of the secret polynomial, and of that of b or b'
    logic [1:0] sum;          // which of the open sums it joins
    logic       first, last;  // of that sum
  } product_t;
endpackage
