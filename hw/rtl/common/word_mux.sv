// Selects Width bits of a flat vector, from bit index_i·Stride up, with no register.
// index_i is below Words; beyond that the word is undefined.
module word_mux #(
  parameter  int unsigned Width     = 16,
  parameter  int unsigned Words     = 4,
  parameter  int unsigned Stride    = Width,
  parameter  int unsigned IndexBits = Words > 1 ? $clog2(Words) : 1,
  localparam int unsigned Bits      = (Words - 1) * Stride + Width
) (
  input  logic [Bits-1:0]      words_i,
  input  logic [IndexBits-1:0] index_i,
  output logic [Width-1:0]     word_o
);
  localparam int unsigned Levels = $clog2(Words);

  // A shift for each bit of the index, the longest first, spares the multiplication by Stride.
  for (genvar level = 0; level <= Levels; level++) begin : gen_level
    localparam int unsigned Left = level == 0 ? Words : 2 ** (Levels - level);
    localparam int unsigned Kept = (Left - 1) * Stride + Width;
    logic [Kept-1:0] kept;

    if (level == 0) begin : gen_all
      assign kept = words_i;
    end else begin : gen_half
      localparam int unsigned Upper = (level == 1 ? Bits : Kept + Left * Stride) - Left * Stride;

      always_comb begin
        kept = gen_level[level-1].kept[Kept-1:0];
        if (index_i[Levels-level]) kept[Upper-1:0] = gen_level[level-1].kept[Left*Stride+:Upper];
      end
    end
  end

  logic unused_index;

  assign word_o       = gen_level[Levels].kept;
  assign unused_index = ^index_i;
endmodule
