// Cuts a word of Width-bit coefficients out of beats that are read in turn. A word takes Width bytes.
// beat_i holds its last byte, at last_byte_i; the beat of the cycle before holds the rest.
// word_o has no register.
module mlkem_unpacker #(
  parameter  int Width = 12,
  localparam int Bits  = mlkem_pkg::Lanes * Width,
  localparam int Beat  = mlkem_pkg::BeatBits
) (
  input  logic                      clk_i,
  input  logic [Beat-1:0]           beat_i,
  input  logic [$clog2(Beat/8)-1:0] last_byte_i,
  output logic [Bits-1:0]           word_o
);
  localparam int Grain = Bits & -Bits;  // words end at multiples of this

  logic [Beat-1:0] before_q;

  always_ff @(posedge clk_i) before_q <= beat_i;

  word_mux #(.Width(Bits), .Words(Beat / Grain), .Stride(Grain), .IndexBits($clog2(Beat / 8))) u_mux (
    .words_i((Beat + Bits - Grain)'({beat_i, before_q} >> (Beat - Bits + Grain))),
    .index_i(last_byte_i >> $clog2(Grain / 8)), .word_o
  );
endmodule
