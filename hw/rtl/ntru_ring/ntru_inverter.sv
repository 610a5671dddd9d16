// Inverse mod 3, or mod 2 if binary_i is set, and mod 1 + x + ... + x^(N - 1), by Bernstein and
// Yang's division steps: one step a cycle on whole polynomials. The inverse of zero is zero.
//
// The registers hold a(x^K) for K = 1 / Lanes mod N, whose inverse is that of a at x^K. In this
// order each lane's coefficients are neighbours, so the shift that a step makes anyway also moves
// words in and out, and no register needs a multiplexer for it.
//
// Ranges:  a word is Lanes coefficients of two bits: 0, 1 or -1. Mod 2 only the low bit counts.
//          The operand may use all N places; the inverse is zero from place N - 1 on.
// Timing:  ceil(N / Lanes) words enter, the last with start_i. The first word of the inverse leaves
//          2N + 2 cycles later, whatever the data, and the rest follow with no back-pressure.
//          binary_i holds from the cycle after the first word enters until the last has left.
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
  localparam int unsigned TailLanes  = N - (Words - 1) * Lanes;
  localparam int unsigned Steps      = 2 * N - 2;  // the first only reduces the operand
  localparam int unsigned CountWidth = $clog2(Steps + Words + 2);

  function automatic int unsigned inverse_mod_n(int unsigned x);
    inverse_mod_n = 0;
    for (int unsigned m = 0; m < x; m++) if ((m * N + 1) % x == 0) inverse_mod_n = (m * N + 1) / x;
  endfunction

  localparam int unsigned K = inverse_mod_n(Lanes);  // coefficient i lies at place i * K mod N

  function automatic logic [2*N-1:0] divide_by_x(logic [2*N-1:0] p);
    divide_by_x = {p[N], p[2*N-1:N+1], p[0], p[N-1:1]};
  endfunction

  // The factor of ternary_adder that takes away a digit, times the unit whose sign is given.
  function automatic logic [1:0] less(logic minus, plus, unit_minus, binary);
    less = binary ? {plus, plus} : unit_minus ? {minus, plus} : {plus, minus};
  endfunction

  // The remainders f = u * a and g = v * a, in the planes of ternary_adder. f ends as +-1.
  logic [2*N-1:0]      f_q, g_q, u_q, v_q, g_sum, v_sum, g_d;
  logic [CountWidth:0] excess_d, excess_q;  // degree of g less that of f, in two's complement
  logic [1:0]          factor_q;  // this step's choices are made a cycle ahead
  logic                swap_q;

  logic [CountWidth-1:0] count_q;
  logic                  load_q, start_q, busy_q, stepping_d, stepping_q, last_step_q, last_word_q;

  assign stepping_d = start_q || (stepping_q && !last_step_q);

  always_ff @(posedge clk_i) begin
    {load_q, start_q, stepping_q} <= {valid_i, start_i, stepping_d};
    count_q     <= busy_q ? count_q + 1'b1 : '0;
    last_step_q <= count_q == CountWidth'(Steps - 2);
    last_word_q <= count_q == CountWidth'(Steps + Words - 1);
    if (start_q) busy_q <= 1'b1;
    if (last_word_q) busy_q <= 1'b0;
    valid_o <= busy_q && (valid_o || count_q == CountWidth'(Steps + 1));
    if (!rst_ni) {start_q, busy_q, stepping_q, valid_o} <= '0;
  end

  // After a swap the new g and v should be f +- g and u +- v. Those differ from g +- f and v +- u
  // at most by a common sign, so the adders need no multiplexers.
  ternary_adder #(.Count(N)) u_g (.factor_i(factor_q), .x_i(g_q), .y_i(f_q), .sum_o(g_sum));
  ternary_adder #(.Count(N)) u_v (.factor_i(factor_q), .x_i(v_q), .y_i(u_q), .sum_o(v_sum));

  // A lane enters g at the place of its last coefficient. One that ends a word early comes late.
  logic [2*Lanes-1:0]           word_q, entering;
  logic [2*Lanes-1:2*TailLanes] late_q;

  always_ff @(posedge clk_i) begin
    if (valid_i) {late_q, word_q} <= {word_q[2*Lanes-1:2*TailLanes], data_i};
  end

  assign entering = {late_q, word_q[2*TailLanes-1:0]};

  always_comb begin
    g_d = divide_by_x(g_sum);
    for (int unsigned i = N - Lanes; i < N; i++) begin
      if (!busy_q) begin
        g_d[i*K%N]   = entering[2*(i%Lanes)] && (binary_i || !entering[2*(i%Lanes)+1]);
        g_d[N+i*K%N] = entering[2*(i%Lanes)+1] && !binary_i;
      end
    end
  end

  logic f_minus_d;  // the sign of f's constant term

  assign f_minus_d = busy_q && (swap_q ? g_q[N] : f_q[N]);
  assign excess_d  = !busy_q ? '0 : swap_q ? ~excess_q : excess_q - 1'b1;

  always_ff @(posedge clk_i) begin
    if (busy_q || load_q) g_q <= g_d;

    if (!busy_q) {f_q, u_q} <= {{N{1'b0}}, {N{1'b1}}, {2 * N{1'b0}}};
    else if (swap_q) {f_q, u_q} <= {g_q, v_q};

    // u cannot shift, so after the last step v is cleared and takes the inverse, u / f.
    v_q <= divide_by_x(v_sum);
    if (!busy_q || last_step_q) v_q <= (2 * N)'(!busy_q);

    excess_q <= excess_d;
    swap_q   <= stepping_d && excess_d[CountWidth] && (g_d[0] || g_d[N]);
    if (stepping_d) factor_q <= less(g_d[N], g_d[0], f_minus_d, binary_i);
    else factor_q <= last_step_q ? {f_minus_d, !f_minus_d} : '0;
  end

  // Words leave v one place lower than they lie in u. The last coefficient is taken from them all.
  localparam int unsigned Top = (N - 1) * K % N;

  logic [2*Lanes-1:0] leaving, reduced;

  ternary_adder #(.Count(Lanes)) u_reduce (
    .factor_i(less(u_q[N+Top], u_q[Top], f_q[N], binary_i)),
    .x_i(leaving), .y_i({{Lanes{1'b0}}, {Lanes{1'b1}}}), .sum_o(reduced)
  );

  for (genvar l = 0; l < Lanes; l++) begin : gen_lane
    localparam int unsigned Tap = (l * K + N - 1) % N;

    assign {leaving[Lanes+l], leaving[l]} = {v_q[N+Tap], v_q[Tap]};

    always_ff @(posedge clk_i) begin
      data_o[2*l+:2] <= {reduced[Lanes+l], reduced[Lanes+l] || reduced[l]};
      if (l >= TailLanes && last_word_q) data_o[2*l+:2] <= '0;
    end
  end
endmodule
