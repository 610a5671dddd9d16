// Cooley-Tukey butterfly, which also multiplies and accumulates. With t = v_i * w / R mod q and
// w_i = factor(w), it gives u_i + t and u_i - t. negate_i swaps the two; clear_i puts 0 for u_i.
// Ranges:  |u_i|, |v_i| < 4096 and |w| <= ShortMax. The sum and the difference are at most
//          ShortMax + 2120 in size, so they can be the next u_i and v_i. product_o is t in [0, q).
// Latency: 1 cycle to short_o, which is u_i within +-ShortMax; 3 to the rest. clear_i comes 2
//          cycles after the operands and negate_i 3. One butterfly a cycle; no enable and no reset.
module kyber_butterfly (
  input  logic                                   clk_i,
  input  logic signed [kyber_pkg::LazyBits-1:0]  u_i, v_i,
  input  logic        [kyber_pkg::CoeffBits-1:0] w_i,
  input  logic                                   clear_i, negate_i,
  output logic signed [kyber_pkg::LazyBits-1:0]  sum_o, difference_o,
  output logic signed [kyber_pkg::CoeffBits-1:0] short_o,
  output logic        [kyber_pkg::CoeffBits-1:0] product_o
);
  localparam int Lazy  = kyber_pkg::LazyBits;
  localparam int Coeff = kyber_pkg::CoeffBits;

  logic signed [Lazy-1:0]  t;
  logic signed [Coeff-1:0] short_d, short_q2, addend_q;

  kyber_mont_mul u_mul (.clk_i, .v_i, .w_i, .t_o(t));

  // u is reduced while it waits for t, so no reduction follows the sums.
  kyber_shorten u_shorten (.lazy_i(u_i), .short_o(short_d));

  always_ff @(posedge clk_i) begin
    short_o  <= short_d;
    short_q2 <= short_o;
    addend_q <= clear_i ? '0 : short_q2;
  end

  // Subtractions with a place for the borrow, so that the sign of t needs no LUTs of its own.
  logic [Lazy:0] addend, signed_t;
  logic [1:0]    unused_borrows;

  assign addend   = {addend_q[Coeff-1], addend_q, 1'b0};
  assign signed_t = negate_i ? ~{t, 1'b0} : {t, 1'b0};

  assign {sum_o, unused_borrows[0]}        = addend - ~signed_t;
  assign {difference_o, unused_borrows[1]} = addend - signed_t;

  assign product_o = t[Coeff-1:0] + (t[Lazy-1] ? Coeff'(kyber_pkg::Q) : '0);
endmodule
