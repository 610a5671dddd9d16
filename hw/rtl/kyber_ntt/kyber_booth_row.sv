// One row of a Booth multiplier: sum_o = sum_i + d * x_i mod 2^Width, for the radix-4 digit
// d = -2 * digit_i[2] + digit_i[1] + digit_i[0], which lies in [-2, 2]. Combinational.
// Each bit depends on six signals, so on six-input LUTs the row costs no more than a plain adder.
module kyber_booth_row #(
  parameter int unsigned Width = 13
) (
  input  logic [2:0]       digit_i,
  input  logic [Width-1:0] x_i,
  input  logic [Width-1:0] sum_i,
  output logic [Width-1:0] sum_o
);
  logic             negative, once, twice, unused_borrow;
  logic [Width-1:0] multiple;

  assign negative = digit_i[2];
  assign once     = digit_i[1] != digit_i[0];
  assign twice    = !once && digit_i[1] != negative;
  assign multiple = once ? x_i : twice ? x_i << 1 : '0;

  // Written as a subtraction, whose operands synthesis cannot swap: the carry chain must take
  // sum_i, or the multiple needs LUTs of its own. The extra low bit is the borrow in.
  assign {sum_o, unused_borrow} = {sum_i, 1'b0} - (negative ? {multiple, 1'b0} : ~{multiple, 1'b0});
endmodule
