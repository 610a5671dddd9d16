// The two banks of words of each lane, and the routes from them to the lanes' operands u and v.
// Even and odd lanes exchange nothing but the neighbour's word, and have their own read addresses.
// Latency: 2 cycles to u_o and v_o from raddr_i and route_i, and 1 from the other inputs.
module kyber_banks #(
  parameter  int Lanes    = 16,
  parameter  int Depth    = 64,
  localparam int AddrBits = $clog2(Depth),
  localparam int Lazy     = kyber_pkg::LazyBits,
  localparam int Coeff    = kyber_pkg::CoeffBits
) (
  input  logic                    clk_i,
  input  logic [1:0]              write_i,  // for each bank
  input  logic [2*AddrBits-1:0]   waddr_i,
  input  logic [2*Lanes*Lazy-1:0] wdata_i,
  input  logic [4*AddrBits-1:0]   raddr_i,  // for bank 0's even and odd lanes, then bank 1's
  input  logic [1:0]              route_i,
  input  kyber_ntt_pkg::source_t  source_i,
  input  logic [Lanes*Coeff-1:0]  input_i,
  input  logic [Lanes-1:0]        keep_i,   // lanes whose input came in an earlier beat
  output logic [Lanes*Lazy-1:0]   u_o, v_o
);
  localparam int Pairs = Lanes / 2;

  logic [2*Pairs-1:0] routes;

  for (genvar pair = 0; pair < Pairs; pair++) begin : gen_route
    kyber_local_reg #(.Width(2)) u_route (.clk_i, .d_i(route_i), .q_o(routes[2*pair+:2]));
  end

  for (genvar parity = 0; parity < 2; parity++) begin : gen_parity
    logic [Lanes*Lazy-1:0] written, stored;  // word r is in bank r / Pairs of pair r % Pairs

    for (genvar bank = 0; bank < 2; bank++) begin : gen_bank
      kyber_ram #(.Width(Pairs * Lazy), .Depth(Depth)) u_ram (
        .clk_i,
        .we_i(write_i[bank]), .waddr_i(waddr_i[bank*AddrBits+:AddrBits]),
        .wdata_i(written[bank*Pairs*Lazy+:Pairs*Lazy]),
        .raddr_i(raddr_i[(2*bank+parity)*AddrBits+:AddrBits]),
        .rdata_o(stored[bank*Pairs*Lazy+:Pairs*Lazy])
      );
    end

    // The routes to the left and to the right rotate the bits of a word's number.
    for (genvar r = 0; r < Lanes; r++) begin : gen_word
      localparam int Left = r % 2 * Pairs + r / 2, Right = r % Pairs * 2 + r / Pairs;

      logic [Lazy-1:0] word;
      logic [1:0]      route;

      assign route                 = routes[r%Pairs*2+:2];
      assign written[r*Lazy+:Lazy] = wdata_i[(2*r+parity)*Lazy+:Lazy];
      assign word = route[1] ? (route[0] ? stored[Right*Lazy+:Lazy] : stored[Left*Lazy+:Lazy])
                             : (route[0] ? stored[(r^Pairs)*Lazy+:Lazy] : stored[r*Lazy+:Lazy]);
    end

    for (genvar pair = 0; pair < Pairs; pair++) begin : gen_lane
      localparam int Lane = 2 * pair + parity;

      logic [Lazy-1:0] first, second, neighbour;

      assign first     = gen_word[pair].word;
      assign second    = gen_word[Pairs+pair].word;
      assign neighbour = gen_parity[1-parity].gen_word[Pairs+pair].word;

      always_ff @(posedge clk_i) begin
        u_o[Lane*Lazy+:Lazy] <= first;
        if (!keep_i[Lane]) begin
          v_o[Lane*Lazy+:Lazy] <= source_i.stream ? Lazy'(input_i[Lane*Coeff+:Coeff]) :
                                  source_i.neighbour ? neighbour : source_i.first ? first : second;
        end
      end
    end
  end
endmodule
