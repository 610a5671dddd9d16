// Reorders a burst between two layers. With a delay of 2^b it exchanges bit b of the word's number
// with the top bit of the lane's; with a delay of 0, the top two bits of the lane's.
// Latency: the delay. start_i comes a cycle before word 0, and so does start_o. inverse_i holds from
//          start_i until the burst has left. word_o has no register.
module mlkem_commutator #(
  parameter  int ForwardDelay = 16,
  parameter  int InverseDelay = 0,
  localparam int Bits         = mlkem_pkg::Lanes * kyber_pkg::LazyBits
) (
  input  logic            clk_i, rst_ni,
  input  logic            start_i, inverse_i,
  input  logic [Bits-1:0] word_i,
  output logic            start_o,
  output logic [Bits-1:0] word_o
);
  localparam int Half      = Bits / 2;
  localparam int IndexBits = mlkem_pkg::IndexBits;
  localparam int Longest   = ForwardDelay > InverseDelay ? ForwardDelay : InverseDelay;
  localparam int Forward   = ForwardDelay == 0 ? Longest : ForwardDelay;
  localparam int Inverse   = InverseDelay == 0 ? Longest : InverseDelay;
  localparam int RingBits  = IndexBits - 1;

  logic [IndexBits-1:0] index, lag;
  logic [RingBits-1:0]  ring_q, oldest;
  logic [Half-1:0]      low, high, late_low, late_high;
  logic                 valid, direct, swap, unused_free;

  mlkem_burst u_burst (.clk_i, .rst_ni, .start_i, .valid_o(valid), .free_o(unused_free), .index_o(index));

  assign direct      = inverse_i ? InverseDelay == 0 : ForwardDelay == 0;
  assign lag         = inverse_i ? IndexBits'(Inverse - 1) : IndexBits'(Forward - 1);
  assign swap        = inverse_i ? index[$clog2(Inverse)] : index[$clog2(Forward)];
  assign oldest      = ring_q - RingBits'(lag);
  assign {high, low} = word_i;

  // The upper half is delayed before the switch, and the lower half after it.
  kyber_ram #(.Width(Bits), .Depth(2 ** RingBits)) u_ring (
    .clk_i, .we_i(1'b1), .waddr_i(ring_q), .wdata_i({high, swap ? late_high : low}),
    .raddr_i(oldest), .rdata_o({late_high, late_low})
  );

  always_ff @(posedge clk_i) ring_q <= rst_ni ? ring_q + 1'b1 : '0;

  assign start_o = direct ? start_i : valid && index == lag;
  assign word_o  = direct ? mlkem_pkg::crossed(word_i) : {swap ? low : late_high, late_low};
endmodule
