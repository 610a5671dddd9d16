// Kyber's product in the NTT domain, with the protocol and the arithmetic of many published kernels.
// After start_i it takes one pair of coefficients in every cycle: the 128 of â, then those of b̂.
// The 128 pairs of â∘b̂ / 2^16 leave as b̂ comes in, signed and in (−Q, Q). It never waits.
module montgomery_basemul (
  input  logic        clk_i, rst_ni,
  input  logic        start_i,
  output logic        loading_o,
  input  logic [31:0] din_i,
  output logic        dout_valid_o,
  output logic [31:0] dout_o
);
  localparam int Q        = 3329;
  localparam int Zeta     = 17;
  localparam int QInverse = 62209;  // modulo 2^16

  // x / 2^16 mod Q, in (−Q, Q) for |x| < 2^15 · Q.
  function automatic logic signed [15:0] reduce(input logic signed [31:0] x);
    logic signed [15:0] multiple;
    multiple = 16'(x * QInverse);
    reduce   = 16'((x - multiple * Q) >>> 16);
  endfunction

  // 2^16 · Zeta^(2·bitrev(index) + 1) mod Q.
  function automatic logic [15:0] gamma(input logic [31:0] index);
    logic [31:0] power;
    power = 1;
    for (int i = 0; i < 7; i++) power = power * power % Q * (index[i] ? Zeta : 1) % Q;
    gamma = 16'(power * power % Q * Zeta % Q * 65536 % Q);
  endfunction

  logic [31:0] a[128];
  logic [15:0] gammas[128];
  initial for (int i = 0; i < 128; i++) gammas[i] = gamma(i);

  logic [7:0]         count_q;
  logic [1:0]         valid_q;
  logic signed [15:0] a0_q, a1_q, b0_q, b1_q, gamma_q, gamma_q2, high_q;
  logic signed [31:0] low_q, cross_q;

  always_ff @(posedge clk_i) begin
    count_q   <= loading_o ? count_q + 1'b1 : '0;
    loading_o <= rst_ni && (start_i || loading_o && count_q != '1);
    {dout_valid_o, valid_q} <= rst_ni ? {valid_q, loading_o && count_q[7]} : '0;

    if (!count_q[7]) a[count_q[6:0]] <= din_i;
    {a1_q, a0_q} <= a[count_q[6:0]];
    {b1_q, b0_q} <= din_i;
    gamma_q      <= gammas[count_q[6:0]];

    low_q    <= a0_q * b0_q;
    cross_q  <= a0_q * b1_q + a1_q * b0_q;
    high_q   <= reduce(a1_q * b1_q);
    gamma_q2 <= gamma_q;

    dout_o <= {reduce(cross_q), reduce(low_q + high_q * gamma_q2)};
  end
endmodule
