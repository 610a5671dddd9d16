// Drives a memory of each shape that Yosys maps differently, and other cells, with pseudo-random
// data, and folds all that they give into one signature.
module exerciser #(
  parameter int DeepestAddressBits = 16,
  parameter int Widest = 72
) (
  input  logic        clk,
  output logic [31:0] signature = 0
);
  logic [127:0] r = 128'h9e3779b97f4a7c15f39cc0605cedc835, left, right;
  assign left  = r ^ r << 23;
  assign right = left ^ left >> 17;
  always_ff @(posedge clk) r <= right ^ {r[63:0], r[127:64]} << 5;

  // Few of the addresses are used, from both ends, so that what is written is soon read.
  logic [15:0] wa, ra;
  assign wa = {{4{r[3]}}, {4{r[2]}}, {4{r[1]}}, r[0], r[6:4]};
  assign ra = {{4{r[11]}}, {4{r[10]}}, {4{r[9]}}, r[8], r[14:12]};

  logic [Widest-1:0] widest_read;
  logic [71:0] widest_word;
  assign widest_word = 72'(widest_read);
  logic [35:0] wide_word;
  logic [3:0] nibble;
  logic cascaded_bit;
  exerciser_ram #(Widest, 9) widest (.clk, .wa, .ra, .r, .word(widest_read));
  exerciser_ram #(36, 9) wide (.clk, .wa, .ra, .r, .word(wide_word));
  exerciser_ram #(4, 12) narrow (.clk, .wa, .ra, .r, .word(nibble));
  exerciser_ram #(1, DeepestAddressBits) cascaded (.clk, .wa, .ra, .r, .word(cascaded_bit));

  // Two ports: one shows what it writes, the other holds its output meanwhile.
  logic [17:0] dual[1024], through = 0, held = 0;
  logic [8:0] rom[1024], entry = 0;
  logic [5:0] tiny[32];
  logic [19:0] line = 0;
  logic [31:0] product = 0;
  initial begin
    for (int i = 0; i < 1024; i++) {dual[i], rom[i]} = {18'(i * 4099), 9'(i * i * 37 >> 3)};
    for (int i = 0; i < 32; i++) tiny[i] = 6'(i);
  end
  always_ff @(posedge clk) begin
    if (r[20]) dual[{1'b0, wa[8:0]}] <= r[57:40];
    through <= r[20] ? r[57:40] : dual[{1'b0, wa[8:0]}];
  end
  always_ff @(posedge clk)
    if (r[21]) dual[{1'b1, ra[8:0]}] <= r[77:60];
    else held <= dual[{1'b1, ra[8:0]}];

  always_ff @(posedge clk) begin
    entry <= rom[r[39:30]];
    if (r[22]) tiny[wa[4:0]] <= r[85:80];
    line <= {line[18:0], r[90]};
    product <= r[15:0] * r[31:16] + product;
    signature <= {signature[30:0], signature[31]} + (
        widest_word[31:0] ^ widest_word[63:32] ^ wide_word[31:0] ^ product ^ 32'(through) ^ {held, 14'b0} ^
        {widest_word[71:64], wide_word[35:32], nibble, entry, tiny[ra[4:0]], cascaded_bit ^ line[19]});
  end
endmodule

// One port writes, in two halves; the other reads, with an enable and a reset.
module exerciser_ram #(
  parameter int Width = 2, AddressBits = 1
) (
  input  logic             clk,
  input  logic [15:0]      wa, ra,
  input  logic [127:0]     r,
  output logic [Width-1:0] word = Width'(72'h5a_1234_5678_9abc_def1)
);
  localparam int Half = Width < 18 ? Width : Width / 2;
  logic [Width-1:0] memory[2**AddressBits];

  always_ff @(posedge clk) begin
    for (int i = 0; i < Width / Half; i++)
      if (r[16+i]) memory[wa[AddressBits-1:0]][i*Half+:Half] <= r[40+i*Half+:Half];
    if (r[18]) word <= r[27:24] == 0 ? Width'(72'hc3_0fed_cba9_8765_4321) : memory[ra[AddressBits-1:0]];
  end
endmodule
