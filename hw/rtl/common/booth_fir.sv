// FIR filter with small signed taps, modulo 2^Width, in transposed form: a partial sum moves one
// stage a cycle, from stage 0 to stage Taps - 1, and each stage adds its tap times the current x_i.
// Ranges:  tap_i in [-TapMax, TapMax]. load_i[p] makes it stage p's tap from the next cycle on.
// Latency: 1 cycle from x_i through the last stage; one word a cycle; no enable and no reset.
module booth_fir #(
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
  // D digits reach 2.5 * 4^(D - 1) with the recoding below: 2, 10, 40, 160.
  localparam int unsigned Digits = ($clog2((8 * TapMax + 4) / 5) + 1) / 2;
  localparam int unsigned Half   = 2 ** (2 * Digits - 1);  // plain Booth covers [-Half, Half)
  localparam int unsigned Chains = (Digits + 1) / 2;       // two rows fit between registers

  if (2 * Digits > Width) begin : gen_check_tap_max
    $error("booth_fir: TapMax is too large for Width");
  end

  // Booth digits are overlapping triples of {tap, 0}, and a tap that overflows them holds the top
  // digit at +-2. Only 10, 40, ... need more than that: they are written as {tap - 1, 1}.
  logic                borrow, sign;
  logic [2*Digits+1:0] code;
  logic [3*Digits-1:0] digits;

  assign borrow = 4 * TapMax == 5 * Half && !tap_i[TapBits-1];
  assign code   = {(2 * Digits + 1)'(tap_i) - (2 * Digits + 1)'(borrow), borrow};
  assign sign   = code[2*Digits+1];

  always_comb begin
    for (int d = 0; d < Digits; d++) digits[3*d+:3] = code[2*d+:3];
    if (TapMax >= Half && sign != code[2*Digits]) digits[3*Digits-1-:3] = {sign, !sign, !sign};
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

      booth_row #(.Width(Bits)) u_low (
        .digit_i(low_digit_q), .x_i(x_i[Bits-1:0]), .sum_i(sum_in), .sum_o(sum_low)
      );

      if (2 * c + 1 < Digits) begin : gen_two_rows
        logic [2:0] high_digit_q;
        always_ff @(posedge clk_i) if (load_i[p]) high_digit_q <= digits[6*c+3+:3];

        assign sum_d[1:0] = sum_low[1:0];
        booth_row #(.Width(Bits - 2)) u_high (
          .digit_i(high_digit_q), .x_i(x_i[Bits-3:0]),
          .sum_i(sum_low[Bits-1:2]), .sum_o(sum_d[Bits-1:2])
        );
      end else begin : gen_one_row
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
