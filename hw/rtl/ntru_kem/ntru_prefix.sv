// Divides a polynomial by x - 1 mod 3, a word at a time: each digit of the quotient is minus the
// sum of the digits up to its own. A word enters with enter_i, and its quotient is then on
// quotient_o until leave_i. total_o is minus the sum of the words that have left since clear_i.
module ntru_prefix #(
  parameter int unsigned Lanes = 32
) (
  input  logic               clk_i, clear_i,
  input  logic               enter_i, leave_i,
  input  logic [2*Lanes-1:0] digits_i,
  output logic [2*Lanes-1:0] quotient_o,
  output logic [1:0]         total_o
);
  localparam int unsigned Levels = $clog2(Lanes), EarlyLevels = 3;

  // Sklansky's tree: at each level, the upper half of a block adds the sum of the lower half.
  for (genvar level = 0; level <= Levels; level++) begin : gen_level
    logic [2*Lanes-1:0] sums_d, sums;

    for (genvar l = 0; l < Lanes; l++) begin : gen_lane
      localparam int unsigned Half = 2 ** level / 2;

      if (level == 0) begin : gen_digit
        assign sums_d[2*l+:2] = ntru_kem_pkg::negate(digits_i[2*l+:2]);
      end else if ((l & Half) == 0) begin : gen_lower
        assign sums_d[2*l+:2] = gen_level[level-1].sums[2*l+:2];
      end else begin : gen_upper
        assign sums_d[2*l+:2] = ntru_kem_pkg::add(gen_level[level-1].sums[2*l+:2],
                                                  gen_level[level-1].sums[2*(l-l%Half-1)+:2]);
      end
    end

    delay_line #(.Width(2 * Lanes), .Cycles(level == EarlyLevels ? 1 : 0)) u_register (
      .clk_i, .rst_ni(1'b1), .en_i(enter_i), .data_i(sums_d), .data_o(sums)
    );
  end

  for (genvar l = 0; l < Lanes; l++) begin : gen_carry
    assign quotient_o[2*l+:2] = ntru_kem_pkg::add(gen_level[Levels].sums[2*l+:2], total_o);
  end

  always_ff @(posedge clk_i) begin
    if (leave_i) total_o <= quotient_o[2*Lanes-1-:2];
    if (clear_i) total_o <= '0;
  end
endmodule
