// Toeplitz matrix times vector, with Levels of Karatsuba's trick:
// product_o[r] = sum over c of matrix_i[r - c + Columns - 1] * vector_i[c], mod 2^Width.
//
// Split by even and odd rows and columns, a block is three half-size products instead of four:
//   even rows = T0 (even + odd) + (T-1 - T0) odd      odd rows = T0 (even + odd) + (T+1 - T0) even
//
// Ranges:  a Wide matrix holds any numbers mod 2^Width. Any other is ternary, in three bits; its
//          differences then fit one digit, for one level.
// Timing:  column c comes (c >> Levels) / ChainLength cycles after the matrix, and the product
//          toeplitz_pkg::latency cycles after it, from an adder that leaves time for one more.
//          One product a cycle; no enable and no reset.
module toeplitz_kernel #(
  parameter  int unsigned Width       = 13,
  parameter  bit          Wide        = 1'b0,
  parameter  int unsigned Rows        = 4,
  parameter  int unsigned Columns     = 4,
  parameter  int unsigned Levels      = 1,
  localparam int unsigned Diagonals   = Rows + Columns - 1,
  localparam int unsigned ElementBits = toeplitz_pkg::element_bits(Wide, Width)
) (
  input  logic                             clk_i,
  input  logic [Diagonals*ElementBits-1:0] matrix_i,
  input  logic [Columns*Width-1:0]         vector_i,
  output logic [Rows*Width-1:0]            product_o
);
  // Level l has 3^l blocks. Those of block i are 3i (T0), 3i + 1 (T-1 - T0) and 3i + 2 (T+1 - T0).
  for (genvar l = 0; l <= Levels; l++) begin : gen_level
    localparam int unsigned R = Rows >> l, C = Columns >> l, E = ElementBits;

    for (genvar i = 0; i < 3 ** l; i++) begin : gen_block
      logic [(R+C-1)*E-1:0] matrix;
      logic [C*Width-1:0]   vector;

      if (l == 0) begin : gen_root
        assign matrix = matrix_i;
        assign vector = vector_i;
      end else begin : gen_operands
        logic [(R+C-1)*E-1:0] matrix_d;
        logic [C*Width-1:0]   vector_d;

        for (genvar e = 0; e < R + C - 1; e++) begin : gen_element
          logic [E-1:0] below, middle, above;
          assign {above, middle, below} = gen_level[l-1].gen_block[i/3].matrix[2*e*E+:3*E];
          assign matrix_d[e*E+:E] = i % 3 == 0 ? middle : (i % 3 == 1 ? below : above) - middle;
        end

        for (genvar c = 0; c < C; c++) begin : gen_column
          logic [Width-1:0] even, odd;
          assign {odd, even} = gen_level[l-1].gen_block[i/3].vector[2*c*Width+:2*Width];
          assign vector_d[c*Width+:Width] = i % 3 == 0 ? even + odd : i % 3 == 1 ? odd : even;
        end

        // A leaf has registers of its own.
        delay_line #(.Width((R + C - 1) * E + C * Width), .Cycles(l == Levels ? 0 : 1)) u_register (
          .clk_i, .rst_ni(1'b1), .en_i(1'b1),
          .data_i({matrix_d, vector_d}), .data_o({matrix, vector})
        );
      end
    end
  end

  // The products climb the same tree, from the leaves up.
  for (genvar l = 0; l <= Levels; l++) begin : gen_join
    localparam int unsigned R = Rows >> (Levels - l);

    for (genvar i = 0; i < 3 ** (Levels - l); i++) begin : gen_block
      logic [R*Width-1:0] product;

      if (l == 0) begin : gen_leaf
        toeplitz_leaf #(.Width(Width), .Wide(Wide), .Rows(R), .Columns(Columns >> Levels)) u_leaf (
          .clk_i,
          .matrix_i(gen_level[Levels].gen_block[i].matrix),
          .vector_i(gen_level[Levels].gen_block[i].vector),
          .product_o(product)
        );
      end else begin : gen_sums
        logic [R/2*Width-1:0] shared, even, odd;
        logic [R*Width-1:0]   product_d;

        assign shared = gen_join[l-1].gen_block[3*i].product;
        assign even   = gen_join[l-1].gen_block[3*i+1].product;
        assign odd    = gen_join[l-1].gen_block[3*i+2].product;

        for (genvar r = 0; r < R / 2; r++) begin : gen_rows
          assign product_d[2*r*Width+:2*Width] = {shared[r*Width+:Width] + odd[r*Width+:Width],
                                                  shared[r*Width+:Width] + even[r*Width+:Width]};
        end

        delay_line #(.Width(R * Width), .Cycles(l == Levels ? 0 : 1)) u_register (
          .clk_i, .rst_ni(1'b1), .en_i(1'b1), .data_i(product_d), .data_o(product)
        );
      end
    end
  end

  assign product_o = gen_join[Levels].gen_block[0].product;
endmodule
