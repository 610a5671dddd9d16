// Adds up the passes of saber_product in a memory of one polynomial.
//
// Word i of pass f belongs at word i + (f + 1) * Taps of the product, with its sign reversed once
// if that wraps and once more if f is odd. The memory keeps each word in the sign of its latest
// pass, so it is the old value that turns. The last pass is in order, and its sign is right.
// Timing: coming_i announces word_i by one cycle, and is low for a cycle or more between products.
//         sum_o is combinational from word_i.
module saber_accumulator #(
  parameter  int unsigned Lanes = 8,
  parameter  int unsigned Taps  = 8,
  localparam int unsigned Bits  = saber_pkg::CoeffBits
) (
  input  logic                  clk_i, rst_ni,
  input  logic                  coming_i, first_i, emit_i,
  input  logic [Lanes*Bits-1:0] word_i,
  output logic                  valid_o,
  output logic [Lanes*Bits-1:0] sum_o
);
  localparam int unsigned Words    = saber_pkg::N / Lanes;
  localparam int unsigned AddrBits = $clog2(Words);
  localparam int unsigned PassBits = $clog2(Words / Taps);

  logic [PassBits-1:0]   pass_q;
  logic [AddrBits-1:0]   word_q, read_addr_q, write_addr_q;
  logic                  write_q, keep_q, turn_q, last_block;
  logic [Lanes*Bits-1:0] old;

  assign last_block = &word_q[AddrBits-1-:PassBits];  // the words that wrap for the first time

  always_ff @(posedge clk_i) begin
    {pass_q, word_q} <= {pass_q, word_q} + 1'b1;
    read_addr_q      <= read_addr_q + (&word_q ? AddrBits'(Taps + 1) : AddrBits'(1));
    if (!coming_i) begin
      {pass_q, word_q} <= '0;
      read_addr_q      <= AddrBits'(Taps);
    end

    write_q      <= coming_i;
    write_addr_q <= read_addr_q;
    keep_q       <= !first_i || pass_q != '0;
    turn_q       <= last_block == (pass_q == '0);
    valid_o      <= rst_ni && coming_i && emit_i && &pass_q;
  end

  sliced_ram #(.Width(Lanes * Bits), .Depth(Words)) u_sums (
    .clk_i,
    .we_i(write_q), .waddr_i(write_addr_q), .wdata_i(sum_o),
    .re_i(1'b1), .raddr_i(read_addr_q), .rdata_o(old)
  );

  for (genvar i = 0; i < Lanes; i++) begin : gen_lane
    digit_adder #(.Width(Bits)) u_add (
      .digit_i({{2{keep_q && turn_q}}, keep_q}), .x_i(old[i*Bits+:Bits]),
      .sum_i(word_i[i*Bits+:Bits]), .sum_o(sum_o[i*Bits+:Bits])
    );
  end
endmodule
