// The datapath of kyber_ntt: Lanes butterflies in a loop with their banks of words.
// A step reads its words in its own cycle and, if fire_i was set, writes them 4 cycles later, when
// its products appear on output_o. Nothing stalls after the read.
module kyber_lanes #(
  parameter  int Lanes    = 16,
  parameter  int Regions  = 8,
  localparam int StepBits = kyber_pkg::LogN - 1 - $clog2(Lanes),
  localparam int AddrBits = $clog2(Regions) + StepBits,
  localparam int Coeff    = kyber_pkg::CoeffBits
) (
  input  logic                   clk_i, rst_ni,
  input  logic                   fire_i,
  input  kyber_ntt_pkg::step_t   step_i,
  input  logic [2*AddrBits-1:0]  waddr_i,
  input  kyber_ntt_pkg::step_t   next_i,  // the next cycle's step, with its index and addresses
  input  logic [StepBits:0]      index_i,
  input  logic [4*AddrBits-1:0]  raddr_i,
  input  logic [Lanes*Coeff-1:0] input_i,
  input  logic [Lanes-1:0]       keep_i,  // lanes whose input came in an earlier beat
  output logic                   valid_o, last_o,
  output logic [Lanes*Coeff-1:0] output_o
);
  localparam int Lazy = kyber_pkg::LazyBits;
  localparam int Late = kyber_ntt_pkg::Loop - 1;

  logic [Lanes*Lazy-1:0]    u, v, sums, differences;
  logic [Lanes/2*Coeff-1:0] factors;
  logic [Lanes*Coeff-1:0]   shorts;
  logic [2*AddrBits-1:0]    waddr;
  logic [1:0]               write;
  logic                     clear, next_negate;

  // Those with a reset stay out of shift-register cells, which are too slow to drive every lane.
  delay_line #(.Width(2 * AddrBits + 1), .Cycles(Late)) u_addresses (
    .clk_i, .rst_ni(1'b1), .en_i(1'b1), .data_i({waddr_i, step_i.last}), .data_o({waddr, last_o})
  );
  delay_line #(.Width(3), .Cycles(Late)) u_controls (
    .clk_i, .rst_ni, .en_i(1'b1),
    .data_i({step_i.write & {2{fire_i}}, step_i.emit}), .data_o({write, valid_o})
  );
  delay_line #(.Width(2), .Cycles(Late - 1)) u_sum (
    .clk_i, .rst_ni, .en_i(1'b1),
    .data_i({step_i.clear, step_i.negate}), .data_o({clear, next_negate})
  );

  kyber_banks #(.Lanes(Lanes), .Depth(Regions << StepBits)) u_banks (
    .clk_i, .write_i(write), .waddr_i(waddr), .wdata_i({differences, sums}),
    .raddr_i, .route_i(next_i.route), .source_i(step_i.source), .input_i, .keep_i, .u_o(u), .v_o(v)
  );

  kyber_factors #(.Lanes(Lanes)) u_factors (
    .clk_i, .row_i(next_i.row), .index_i, .by_i(step_i.by), .hold_i(step_i.hold),
    .shorts_i(shorts), .factors_o(factors)
  );

  for (genvar lane = 0; lane < Lanes; lane++) begin : gen_lane
    logic negate;

    kyber_local_reg u_negate (.clk_i, .d_i(next_negate), .q_o(negate));

    kyber_butterfly u_butterfly (
      .clk_i, .u_i(u[lane*Lazy+:Lazy]), .v_i(v[lane*Lazy+:Lazy]),
      .w_i(factors[lane/2*Coeff+:Coeff]), .clear_i(clear), .negate_i(negate),
      .sum_o(sums[lane*Lazy+:Lazy]), .difference_o(differences[lane*Lazy+:Lazy]),
      .short_o(shorts[lane*Coeff+:Coeff]), .product_o(output_o[lane*Coeff+:Coeff])
    );
  end

  logic unused_fields;
  assign unused_fields = ^{step_i, next_i};
endmodule
