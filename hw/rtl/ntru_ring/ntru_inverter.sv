// Inverse mod 3, or mod 2 if binary_i is set, and mod 1 + x + ... + x^(N - 1), by Bernstein and
// Yang's division steps: one step a cycle on whole polynomials. The inverse of zero is zero.
//
// Words hold Lanes coefficients of two bits: 0, 1 or -1 in two's complement; mod 2 only the low
// bit counts. All N places of the operand may be used. The inverse is padded with zeros from place
// N - 1 on.
// Timing:  ceil(N / Lanes) words enter, the last with start_i. The first word of the inverse
//          leaves 2N cycles later, whatever the data, and the rest follow with no back-pressure.
//          binary_i holds from start_i to the last word.
module ntru_inverter #(
  parameter int unsigned N     = 701,
  parameter int unsigned Lanes = 32
) (
  input  logic               clk_i, rst_ni,
  input  logic               binary_i,
  input  logic               valid_i, start_i,  // start_i implies valid_i
  input  logic [2*Lanes-1:0] data_i,
  output logic               valid_o,
  output logic [2*Lanes-1:0] data_o
);
  localparam int unsigned Words      = (N + Lanes - 1) / Lanes;
  localparam int unsigned Padded     = Words * Lanes;
  localparam int unsigned Steps      = 2 * N - 2;  // the first only reduces the operand
  localparam int unsigned CountWidth = $clog2(Steps + Words);

  // A polynomial is two planes of bits: `on` for the terms that are not zero, and `minus` for their
  // signs. A zero term may have either sign. Mod 2 all signs are held at plus, and every step
  // subtracts, which makes 1 + 1 = 0.
  // f and g are the remainders, leading term at N - 1; u and v are their cofactors.
  logic [N-1:0]      f_on_q, f_minus_q;
  logic [Padded-1:0] g_on_d, g_on_q, g_minus_d, g_minus_q;
  logic [N-2:0]      u_on_q, u_minus_q, v_on_q, v_minus_q;
  logic [Lanes-1:0]  word_on_q, word_minus_q;

  logic [CountWidth-1:0] count_q;
  logic [CountWidth:0]   excess_d, excess_q;  // degree of g less that of f, in two's complement
  logic                  load_q, start_q, busy_q;
  logic                  add, subtract_q, swap_q;  // this step's decisions, made a cycle ahead

  // x + y or x - y, or just x if add is low, as {minus, on}.
  function automatic logic [2*N-1:0] combine(logic [N-1:0] x_on, x_minus, y_on, y_minus,
                                             logic enable, subtract);
    logic [N-1:0] on, minus;
    on      = enable ? y_on : '0;
    minus   = subtract ? ~y_minus : y_minus;
    combine = {(x_on & (x_minus ^ on)) | (~x_on & minus),
               (x_on ^ on) | (x_on & ~(x_minus ^ minus))};
  endfunction

  // After a swap the new g and v should be f + kg and u + kv. These differ from g + kf and v + ku
  // only by the common factor k = +-1, so the adders need no multiplexers.
  logic [N-1:0] g_on_sum, g_minus_sum, v_on_sum, v_minus_sum;
  logic         unused_sums;

  assign add = g_on_q[N-1];
  assign {g_minus_sum, g_on_sum} =
      combine(g_on_q[N-1:0], g_minus_q[N-1:0], f_on_q, f_minus_q, add, subtract_q);
  assign {v_minus_sum, v_on_sum} =
      combine(N'(v_on_q), N'(v_minus_q), N'(u_on_q) >> 1, N'(u_minus_q) >> 1, add, subtract_q);
  assign unused_sums = ^{g_on_sum[N-1], g_minus_sum[N-1], v_on_sum[N-1], v_minus_sum[N-1]};

  assign g_on_d    = busy_q ? Padded'({g_on_sum[N-2:0], 1'b0})
                            : {word_on_q, g_on_q[Padded-1:Lanes]};
  assign g_minus_d = busy_q ? Padded'({g_minus_sum[N-2:0], 1'b0})
                            : {word_minus_q, g_minus_q[Padded-1:Lanes]};
  assign excess_d  = !busy_q ? '0 : swap_q ? ~excess_q : excess_q - 1'b1;

  always_ff @(posedge clk_i) begin
    for (int l = 0; l < Lanes; l++) {word_minus_q[l], word_on_q[l]} <= data_i[2*l+:2];

    if (busy_q || load_q) {g_minus_q, g_on_q} <= {g_minus_d, g_on_d};
    if (swap_q) {f_minus_q, f_on_q} <= {g_minus_q[N-1:0], g_on_q[N-1:0]};
    {v_minus_q, v_on_q} <= {v_minus_sum[N-2:0], v_on_sum[N-2:0]};

    // Once the inverse is known no step swaps, so f keeps its sign while u is shifted out.
    if (valid_o) {u_minus_q, u_on_q} <= {u_minus_q >> Lanes, u_on_q >> Lanes};
    else if (swap_q) {u_minus_q, u_on_q} <= {v_minus_q, v_on_q};
    else {u_minus_q, u_on_q} <= {u_minus_q >> 1, u_on_q >> 1};

    if (!busy_q) begin
      {f_minus_q, f_on_q} <= {{N{1'b0}}, {N{1'b1}}};
      {u_minus_q, u_on_q} <= '0;
      v_on_q              <= {1'b1, (N - 2)'(0)};
    end
    if (!busy_q || binary_i) v_minus_q <= '0;
    if (binary_i) g_minus_q <= '0;

    excess_q   <= excess_d;
    swap_q     <= excess_d[CountWidth] && g_on_d[N-1];
    subtract_q <= binary_i ||
                  g_minus_d[N-1] == (busy_q && (swap_q ? g_minus_q[N-1] : f_minus_q[N-1]));
  end

  always_ff @(posedge clk_i) begin
    {load_q, start_q} <= {valid_i, start_i};
    count_q           <= busy_q ? count_q + 1'b1 : '0;
    if (start_q) busy_q <= 1'b1;
    if (count_q == CountWidth'(Steps - 1)) valid_o <= 1'b1;
    if (!rst_ni || count_q == CountWidth'(Steps + Words - 1)) {start_q, busy_q, valid_o} <= '0;
  end

  for (genvar l = 0; l < Lanes; l++) begin : gen_lane
    assign data_o[2*l+:2] = {u_on_q[l] && u_minus_q[l] != f_minus_q[N-1], u_on_q[l]};
  end
endmodule
