// Three chained Booth rows: sum_o + carry_o = d * x_i, where d is the signed number
// digits_i[6:1] + digits_i[0], in [-32, 32]. Combinational.
// Three rows have only two adders, so the carry that completes the first row is left to the user.
// Ranges: x_i is not the most negative number.
module kyber_booth_rows #(
  parameter int unsigned Width = 13
) (
  input  logic        [6:0]       digits_i,
  input  logic signed [Width-1:0] x_i,
  output logic signed [Width+4:0] sum_o,
  output logic                    carry_o
);
  logic [Width:0] x, first, second, third;
  logic           once, twice;

  assign x       = (Width + 1)'(x_i);
  assign once    = digits_i[1] != digits_i[0];
  assign twice   = !once && digits_i[1] != digits_i[2];
  assign carry_o = digits_i[2];
  assign first   = (once ? x : twice ? x << 1 : '0) ^ {(Width + 1){carry_o}};

  kyber_booth_row #(.Width(Width + 1)) u_second (
    .digit_i(digits_i[4:2]), .x_i(x), .sum_i({{2{first[Width]}}, first[Width:2]}), .sum_o(second)
  );
  kyber_booth_row #(.Width(Width + 1)) u_third (
    .digit_i(digits_i[6:4]), .x_i(x), .sum_i({{2{second[Width]}}, second[Width:2]}), .sum_o(third)
  );

  assign sum_o = {third, second[1:0], first[1:0]};
endmodule
