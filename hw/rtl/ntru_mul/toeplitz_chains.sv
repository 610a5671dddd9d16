// A Toeplitz matrix of single digits times a vector, as one systolic chain of adders per row:
// product_o[r] = sum over c of digits_i[r - c + Columns - 1] * vector_i[c], mod 2^Width.
// Ranges:  digits in [-2, 2], three bits each.
// Timing:  column c comes c / ChainLength cycles after the digits, from a register, and the
//          product Columns / ChainLength cycles after them. One product a cycle.
module toeplitz_chains #(
  parameter  int unsigned Width     = 13,
  parameter  int unsigned Rows      = 4,
  parameter  int unsigned Columns   = 4,
  localparam int unsigned Diagonals = Rows + Columns - 1
) (
  input  logic                     clk_i,
  input  logic [3*Diagonals-1:0]   digits_i,
  input  logic [Columns*Width-1:0] vector_i,
  output logic [Rows*Width-1:0]    product_o
);
  localparam int unsigned Length = toeplitz_pkg::ChainLength;
  localparam int unsigned Stages = Columns / Length;

  for (genvar s = 0; s < Stages; s++) begin : gen_stage
    logic [3*(Diagonals-s*Length)-1:0] digits;  // of this stage and the later ones

    if (s == 0) begin : gen_first
      assign digits = digits_i;
    end else begin : gen_later
      // The digits at First come into use here. They must not be the slow end of a shift-register
      // cell, which those below them may well be.
      localparam int unsigned First = 3 * (Columns - (s + 1) * Length), Count = 3 * Length;

      logic [Count-1:0]                  entering_q;
      logic [3*(Diagonals-s*Length)-1:0] digits_q;

      always_ff @(posedge clk_i) digits_q <= gen_stage[s-1].digits[3*(Diagonals-s*Length)-1:0];
      (* keep *) always_ff @(posedge clk_i) entering_q <= gen_stage[s-1].digits[First+:Count];

      always_comb begin
        digits               = digits_q;
        digits[First+:Count] = entering_q;
      end
    end
  end

  for (genvar r = 0; r < Rows; r++) begin : gen_row
    for (genvar c = 0; c < Columns; c++) begin : gen_column
      logic [Width-1:0] sum_in, sum, sum_out;

      if (c == 0) begin : gen_head
        assign sum_in = '0;
      end else begin : gen_link
        assign sum_in = gen_column[c-1].sum_out;
      end

      digit_adder #(.Width(Width), .BorrowBits(1 + c % Length)) u_adder (
        .digit_i(gen_stage[c/Length].digits[3*(r+Columns-1-c)+:3]),
        .x_i(vector_i[c*Width+:Width]), .sum_i(sum_in), .sum_o(sum)
      );

      if (c % Length == Length - 1) begin : gen_register
        always_ff @(posedge clk_i) sum_out <= sum;
      end else begin : gen_wire
        assign sum_out = sum;
      end
    end

    assign product_o[r*Width+:Width] = gen_column[Columns-1].sum_out;
  end
endmodule
