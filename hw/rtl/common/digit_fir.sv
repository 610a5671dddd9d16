// FIR filter with small signed taps, modulo 2^Width, in transposed form: a partial sum moves one
// stage a cycle, from stage 0 to stage Taps - 1, and each stage adds its tap times the current x_i.
// Ranges:  tap_i in [-TapMax, TapMax]. load_i[p] makes it stage p's tap from the next cycle on.
// Latency: 1 cycle from x_i through the last stage; one word a cycle; no enable and no reset.
module digit_fir #(
  parameter  int unsigned Width   = 13,
  parameter  int unsigned Taps    = 8,
  parameter  int unsigned TapMax  = 4,
  localparam int unsigned TapBits = $clog2(TapMax + 1) + 1
) (
  input  logic                      clk_i,
  input  logic [Taps-1:0]           load_i,
  input  logic signed [TapBits-1:0] tap_i,
  input  logic [Width-1:0]          x_i,
  output logic [Width-1:0]          y_o
);
  // A tap is radix-4 digits in [-2, 2], of which D reach 2 * (4^D - 1) / 3: 2, 10, 42, 170.
  localparam int unsigned Digits  = ($clog2((3 * TapMax + 3) / 2) + 1) / 2;
  localparam int unsigned AllOnes = (4 ** Digits - 1) / 3;
  localparam int unsigned Chains  = (Digits + 1) / 2;  // two adders fit between registers

  if (2 * Digits > Width) begin : gen_check_tap_max
    $error("digit_fir: TapMax is too large for Width");
  end

  // Adding a bias of 2 to each place makes its two bits a digit in [-2, 1], which is the cheapest
  // to store and to apply. Where that falls short, a positive tap gets a bias of 1, for [-1, 2].
  logic [2*Digits-1:0] bias, biased;
  logic [3*Digits-1:0] digits;

  assign biased = (2 * Digits)'(tap_i) + bias;

  for (genvar d = 0; d < Digits; d++) begin : gen_digit
    localparam bit NeedsTwo = TapMax > AllOnes + (d == Digits - 1 ? 0 : 4 ** (Digits - 1));

    logic       up;
    logic [1:0] place;

    assign up             = NeedsTwo && !tap_i[TapBits-1];
    assign bias[2*d+:2]   = {!up, up};
    assign place          = biased[2*d+:2];
    assign digits[3*d+:3] = up ? {place == '0, place - 2'd1} : {!place[1], !place[1], place[0]};
  end

  // Chain c adds up digits 2c and 2c + 1. They weigh 16^c, so it is 4c bits narrower.
  for (genvar c = 0; c < Chains; c++) begin : gen_chain
    localparam int unsigned Bits = Width - 4 * c;

    for (genvar p = 0; p < Taps; p++) begin : gen_stage
      logic [2:0]      low_digit_q;
      logic [Bits-1:0] sum_in, sum_low, sum_d, sum_q;

      if (p == 0) begin : gen_first
        assign sum_in = '0;
      end else begin : gen_next
        assign sum_in = gen_stage[p-1].sum_q;
      end

      always_ff @(posedge clk_i) begin
        if (load_i[p]) low_digit_q <= digits[6*c+:3];
        sum_q <= sum_d;
      end

      digit_adder #(.Width(Bits)) u_low (
        .digit_i(low_digit_q), .x_i(x_i[Bits-1:0]), .sum_i(sum_in), .sum_o(sum_low)
      );

      if (2 * c + 1 < Digits) begin : gen_two_digits
        logic [2:0] high_digit_q;
        always_ff @(posedge clk_i) if (load_i[p]) high_digit_q <= digits[6*c+3+:3];

        assign sum_d[1:0] = sum_low[1:0];
        digit_adder #(.Width(Bits - 2)) u_high (
          .digit_i(high_digit_q), .x_i(x_i[Bits-3:0]),
          .sum_i(sum_low[Bits-1:2]), .sum_o(sum_d[Bits-1:2])
        );
      end else begin : gen_one_digit
        assign sum_d = sum_low;
      end
    end

    logic [Width-1:0] total;  // of this chain and those below it
    if (c == 0) begin : gen_lowest
      assign total = gen_stage[Taps-1].sum_q;
    end else begin : gen_higher
      assign total = {gen_chain[c-1].total[Width-1-:Bits] + gen_stage[Taps-1].sum_q,
                      gen_chain[c-1].total[4*c-1:0]};
    end
  end

  assign y_o = gen_chain[Chains-1].total;
endmodule
