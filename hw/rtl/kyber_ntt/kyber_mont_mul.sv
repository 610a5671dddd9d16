// Montgomery multiplier in LUTs: t_o = v_i * w / R mod q, with R = 2^14 and w_i = factor(w).
// Ranges:  |v_i| < 4096 and |w| <= ShortMax; |t_o| <= 2120.
// Latency: 3 cycles; one product a cycle; no enable and no reset.
module kyber_mont_mul (
  input  logic                                   clk_i,
  input  logic signed [kyber_pkg::LazyBits-1:0]  v_i,
  input  logic        [kyber_pkg::CoeffBits-1:0] w_i,
  output logic signed [kyber_pkg::LazyBits-1:0]  t_o
);
  // As q = 13 * 256 + 1, dividing 2^k * h + m by 2^k mod q gives h - 13 * m * 2^(8 - k). So each of
  // three steps, of 4, 5 and 5 bits, takes 13 * m off the upper bits. A table of five inputs shares
  // its LUTs with that subtraction.
  localparam int K = kyber_pkg::Q / 256;

  // The last step takes m - 16 for m, which centres t_o but divides a number that is 16 smaller.
  // Reading the low half as unsigned has made that number 256 larger. The second step takes off
  // the difference, in its units of 8.
  localparam int Excess = (256 - 16) / 8;

  // The table of low * i[3:0] + high * i[4] + offset, backwards. It is indexed through an inverter,
  // or synthesis would move it to before the register that holds i.
  function automatic logic [32*16-1:0] multiples(input integer low, high, offset);
    for (int i = 0; i < 32; i++) begin
      multiples[16*(31-i)+:16] = 16'(i % 16 * low + i / 16 * high + offset);
    end
  endfunction

  localparam logic [32*16-1:0] First  = multiples(K, K, 0);  // the fifth bit is the low carry
  localparam logic [32*16-1:0] Second = multiples(K, 16 * K, Excess);
  localparam logic [32*16-1:0] Third  = multiples(-K, -16 * K, 16 * K);

  // The product is low + low_carry + 64 * (high + high_carry).
  logic [17:0] low_d, low_q, high_d, high_q;
  logic        low_carry_d, low_carry_q, high_carry_d, high_carry_q;
  logic [17:0] upper;           // the product from bit 6 up
  logic [19:0] by16_d, by16_q;  // signed, below 480,000 in size
  logic [15:0] by512;           // signed, below 18,500 in size
  logic [12:0] t_d;

  kyber_booth_rows u_low (.factor_i(w_i[5:0]), .x_i(v_i), .sum_o(low_d), .carry_o(low_carry_d));
  kyber_booth_rows u_high (.factor_i(w_i[11:6]), .x_i(v_i), .sum_o(high_d), .carry_o(high_carry_d));

  assign upper = high_q + 18'({!low_q[17], low_q[16:6]}) + 18'(high_carry_q);

  assign by16_d[19:4] = upper[17:2] - 16'(First[{~{low_carry_q, low_q[3:0]}, 4'd0}+:8]);
  assign by16_d[3:0]  = {upper[1:0], low_q[5:4]};
  assign by512[15:3]  = 13'(signed'(by16_q[19:8])) - 13'(Second[{~by16_q[4:0], 4'd0}+:9]);
  assign by512[2:0]   = by16_q[7:5];
  assign t_d[12:3]    = 10'(signed'(by512[15:8])) + signed'(Third[{~by512[4:0], 4'd0}+:10]);
  assign t_d[2:0]     = by512[7:5];

  always_ff @(posedge clk_i) begin
    low_q        <= low_d;
    high_q       <= high_d;
    low_carry_q  <= low_carry_d;
    high_carry_q <= high_carry_d;
    by16_q       <= by16_d;
    t_o          <= t_d;
  end
endmodule
