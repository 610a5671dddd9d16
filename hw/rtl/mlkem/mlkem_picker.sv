// Picks a word in folded order out of a whole polynomial of Width-bit coefficients, with no register.
module mlkem_picker #(
  parameter  int Width = 4,
  localparam int Bits  = mlkem_pkg::Lanes * Width,
  localparam int Words = mlkem_pkg::Words
) (
  input  logic [Words*Bits-1:0]           polynomial_i,
  input  logic [mlkem_pkg::IndexBits-1:0] index_i,
  output logic [Bits-1:0]                 word_o
);
  localparam int Half = Bits / 2;

  for (genvar half = 0; half < 2; half++) begin : gen_half
    logic [8*Half-1:0] eight;
    logic [2*Half-1:0] two;

    mlkem_mux4 #(.Width(8 * Half)) u_eight (
      .words_i(polynomial_i[half*Words*Half+:Words*Half]), .index_i(index_i[4:3]), .word_o(eight)
    );
    mlkem_mux4 #(.Width(2 * Half)) u_two (.words_i(eight), .index_i(index_i[2:1]), .word_o(two));

    assign word_o[half*Half+:Half] = index_i[0] ? two[Half+:Half] : two[0+:Half];
  end
endmodule
