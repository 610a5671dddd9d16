// FIR filter on words of 2^Levels coefficients, modulo 2^Width, with small signed taps. It splits
// itself Levels times into three filters of half the width, at 3/4 of the cost each time.
//
// Read the words of x_i as a polynomial x, and stage p's word as word Taps - 1 - p of a polynomial
// s. Then y_o is the word of s * x in x_i's place. It depends on x_i and the Taps words before.
// Ranges:  taps in [-TapMax, TapMax]. load_i[p] makes taps_i stage p's word from the next x_i on. A
//          partial sum moves one stage a cycle, so a load that does too swaps s with no cycle lost.
// Latency: Levels + 1 cycles, rounded up to odd; one word a cycle; no enable and no reset. The
//          inputs should come from registers, and with an even Levels y_o should go to one.
module fast_fir #(
  parameter  int unsigned Width   = 13,
  parameter  int unsigned Levels  = 1,
  parameter  int unsigned Taps    = 8,
  parameter  int unsigned TapMax  = 4,
  localparam int unsigned Lanes   = 2 ** Levels,
  localparam int unsigned TapBits = $clog2(TapMax + 1) + 1
) (
  input  logic                     clk_i,
  input  logic [Taps-1:0]          load_i,
  input  logic [Lanes*TapBits-1:0] taps_i,
  input  logic [Lanes*Width-1:0]   x_i,
  output logic [Lanes*Width-1:0]   y_o
);
  if (Levels == 0) begin : gen_leaf
    digit_fir #(.Width(Width), .Taps(Taps), .TapMax(TapMax)) u_fir (
      .clk_i, .load_i, .tap_i(taps_i), .x_i, .y_o
    );
  end else begin : gen_split
    // With the even (0) and odd (1) coefficients of each polynomial, and z a delay of one of them:
    //   y0 = s0 * x0 + z * s1 * x1 = (s0 + s1) * x0 + s1 * (z * x1 - x0)
    //   y1 = s1 * x0 +     s0 * x1 = (s0 + s1) * x0 + s0 * (    x1 - x0)
    // The differences wrap, so only the taps of the shared product grow.
    localparam int unsigned Half       = Lanes / 2;
    localparam int unsigned Registered = Levels % 2;  // two adders fit between registers

    logic [Taps-1:0]             load;
    logic [Half*(TapBits+1)-1:0] s_sum_d, s_sum;
    logic [Half*TapBits-1:0]     s0_d, s1_d, s0, s1;
    logic [Half*Width-1:0]       x0_d, x_even_d, x_odd_d, x0, x_even, x_odd;
    logic [Half*Width-1:0]       y_shared, y_even, y_odd;
    logic [Lanes*Width-1:0]      y_d;
    logic [Width-1:0]            x_top_q;
    logic [(Lanes+1)*Width-1:0]  window;  // x_i above the last coefficient of the word before

    always_ff @(posedge clk_i) x_top_q <= x_i[Lanes*Width-1-:Width];
    assign window = {x_i, x_top_q};

    for (genvar i = 0; i < Half; i++) begin : gen_pair
      logic signed [TapBits-1:0] even_tap, odd_tap;
      logic        [Width-1:0]   earlier, even, odd;

      assign {odd_tap, even_tap}  = taps_i[2*i*TapBits+:2*TapBits];
      assign {odd, even, earlier} = window[2*i*Width+:3*Width];

      assign s0_d[i*TapBits+:TapBits]          = even_tap;
      assign s1_d[i*TapBits+:TapBits]          = odd_tap;
      assign s_sum_d[i*(TapBits+1)+:TapBits+1] = even_tap + odd_tap;
      assign x0_d[i*Width+:Width]              = even;
      assign x_even_d[i*Width+:Width]          = earlier - even;
      assign x_odd_d[i*Width+:Width]           = odd - even;
      assign y_d[2*i*Width+:Width]             = y_shared[i*Width+:Width] + y_even[i*Width+:Width];
      assign y_d[(2*i+1)*Width+:Width]         = y_shared[i*Width+:Width] + y_odd[i*Width+:Width];
    end

    delay_line #(.Width(Taps + Half * (3 * TapBits + 1)), .Cycles(Registered)) u_taps (
      .clk_i, .rst_ni(1'b1), .en_i(1'b1),
      .data_i({load_i, s_sum_d, s1_d, s0_d}), .data_o({load, s_sum, s1, s0})
    );
    delay_line #(.Width(3 * Half * Width), .Cycles(Registered)) u_x (
      .clk_i, .rst_ni(1'b1), .en_i(1'b1),
      .data_i({x0_d, x_even_d, x_odd_d}), .data_o({x0, x_even, x_odd})
    );

    fast_fir #(.Width(Width), .Levels(Levels - 1), .Taps(Taps), .TapMax(2 * TapMax)) u_shared (
      .clk_i, .load_i(load), .taps_i(s_sum), .x_i(x0), .y_o(y_shared)
    );
    fast_fir #(.Width(Width), .Levels(Levels - 1), .Taps(Taps), .TapMax(TapMax)) u_even (
      .clk_i, .load_i(load), .taps_i(s1), .x_i(x_even), .y_o(y_even)
    );
    fast_fir #(.Width(Width), .Levels(Levels - 1), .Taps(Taps), .TapMax(TapMax)) u_odd (
      .clk_i, .load_i(load), .taps_i(s0), .x_i(x_odd), .y_o(y_odd)
    );

    delay_line #(.Width(Lanes * Width), .Cycles(Registered)) u_y (
      .clk_i, .rst_ni(1'b1), .en_i(1'b1), .data_i(y_d), .data_o(y_o)
    );
  end
endmodule
