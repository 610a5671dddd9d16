// kyber_butterfly with only its sum and difference. Ranges and latency are the same.
// Its multiplier sets the clock, and is mapped up to 10% slower when flattened into the core.
(* keep_hierarchy *)
module mlkem_butterfly (
  input  logic                            clk_i, rst_ni,
  input  logic [kyber_pkg::LazyBits-1:0]  u_i, v_i,
  input  logic [kyber_pkg::CoeffBits-1:0] w_i,
  output logic [kyber_pkg::LazyBits-1:0]  sum_o, difference_o
);
  logic [kyber_pkg::CoeffBits-1:0] unused_short, unused_product;

  // The clear keeps u out of a shift-register cell, which is too slow to feed the adders.
  kyber_butterfly u_butterfly (
    .clk_i, .u_i, .v_i, .w_i, .clear_i(!rst_ni), .negate_i(1'b0),
    .sum_o, .difference_o, .short_o(unused_short), .product_o(unused_product)
  );
endmodule
