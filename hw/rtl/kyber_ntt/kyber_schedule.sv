// The order of the passes of each operation, and the steps within a pass. A step is offered while
// issue_o is set, and done if advance_i is too. No decision depends on a coefficient.
//
//   mul, dot  terms x { 2 x { store, load }, 6 x forward of both, PRODUCT }, RESULT
//   matvec    Rank x { NTT, unrotate }, rows x { Rank x { copy, PRODUCT }, RESULT }
//   ntt       NTT, emit                         NTT     = store, load, 6 x forward
//   intt      copy, RESULT                      RESULT  = 7 x inverse, emit
//   basemul   2 x copy, PRODUCT, emit           PRODUCT = gamma, mac_even, mac_odd
//
// Terms and rows go on until the request ends, so mul is a short dot, and rowvec a short matvec.
module kyber_schedule #(
  parameter  int Width      = 256,
  parameter  int Lanes      = 16,
  parameter  int Rank       = 3,
  parameter  bit Transforms = 1,
  localparam int StepBits   = kyber_pkg::LogN - 1 - $clog2(Lanes)
) (
  input  logic                  clk_i, rst_ni,
  input  logic                  request_i,  // a beat is waiting, with the code code_i
  input  logic [3:0]            code_i,
  input  logic                  ended_i,    // the last beat taken ended its request
  input  logic                  room_i,     // the response buffer can take another word
  input  logic                  advance_i,
  output logic                  issue_o,
  output logic                  last_o,     // of the pass
  output kyber_ntt_pkg::state_t state_o,
  output logic [StepBits:0]     count_o
);
  if (Lanes < 2 || Lanes > 64 || Lanes != 2 ** $clog2(Lanes)) begin : gen_check_lanes
    $error("kyber_ntt: Lanes must be a power of two from 2 to 64");
  end
  if (Width < 16 || Width > 16 * Lanes || Width != 2 ** $clog2(Width)) begin : gen_check_width
    $error("kyber_ntt: Width must be a power of two from 16 to 16 * Lanes");
  end
  if (Rank < 0 || Rank > 4) begin : gen_check_rank
    $error("kyber_ntt: Rank must be from 0 to 4");
  end

  localparam logic [3:0] CodeNtt = 3, CodeIntt = 4, CodeBasemul = 5;
  localparam logic [3:0] CodeMatVec = 7, CodeRowVec = 10;

  localparam int M     = $clog2(Lanes);
  localparam int Steps = 2 ** StepBits;  // of one layer of one polynomial

  // The cycles to wait if a word would be read only `distance` steps after the step that writes it.
  function automatic logic [2:0] pause_for(input integer distance);
    pause_for = distance < kyber_ntt_pkg::Loop ? 3'(kyber_ntt_pkg::Loop - distance) : 3'd0;
  endfunction

  // How many steps earlier a word can come in one of the layers `lower` and `lower` + 1.
  function automatic integer skew(input integer lower);
    skew = lower >= M && lower < 7 ? 1 << (lower - M) : 0;
  endfunction

  kyber_ntt_pkg::pass_t pass_d, pass_q;
  kyber_ntt_pkg::op_t   asked, op_q;
  logic [2:0]           layer_q, pause_d, pause_q;
  logic [1:0]           term_q;
  logic                 second_q, summing_q;
  logic                 one_layer, last_term, wants_b, transformed, summed, next_term, next_pass;

  // An operation that is not offered is never decoded, so synthesis drops what only it needs.
  always_comb begin
    asked.ntt     = Transforms && code_i == CodeNtt;
    asked.intt    = Transforms && code_i == CodeIntt;
    asked.basemul = Transforms && code_i == CodeBasemul;
    asked.matvec  = Rank > 0 && (code_i == CodeMatVec || code_i == CodeRowVec);
    asked.product = !(asked.ntt || asked.intt || asked.basemul || asked.matvec);
  end

  assign one_layer = pass_q.store || pass_q.load || pass_q.inverse ||
                     pass_q.forward && !op_q.product;
  assign last_o    = &count_o[StepBits-1:0] && (one_layer || count_o[StepBits]);
  assign issue_o   = !pass_q.idle && pause_q == 0 && (room_i || !pass_q.emit);
  assign next_pass = pass_q.idle ? request_i : issue_o && last_o;
  assign state_o   = {pass_q, op_q, layer_q, term_q, second_q, summing_q};

  assign last_term   = op_q.matvec ? term_q == 2'(Rank - 1) : ended_i;
  assign wants_b     = (op_q.product || op_q.basemul) && !second_q;
  assign transformed = pass_q.forward && layer_q == 1;
  assign summed      = pass_q.mac_odd && last_term;
  assign next_term   = pass_q.mac_odd && !last_term;

  assign pass_d.store    = pass_q.idle && !(asked.intt || asked.basemul) ||
                           pass_q.load && wants_b || pass_q.unrotate && !last_term ||
                           next_term && !op_q.matvec;
  assign pass_d.load     = pass_q.store;
  assign pass_d.forward  = pass_q.load && !wants_b || pass_q.forward && !transformed;
  assign pass_d.unrotate = transformed && op_q.matvec;
  assign pass_d.copy     = pass_q.idle && (asked.intt || asked.basemul) ||
                           pass_q.copy && op_q.basemul && !second_q ||
                           op_q.matvec && (pass_q.unrotate && last_term || next_term ||
                                           pass_q.emit && !ended_i);
  assign pass_d.gamma    = transformed && op_q.product || pass_q.copy && second_q;
  assign pass_d.mac_even = pass_q.gamma;
  assign pass_d.mac_odd  = pass_q.mac_even;
  assign pass_d.inverse  = summed && !op_q.basemul || pass_q.copy && op_q.intt ||
                           pass_q.inverse && layer_q != 7;
  assign pass_d.emit     = summed && op_q.basemul || transformed && op_q.ntt ||
                           pass_q.inverse && layer_q == 7;
  assign pass_d.idle     = pass_q.emit && (ended_i || !op_q.matvec);

  // Up to 8 lanes, a pass is long enough that the next never waits.
  always_comb begin
    pause_d = 0;
    for (int k = 1; k <= 7; k++) begin
      if (layer_q == 3'(k) && pass_q.inverse) pause_d = pause_for(Steps - skew(k));
      if (layer_q == 3'(k) && pass_d.forward) begin
        if (op_q.product) pause_d = pause_for(2 * Steps - skew(k - 1));
        else pause_d = pause_for(Steps - skew(k - 1));
      end
    end
    if (pass_q.store) pause_d = pause_for(Steps * (16 * Lanes / Width));
    if (pass_q.mac_even || pass_q.copy && second_q || summed) pause_d = pause_for(2 * Steps);
    if (transformed || pass_d.inverse && !pass_q.inverse) pause_d = pause_for(Steps);
  end

  always_ff @(posedge clk_i) begin
    if (advance_i && issue_o) count_o <= last_o ? '0 : count_o + 1'b1;
    if (advance_i && pause_q != 0) pause_q <= pause_q - 1'b1;

    if (advance_i && next_pass) begin
      pass_q  <= pass_d;
      pause_q <= pause_d;

      for (int k = 1; k <= 7; k++) begin
        if (layer_q == 3'(k)) layer_q <= pass_q.inverse ? 3'(k + 1) : 3'(k - 1);
      end
      if (pass_q.mac_odd || pass_q.copy) layer_q <= 1;
      if (pass_d.store || pass_q.store) layer_q <= 7;

      if (pass_q.unrotate || pass_q.mac_odd) term_q <= last_term ? 2'd0 : term_q + 1'b1;
      if (pass_q.mac_odd) summing_q <= !last_term;
      if (pass_d.store) second_q <= pass_q.load;
      if (pass_d.copy) second_q <= !pass_q.idle;
    end

    if (pass_q.idle) {op_q, term_q, summing_q} <= {asked, 3'b0};

    if (!rst_ni) begin
      pass_q      <= '0;
      pass_q.idle <= 1'b1;
      count_o     <= '0;
      pause_q     <= '0;
    end
  end
endmodule
