// Adds each product to one of Rank open sums, which start from Saber's rounding constant: h2 for
// decryption, and else h1. A key's sums are all open at once, as it takes the matrix transposed.
//
// product_i must describe a product before its first word comes. A sum's last product sends it out
// 2 cycles later, with the operand_o of that product. next_word_o is the word's place, a cycle early.
module saber_kem_sums #(
  parameter  int unsigned Rank     = 3,
  parameter  int unsigned TailBits = 4,
  localparam int unsigned WordBits = saber_kem_pkg::WordBits,
  localparam int unsigned WideBits = saber_kem_pkg::WideBits
) (
  input  logic                    clk_i, rst_ni,
  input  saber_kem_pkg::product_t product_i,
  input  logic                    valid_i,
  input  logic [WideBits-1:0]     word_i,
  output logic [WordBits-1:0]     next_word_o,
  output logic                    valid_o,
  output saber_kem_pkg::operand_e operand_o,
  output logic [WideBits-1:0]     word_o
);
  localparam int unsigned Bits     = saber_pkg::CoeffBits;
  localparam int unsigned Rounded  = saber_kem_pkg::RoundedBits;
  localparam int unsigned H1       = 2 ** (Bits - Rounded - 1);
  localparam int unsigned H2       = 2 ** (Rounded - 2) - 2 ** (Rounded - TailBits - 1) + H1;
  localparam int unsigned AddrBits = $clog2(Rank) + WordBits;

  saber_kem_pkg::product_t product_q;
  logic [WideBits-1:0]     word_q, earlier, total;
  logic [WordBits-1:0]     read_word_q, write_word_q;
  logic [Bits-1:0]         constant_q;
  logic                    valid_q, write_q, unused_index;

  assign operand_o    = product_q.operand;
  assign unused_index = ^product_q.index;

  always_ff @(posedge clk_i) begin
    if (!valid_i && !valid_q) product_q <= product_i;
    constant_q   <= product_q.operand == saber_kem_pkg::Cipher ? Bits'(H2) : Bits'(H1);
    read_word_q  <= valid_i ? read_word_q + 1'b1 : '0;
    next_word_o  <= read_word_q;
    write_word_q <= next_word_o;
    word_q       <= word_i;
    word_o       <= total;
    valid_q      <= rst_ni && valid_i;
    write_q      <= valid_q;
    valid_o      <= rst_ni && valid_q && product_q.last;
  end

  sliced_ram #(.Width(WideBits), .Depth(2 ** AddrBits)) u_sums (
    .clk_i,
    .we_i(write_q), .waddr_i(AddrBits'({product_q.sum, write_word_q})), .wdata_i(word_o),
    .re_i(1'b1), .raddr_i(AddrBits'({product_q.sum, read_word_q})), .rdata_o(earlier)
  );

  for (genvar i = 0; i < saber_kem_pkg::Lanes; i++) begin : gen_lane
    digit_adder #(.Width(Bits)) u_add (
      .digit_i(3'd1), .x_i(product_q.first ? constant_q : earlier[i*Bits+:Bits]),
      .sum_i(word_q[i*Bits+:Bits]), .sum_o(total[i*Bits+:Bits])
    );
  end
endmodule
