// The datapath of kyber_ntt: Lanes butterflies, two banks of words for each, and the routes between.
// Each even lane and the odd one above it share their factor, as the NTT treats them alike.
// A step runs if fire_i is set. Its words are read in that cycle, and written 4 cycles later, when
// its products appear on output_o. Nothing stalls after the read.
module kyber_lanes #(
  parameter  int Lanes    = 16,
  parameter  int Regions  = 8,
  parameter  int Rows     = 20,
  localparam int StepBits = kyber_pkg::LogN - 1 - $clog2(Lanes),
  localparam int AddrBits = $clog2(Regions) + StepBits,
  localparam int Coeff    = kyber_pkg::CoeffBits
) (
  input  logic                   clk_i, rst_ni,
  input  logic                   fire_i,
  input  kyber_ntt_pkg::step_t   step_i,
  input  logic [StepBits:0]      index_i,
  input  logic [4*AddrBits-1:0]  raddr_i,
  input  logic [2*AddrBits-1:0]  waddr_i,
  input  logic [Lanes*Coeff-1:0] input_i,
  input  logic [Lanes-1:0]       keep_i,  // lanes whose input came in an earlier beat
  output logic                   valid_o, last_o,
  output logic [Lanes*Coeff-1:0] output_o
);
  localparam int Lazy  = kyber_pkg::LazyBits;
  localparam int Pairs = Lanes / 2;
  localparam int Late  = kyber_ntt_pkg::Loop - 1;

  logic [2*AddrBits-1:0] waddr;
  logic [StepBits:0]     hold_index;
  logic [1:0]            write;
  logic                  hold, negate, clear;

  // Those with a reset stay out of shift-register cells, which are too slow to drive every lane.
  delay_line #(.Width(2 * AddrBits + 1), .Cycles(Late)) u_addresses (
    .clk_i, .rst_ni(1'b1), .en_i(1'b1), .data_i({waddr_i, step_i.last}), .data_o({waddr, last_o})
  );
  delay_line #(.Width(4), .Cycles(Late)) u_controls (
    .clk_i, .rst_ni, .en_i(1'b1),
    .data_i({step_i.write & {2{fire_i}}, step_i.negate, step_i.emit}),
    .data_o({write, negate, valid_o})
  );
  delay_line #(.Width(1), .Cycles(Late - 1)) u_clear (
    .clk_i, .rst_ni, .en_i(1'b1), .data_i(step_i.clear), .data_o(clear)
  );
  delay_line #(.Width(StepBits + 2), .Cycles(2)) u_hold (
    .clk_i, .rst_ni(1'b1), .en_i(1'b1), .data_i({step_i.hold, index_i}), .data_o({hold, hold_index})
  );

  // Even lanes (0) and odd lanes (1) exchange nothing but the neighbour's word of mac_odd.
  for (genvar parity = 0; parity < 2; parity++) begin : gen_parity
    logic [2*Pairs*Lazy-1:0] words, sums;  // word r is in bank r / Pairs of pair r % Pairs
    logic [Pairs*Coeff-1:0]  shorts, held;

    for (genvar bank = 0; bank < 2; bank++) begin : gen_bank
      kyber_ram #(.Width(Pairs * Lazy), .Depth(Regions << StepBits)) u_ram (
        .clk_i,
        .we_i(write[bank]), .waddr_i(waddr[bank*AddrBits+:AddrBits]),
        .wdata_i(sums[bank*Pairs*Lazy+:Pairs*Lazy]),
        .raddr_i(raddr_i[(2*bank+parity)*AddrBits+:AddrBits]),
        .rdata_o(words[bank*Pairs*Lazy+:Pairs*Lazy])
      );
    end

    kyber_ram #(.Width(Pairs * Coeff), .Depth(2 << StepBits)) u_held (
      .clk_i, .we_i(hold), .waddr_i(hold_index), .wdata_i(shorts), .raddr_i(index_i), .rdata_o(held)
    );

    // The routes to the left and right rotate the bits of a word's number.
    for (genvar r = 0; r < 2 * Pairs; r++) begin : gen_route
      logic [4*Lazy-1:0] choices;
      logic [Lazy-1:0]   word;

      assign choices = {words[(r%Pairs*2+r/Pairs)*Lazy+:Lazy], words[(r%2*Pairs+r/2)*Lazy+:Lazy],
                        words[(r^Pairs)*Lazy+:Lazy], words[r*Lazy+:Lazy]};
      assign word = step_i.route[1] ? (step_i.route[0] ? choices[3*Lazy+:Lazy] : choices[2*Lazy+:Lazy])
                                    : (step_i.route[0] ? choices[Lazy+:Lazy] : choices[0+:Lazy]);
    end

    for (genvar pair = 0; pair < Pairs; pair++) begin : gen_lane
      localparam int Lane = 2 * pair + parity;

      logic [Lazy-1:0]  first, second, neighbour, incoming, u_q, v_q;
      logic [Coeff-1:0] short_first;

      assign first     = gen_route[pair].word;
      assign second    = gen_route[Pairs+pair].word;
      assign neighbour = gen_parity[1-parity].gen_route[Pairs+pair].word;
      assign incoming  = Lazy'(input_i[Lane*Coeff+:Coeff]);

      always_ff @(posedge clk_i) begin
        u_q <= first;
        if (!keep_i[Lane]) begin
          v_q <= step_i.source[1] ? (step_i.source[0] ? incoming : neighbour)
                                  : (step_i.source[0] ? first : second);
        end
      end

      kyber_butterfly u_butterfly (
        .clk_i, .u_i(u_q), .v_i(v_q), .w_i(gen_factor[pair].w_q), .clear_i(clear), .negate_i(negate),
        .short_o(short_first),
        .sum_o(sums[pair*Lazy+:Lazy]), .difference_o(sums[(Pairs+pair)*Lazy+:Lazy]),
        .product_o(output_o[Lane*Coeff+:Coeff])
      );

      assign shorts[pair*Coeff+:Coeff] = kyber_pkg::factor(short_first);
    end
  end

  for (genvar pair = 0; pair < Pairs; pair++) begin : gen_factor
    logic [Coeff-1:0] twiddle, w_q;

    kyber_twiddles #(.Lanes(Lanes), .Pair(pair), .Rows(Rows)) u_twiddles (
      .addr_i({step_i.row[$clog2(Rows)-1:0], index_i[StepBits-1:0]}), .twiddle_o(twiddle)
    );

    always_ff @(posedge clk_i) begin
      w_q <= !step_i.use_held ? twiddle :
             step_i.use_odd ? gen_parity[1].held[pair*Coeff+:Coeff] : gen_parity[0].held[pair*Coeff+:Coeff];
    end
  end

  logic unused_step;
  assign unused_step = ^{step_i.take, step_i.row};
endmodule
