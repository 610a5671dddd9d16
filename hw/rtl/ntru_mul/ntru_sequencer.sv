// The control of ntru_product: where each word that enters goes, and which step the kernel takes.
//
// A product is a few steps that fill the window, then Passes passes of Words steps. The steps of
// the first pass are the words of b as they enter. With Overlap, the next a enters during the rest.
// Nothing in the kernel can stall, so a pass ends only after drained_i has followed the one before.
module ntru_sequencer #(
  parameter  int unsigned Words     = 22,
  parameter  int unsigned FillSteps = 1,
  parameter  int unsigned Passes    = 22,
  parameter  bit          Overlap   = 1'b1,
  localparam int unsigned AddrWidth = $clog2(Words)
) (
  input  logic                 clk_i, rst_ni,
  input  logic                 valid_i,
  output logic                 ready_o,
  input  logic                 drained_i,
  output logic                 load_a_o, load_b_o,  // what enters now, if anything
  output logic [AddrWidth-1:0] a_word_o, b_word_o,
  output logic                 idle_o, fill_o, step_o, pass_ends_o
);
  localparam int unsigned PassWidth = $clog2(Passes);

  logic [PassWidth-1:0] pass_q;
  logic                 repeat_q;   // a pass after the first is under way
  logic                 a_held_q;   // a is complete, and waits for the kernel
  logic                 results_q;  // a pass has ended, and its result has not yet left
  logic                 a_last_q, b_last_q;
  logic                 blocked, a_enters, start, fill_ends, product_ends;

  assign blocked      = b_last_q && results_q;
  assign ready_o      = load_a_o || (load_b_o && !blocked);
  assign a_enters     = load_a_o && valid_i;
  assign start        = idle_o && (a_held_q || (a_enters && a_last_q));
  assign fill_ends    = fill_o && b_word_o == AddrWidth'(FillSteps - 1);
  assign step_o       = !blocked && (repeat_q || (load_b_o && valid_i));
  assign pass_ends_o  = step_o && b_last_q;
  assign product_ends = pass_ends_o && pass_q == PassWidth'(Passes - 1);

  always_ff @(posedge clk_i) begin
    if (a_enters) begin
      a_word_o <= a_last_q ? '0 : a_word_o + 1'b1;
      a_last_q <= a_word_o == AddrWidth'(Words - 2);
      if (a_last_q) {load_a_o, a_held_q} <= 2'b01;
    end
    if (Overlap ? pass_ends_o && load_b_o : product_ends) load_a_o <= 1'b1;

    if (fill_o || step_o) b_word_o <= fill_ends || b_last_q ? '0 : b_word_o + 1'b1;
    if (step_o) b_last_q <= b_word_o == AddrWidth'(Words - 2);
    pass_q    <= idle_o ? '0 : pass_q + PassWidth'(pass_ends_o);
    results_q <= pass_ends_o || (results_q && !drained_i);

    if (start) {idle_o, fill_o, a_held_q} <= 3'b010;
    if (fill_ends) {fill_o, load_b_o} <= 2'b01;
    if (pass_ends_o) {load_b_o, repeat_q} <= 2'b01;
    if (product_ends) {repeat_q, idle_o} <= 2'b01;

    if (!rst_ni) begin
      {idle_o, load_a_o}                                <= '1;
      {fill_o, load_b_o, repeat_q, a_held_q, results_q} <= '0;
      {a_word_o, a_last_q, b_word_o, b_last_q}          <= '0;
    end
  end
endmodule
