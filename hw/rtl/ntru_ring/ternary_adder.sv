// sum_o = x_i + factor_i * y_i on Count digits mod 3. Combinational.
// Digits and the factor are planes {minus, plus}, which mark the -1s and the +1s. Every bit of the
// sum depends on six signals.
// A factor with both bits set adds the plus planes mod 2.
module ternary_adder #(
  parameter int unsigned Count = 701
) (
  input  logic [1:0]         factor_i,
  input  logic [2*Count-1:0] x_i, y_i,
  output logic [2*Count-1:0] sum_o
);
  logic [Count-1:0] x_minus, x_plus, y_minus, y_plus;

  assign {x_minus, x_plus} = x_i;
  assign {y_minus, y_plus} = y_i;

  function automatic logic [2*Count-1:0] add(logic [Count-1:0] a_minus, a_plus, b_minus, b_plus);
    logic [Count-1:0] differ;
    differ = (a_plus | b_minus) ^ (a_minus | b_plus);
    add    = {(a_plus | b_plus) ^ differ, (a_minus | b_minus) ^ differ};
  endfunction

  // The factor chooses last. If it scaled y first, synthesis would spend LUTs on that term.
  always_comb begin
    unique case (factor_i)
      2'b00: sum_o = x_i;
      2'b01: sum_o = add(x_minus, x_plus, y_minus, y_plus);
      2'b10: sum_o = add(x_minus, x_plus, y_plus, y_minus);
      2'b11: sum_o = {Count'(0), x_plus ^ y_plus};
    endcase
  end
endmodule
