// Keeps the bursts that it is given, in slots from 0 up, in the form that kyber_mont_mul multiplies by.
// Ranges:  word_i is any signed number.
// Latency: start_i comes a cycle before word 0, which can be read 3 cycles after it. A read takes 1.
module mlkem_factors #(
  parameter  int Lanes    = 8,
  parameter  int Slots    = 6,
  localparam int Lazy     = kyber_pkg::LazyBits,
  localparam int Coeff    = kyber_pkg::CoeffBits,
  localparam int Depth    = Slots * mlkem_pkg::Words,
  localparam int AddrBits = $clog2(Depth)
) (
  input  logic                   clk_i, rst_ni,
  input  logic                   start_i,
  input  logic [Lanes*Lazy-1:0]  word_i,
  input  logic [AddrBits-1:0]    raddr_i,
  output logic [Lanes*Coeff-1:0] rdata_o
);
  logic [Lanes*Coeff-1:0]          factors;
  logic [AddrBits-1:0]             waddr_q;
  logic [mlkem_pkg::IndexBits-1:0] unused_index;
  logic                            valid, write_q, unused_free;

  mlkem_burst u_burst (.clk_i, .rst_ni, .start_i, .valid_o(valid), .free_o(unused_free), .index_o(unused_index));

  always_ff @(posedge clk_i) begin
    write_q <= rst_ni && valid;
    waddr_q <= rst_ni ? waddr_q + AddrBits'(write_q) : '0;
  end

  for (genvar lane = 0; lane < Lanes; lane++) begin : gen_lane
    logic [Coeff-1:0] short_d, short_q;

    kyber_shorten u_shorten (.lazy_i(word_i[lane*Lazy+:Lazy]), .short_o(short_d));

    always_ff @(posedge clk_i) short_q <= short_d;

    assign factors[lane*Coeff+:Coeff] = kyber_pkg::factor(short_q);
  end

  sliced_ram #(.Width(Lanes * Coeff), .Depth(Depth)) u_ram (
    .clk_i, .we_i(write_q), .waddr_i(waddr_q), .wdata_i(factors), .re_i(1'b1), .raddr_i, .rdata_o
  );
endmodule
