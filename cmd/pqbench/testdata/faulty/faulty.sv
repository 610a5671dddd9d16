// A behavioural multiplier, for simulation only, that is right unless Fault names a way to fail.
module faulty #(
  parameter string Fault = "",
  parameter int N = 256, Q = 3329, Wrap = -1, Small = 0
) (
  input  logic        aclk, aresetn,
  input  logic [31:0] s_axis_tdata,
  input  logic        s_axis_tvalid, s_axis_tlast,
  output logic        s_axis_tready,
  input  logic [7:0]  s_axis_tuser,
  output logic [31:0] m_axis_tdata,
  output logic        m_axis_tvalid, m_axis_tlast,
  input  logic        m_axis_tready,
  output logic [7:0]  m_axis_tuser
);
  localparam int Beats = (N + 1) / 2, Padded = 2 * Beats;
  localparam int Sign = Fault == "cyclic" ? -Wrap : Wrap;
  localparam int Factor = Fault == "montgomery" ? 169 : Fault == "unscaled" ? 128 : 1;
  localparam int First = Fault == "swapped_operands" ? Padded : 0;
  localparam int Delay = 6;
  localparam bit Gapless = Fault == "gaps", Deaf = Fault == "drops_beats";

  logic [15:0] operands[2*Padded], result[Padded];
  logic [15:0] unreset_q;
  logic        stalled_q;
  int          taken_q, given_q, wait_q, served_q, cycle_q;
  enum logic [1:0] {Load, Compute, Unload} state_q;

  function automatic int centred(logic [15:0] x);
    int value = Fault == "signed_input" ? int'(signed'(x)) : int'(x) > Q / 2 ? int'(x) - Q : int'(x);
    return Fault == "signed_input" && value > Q / 2 ? 0 : value;
  endfunction

  function automatic int place(int i);
    logic [7:0] reversed = {<<{i[7:0]}};
    return Fault == "bit_reversed" ? int'(reversed) : Fault == "shifted" ? (i + 2) % N : i;
  endfunction

  function automatic logic [15:0] finish(int i, longint sum);
    int value = int'((sum * Factor % longint'(Q) + longint'(Q)) % longint'(Q));
    if (Fault == "signed" && value > Q / 2) value -= Q;
    if (Fault == "unreduced" && i % 3 == 0) value += Q;
    if (Fault == "garbled" && i == 77 && value != 0) value = value * value % Q;
    if (Fault == "leftover" && served_q > 0) value = (value + int'(result[i])) % Q;
    if (Fault == "unreset" && &unreset_q) value = 1;
    return Fault == "swapped_bytes" ? {value[7:0], value[15:8]} : value[15:0];
  endfunction

  /* verilator lint_off BLKSEQ */
  task automatic multiply();
    longint sums[2*N] = '{default: 0};
    int b[N];
    for (int j = 0; j < N; j++) b[j] = centred(operands[Padded-First+j]);
    for (int i = 0; i < N; i++) begin
      int a = centred(operands[First+i]);
      if (Small > 0 && (a > Small || a < -Small || (Fault == "extreme" && a == -Small && i == 255))) a = 0;
      if (a != 0) for (int j = 0; j < N; j++) sums[i+j] += longint'(a) * b[j];
    end
    result[Padded-1] = Fault == "padding" ? 16'hdead : Fault == "leftover" ? result[Padded-1] : 0;
    for (int i = 0; i < N; i++) result[place(i)] = finish(i, sums[i] + Sign * sums[N+i]);
  endtask

  task automatic misbehave();
    if (Fault == "finish") $finish;
    if (Fault == "fatal") $fatal(1, "out of luck");
    while (Fault == "endless" && aresetn) cycle_q = cycle_q + 1;
  endtask
  /* verilator lint_on BLKSEQ */

  assign s_axis_tready = state_q == Load;
  assign m_axis_tvalid = state_q == Unload && !(Fault == "flickers" && stalled_q) && (Fault != "waits_for_ready" || m_axis_tready);
  assign m_axis_tdata = {result[2*given_q+1], result[2*given_q]};
  assign m_axis_tlast = given_q == Beats - 1 && Fault != "no_last";
  assign m_axis_tuser = Fault == "status" ? s_axis_tuser | 8'd1 : 8'd0;

  always_ff @(posedge aclk) begin
    if (m_axis_tvalid && aresetn) unreset_q <= 0;
    stalled_q <= m_axis_tvalid && !m_axis_tready;
    if (Fault == "chatty") $display("cycle %0d of a core that will not stop talking", cycle_q);
    if (state_q == Load && (s_axis_tvalid || (Gapless && taken_q > 0))) begin
      {operands[2*taken_q+1], operands[2*taken_q]} <= s_axis_tdata;
      taken_q <= taken_q + 1;
      if (s_axis_tvalid && s_axis_tlast) begin
        state_q <= Compute;
        wait_q  <= Fault == "leaky" && operands[0] == 0 ? 1 : Delay;
      end
    end else if (state_q == Compute && aresetn && Fault != "silent") begin
      wait_q <= wait_q - 1;
      if (wait_q == 0) begin
        misbehave();
        multiply();
        {state_q, taken_q, given_q} <= {Unload, 64'd0};
      end
    end else if (state_q == Unload && ((m_axis_tvalid && m_axis_tready) || Deaf)) begin
      given_q <= given_q + 1;
      if (m_axis_tlast) {state_q, served_q} <= {Load, served_q + 32'd1};
    end
    if (!aresetn) begin
      {state_q, served_q} <= {Load, 32'd0};
      if (Fault != "sticky" || taken_q < 0 || taken_q > 2 * Beats) taken_q <= 0;
    end
  end
endmodule
