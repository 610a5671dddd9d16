// Holds Slots polynomials: written a stream beat at a time, read a word of Lanes coefficients at a
// time. Of each 16-bit coefficient it keeps the low Bits, which for a secret is its signed value.
// Latency: word_o is the word at read_slot_i and read_word_i one cycle later.
module saber_operand_ram #(
  parameter  int unsigned Width    = 256,
  parameter  int unsigned Lanes    = 8,
  parameter  int unsigned Bits     = 13,
  parameter  int unsigned Slots    = 2,
  localparam int unsigned PerBeat  = Width / 16,
  localparam int unsigned BeatBits = $clog2(saber_pkg::N / PerBeat),
  localparam int unsigned WordBits = $clog2(saber_pkg::N / Lanes)
) (
  input  logic                     clk_i,
  input  logic                     write_i,
  input  logic [$clog2(Slots)-1:0] write_slot_i,
  input  logic [BeatBits-1:0]      write_beat_i,
  input  logic [Width-1:0]         beat_i,
  input  logic [$clog2(Slots)-1:0] read_slot_i,
  input  logic [WordBits-1:0]      read_word_i,
  output logic [Lanes*Bits-1:0]    word_o
);
  if (PerBeat < Lanes) begin : gen_check_width
    $error("saber_operand_ram: Width must be at least 16 * Lanes");
  end

  logic [PerBeat*Bits-1:0] row_in, row_out;

  for (genvar i = 0; i < PerBeat; i++) begin : gen_trim
    logic [15:Bits] unused_high;
    assign {unused_high, row_in[i*Bits+:Bits]} = beat_i[16*i+:16];
  end

  sliced_ram #(.Width(PerBeat * Bits), .Depth(Slots << BeatBits)) u_rows (
    .clk_i,
    .we_i(write_i), .waddr_i({write_slot_i, write_beat_i}), .wdata_i(row_in),
    .re_i(1'b1), .raddr_i({read_slot_i, read_word_i[WordBits-1-:BeatBits]}), .rdata_o(row_out)
  );

  if (PerBeat == Lanes) begin : gen_whole_row
    assign word_o = row_out;
  end else begin : gen_part_of_row
    logic [WordBits-BeatBits-1:0] part_q;
    always_ff @(posedge clk_i) part_q <= read_word_i[WordBits-BeatBits-1:0];

    always_comb begin
      word_o = row_out[0+:Lanes*Bits];
      for (int part = 1; part < PerBeat / Lanes; part++) begin
        if (32'(part_q) == part) word_o = row_out[part*Lanes*Bits+:Lanes*Bits];
      end
    end
  end
endmodule
