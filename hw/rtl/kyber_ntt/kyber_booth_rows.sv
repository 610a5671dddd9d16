// Three chained Booth rows: sum_o + carry_o = factor_i * x_i. Combinational.
// Three rows have only two adders, so the carry that completes the first row is left to the user.
// Ranges: x_i is not the most negative number.
module kyber_booth_rows #(
  parameter int unsigned Width = 13
) (
  input  logic signed [5:0]       factor_i,
  input  logic signed [Width-1:0] x_i,
  output logic signed [Width+4:0] sum_o,
  output logic                    carry_o
);
  // d * x for the digit d = -2 * bits[2] + bits[1] + bits[0], less 1 if bits[2] is set.
  function automatic logic [Width:0] row(input logic [2:0] bits, input logic [Width:0] x);
    row = (bits[1] != bits[0] ? x : bits[2] != bits[1] ? x << 1 : '0) ^ {(Width + 1){bits[2]}};
  endfunction

  // sum / 4 + d * x. A bit of it depends on six signals, so the row shares the adder's LUTs, if the
  // carry chain takes sum: hence a subtraction, whose operands synthesis cannot swap. Two places
  // below bit 0 bring the carry in, and fill the slow inputs of the first carry block.
  function automatic logic [Width+2:0] add_row(input logic [Width:2] sum, input logic [2:0] bits,
                                               input logic [Width:0] x);
    add_row = {{2{sum[Width]}}, sum, 2'b00} - ~{row(bits, x), {2{bits[2]}}};
  endfunction

  logic [Width:0] x, first, second, third;
  logic [3:0]     unused_places;

  assign x     = (Width + 1)'(x_i);
  assign first = row({factor_i[1:0], 1'b0}, x);

  assign {second, unused_places[1:0]} = add_row(first[Width:2], factor_i[3:1], x);
  assign {third, unused_places[3:2]}  = add_row(second[Width:2], factor_i[5:3], x);

  assign sum_o   = {third, second[1:0], first[1:0]};
  assign carry_o = factor_i[1];
endmodule
