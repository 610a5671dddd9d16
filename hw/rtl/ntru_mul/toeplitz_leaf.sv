// The schoolbook end of toeplitz_kernel, whose contract it has with Levels = 0.
// A wide matrix is cut into radix-4 digits. Digit d weighs 4^d, so its adders are 2d bits narrower.
module toeplitz_leaf #(
  parameter  int unsigned Width       = 13,
  parameter  bit          Wide        = 1'b0,
  parameter  int unsigned Rows        = 4,
  parameter  int unsigned Columns     = 4,
  localparam int unsigned Diagonals   = Rows + Columns - 1,
  localparam int unsigned ElementBits = toeplitz_pkg::element_bits(Wide, Width)
) (
  input  logic                             clk_i,
  input  logic [Diagonals*ElementBits-1:0] matrix_i,
  input  logic [Columns*Width-1:0]         vector_i,
  output logic [Rows*Width-1:0]            product_o
);
  localparam int unsigned Digits = toeplitz_pkg::digits(Wide, Width);
  localparam int unsigned Depth  = $clog2(Digits);

  logic [3*Digits*Diagonals-1:0] digits_d, digits_q;  // digit by digit
  logic [Columns*Width-1:0]      vector_q;

  if (Wide) begin : gen_recode
    // Adding 2 to every digit, and reading each as 2 less, moves them from [0, 3] to [-2, 1].
    localparam logic [2*Digits-1:0] Twos = {Digits{2'd2}};

    for (genvar e = 0; e < Diagonals; e++) begin : gen_element
      logic [2*Digits-1:0] code;
      assign code = (2 * Digits)'(Width'((matrix_i[e*Width+:Width] + Width'(Twos)) ^ Width'(Twos)));

      for (genvar d = 0; d < Digits; d++) begin : gen_digit
        assign digits_d[3*(d*Diagonals+e)+:3] = {code[2*d+1], code[2*d+:2]};
      end
    end
  end else begin : gen_small
    assign digits_d = matrix_i;
  end

  // Kept, so that the broadcasts start at flip-flops and not at shift-register cells.
  (* keep *) always_ff @(posedge clk_i) vector_q <= vector_i;
  always_ff @(posedge clk_i) digits_q <= digits_d;

  // A tree adds up the digits' products. Node i of level l holds 2^l of them, less its low zeros.
  for (genvar l = 0; l <= Depth; l++) begin : gen_level
    for (genvar i = 0; (i << l) < Digits; i++) begin : gen_node
      localparam int unsigned Bits = Width - 2 * (i << l);

      logic [Rows*Bits-1:0] sums;

      if (l == 0) begin : gen_digit
        logic [Columns*Bits-1:0] vector;

        for (genvar c = 0; c < Columns; c++) begin : gen_column
          assign vector[c*Bits+:Bits] = vector_q[c*Width+:Bits];
        end

        toeplitz_chains #(.Width(Bits), .Rows(Rows), .Columns(Columns)) u_chains (
          .clk_i, .digits_i(digits_q[3*i*Diagonals+:3*Diagonals]), .vector_i(vector),
          .product_o(sums)
        );
      end else if (Bits <= 2 ** l) begin : gen_single
        always_ff @(posedge clk_i) sums <= gen_level[l-1].gen_node[2*i].sums;
      end else begin : gen_pair
        localparam int unsigned Shift = 2 ** l, HighBits = Bits - Shift;

        logic [Rows*Bits-1:0]     low;
        logic [Rows*HighBits-1:0] high;

        assign low  = gen_level[l-1].gen_node[2*i].sums;
        assign high = gen_level[l-1].gen_node[2*i+1].sums;

        always_ff @(posedge clk_i) begin
          for (int r = 0; r < Rows; r++) begin
            sums[r*Bits+:Bits] <= {low[r*Bits+Shift+:HighBits] + high[r*HighBits+:HighBits],
                                   low[r*Bits+:Shift]};
          end
        end
      end
    end
  end

  assign product_o = gen_level[Depth].gen_node[0].sums;
endmodule
