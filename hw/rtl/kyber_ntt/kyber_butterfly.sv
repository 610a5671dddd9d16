// Cooley-Tukey butterfly, which also multiplies and accumulates. With t = v_i * w_i / R mod q, each
// of the two sums is u_i + t, or u_i - t if its bit of negate_i is set. clear_i puts 0 for u_i.
// Ranges:  |u_i|, |v_i| < 4096 and |w_i| <= ShortMax; |sums| <= ShortMax + 2120; product_o in [0, q).
// Latency: 1 cycle to short_o, which is u_i within +-ShortMax; 3 to the rest. clear_i comes 2 cycles
//          after the operands and negate_i 3. One butterfly a cycle; no enable and no reset.
module kyber_butterfly (
  input  logic                                   clk_i,
  input  logic signed [kyber_pkg::LazyBits-1:0]  u_i, v_i,
  input  logic signed [kyber_pkg::CoeffBits-1:0] w_i,
  input  logic                                   clear_i,
  input  logic        [1:0]                      negate_i,
  output logic signed [kyber_pkg::CoeffBits-1:0] short_o,
  output logic        [2*kyber_pkg::LazyBits-1:0] sums_o,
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

  for (genvar i = 0; i < 2; i++) begin : gen_sum
    // A subtraction with a borrow bit, as in kyber_booth_row, so that the sign needs no LUTs of its own.
    logic unused_borrow;
    assign {sums_o[i*Lazy+:Lazy], unused_borrow} =
        {addend_q[Coeff-1], addend_q, 1'b0} - (negate_i[i] ? {t, 1'b0} : ~{t, 1'b0});
  end

  assign product_o = t[Coeff-1:0] + (t[Lazy-1] ? Coeff'(kyber_pkg::Q) : '0);
endmodule
