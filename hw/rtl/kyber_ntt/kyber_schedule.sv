// The order of the passes of each operation, and the steps within a pass. A step is offered while
// issue_o is set, and done if advance_i is too. No decision depends on a coefficient.
//
//   mul, dot  { Store Forward(7) for a, the same for b, Forward(6..1) for both, products } Inverse Emit
//   matvec    Rank x { Store Forward(7..1) Unrotate }, then rows: Rank x { Copy products } Inverse Emit
//   ntt       Store Forward(7..1) Emit          intt   Copy Inverse Emit
//   basemul   Copy Copy products Emit           products = Gamma MacEven MacOdd
// The terms of dot and the rows of matvec go on until the request ends.
module kyber_schedule #(
  parameter  int Lanes      = 16,
  parameter  int Width      = 256,
  parameter  int Rank       = 3,
  parameter  bit Transforms = 1,
  parameter  bit MatVec     = 1,
  localparam int StepBits   = kyber_pkg::LogN - 1 - $clog2(Lanes)
) (
  input  logic                  clk_i, rst_ni,
  input  logic                  request_i,  // a beat is waiting, with the code op_i
  input  logic [3:0]            op_i,
  input  logic                  ended_i,    // the last beat taken ended its request
  input  logic                  room_i,     // the response buffer can take another word
  input  logic                  advance_i,
  output logic                  issue_o,
  output logic                  last_o,     // of the pass
  output kyber_ntt_pkg::state_t state_o,
  output logic [StepBits:0]     count_o
);
  localparam logic [3:0] OpNtt = 3, OpIntt = 4, OpBasemul = 5, OpMatVec = 7, OpRowVec = 10;

  localparam int M     = $clog2(Lanes);
  localparam int Steps = 2 ** StepBits;  // of one layer of one polynomial

  if (Lanes < 2 || Lanes > 64 || Lanes != 2 ** $clog2(Lanes)) begin : gen_check_lanes
    $error("kyber_ntt: Lanes must be a power of two from 2 to 64");
  end
  if (Width < 16 || Width > 16 * Lanes || Width != 2 ** $clog2(Width)) begin : gen_check_width
    $error("kyber_ntt: Width must be a power of two from 16 to 16 * Lanes");
  end
  if (Rank < 1 || Rank > 4) begin : gen_check_rank
    $error("kyber_ntt: Rank must be from 1 to 4");
  end

  // The cycles to wait when a word would be read only `distance` steps after the one that writes it.
  function automatic logic [2:0] pause_for(input integer distance);
    pause_for = distance < kyber_ntt_pkg::Loop ? 3'(kyber_ntt_pkg::Loop - distance) : 3'd0;
  endfunction

  // How much earlier a word can come in one of the layers `lower` and `lower` + 1 than in the other.
  function automatic integer skew(input integer lower);
    skew = lower >= M && lower < 7 ? 1 << (lower - M) : 0;
  endfunction

  kyber_ntt_pkg::state_t now, next;
  logic [2:0]            pause_d, pause_q;
  logic                  layered, short_pass, last_term;

  assign state_o    = now;
  assign layered    = now.pass == kyber_ntt_pkg::Forward || now.pass == kyber_ntt_pkg::Inverse ||
                      now.pass == kyber_ntt_pkg::Store;
  assign short_pass = layered && !(now.pass == kyber_ntt_pkg::Forward && now.product && now.layer != 7);
  assign last_o     = &count_o[StepBits-1:0] && (short_pass || count_o[StepBits]);
  assign last_term  = now.matvec ? now.term == 2'(Rank - 1) : ended_i;
  assign issue_o    = now.pass != kyber_ntt_pkg::Idle && pause_q == 0 &&
                      (room_i || now.pass != kyber_ntt_pkg::Emit);

  always_comb begin
    next    = now;
    pause_d = 0;
    case (now.pass)
      kyber_ntt_pkg::Store: begin
        next.pass = kyber_ntt_pkg::Forward;
        pause_d   = pause_for(Steps * (16 * Lanes / Width));
      end
      kyber_ntt_pkg::Forward: begin
        if (now.product && !now.second) begin
          next.pass   = kyber_ntt_pkg::Store;
          next.second = 1'b1;
        end else if (now.layer != 1) begin
          next.layer = now.layer - 1'b1;
          for (int k = 2; k <= 7; k++) begin
            if (now.layer == 3'(k)) begin
              pause_d = now.product ? pause_for(2 * Steps - skew(k - 1)) : pause_for(Steps - skew(k - 1));
            end
          end
        end else begin
          next.pass = now.matvec ? kyber_ntt_pkg::Unrotate :
                      now.ntt ? kyber_ntt_pkg::Emit : kyber_ntt_pkg::Gamma;
          pause_d   = pause_for(Steps);
        end
      end
      kyber_ntt_pkg::Unrotate: begin
        next.pass   = last_term ? kyber_ntt_pkg::Copy : kyber_ntt_pkg::Store;
        next.layer  = 7;
        next.second = last_term;
        next.term   = last_term ? 2'd0 : now.term + 1'b1;
      end
      kyber_ntt_pkg::Copy: begin
        next.pass   = now.intt ? kyber_ntt_pkg::Inverse : now.second ? kyber_ntt_pkg::Gamma : kyber_ntt_pkg::Copy;
        next.layer  = 1;
        next.second = 1'b1;
        pause_d     = now.intt ? pause_for(Steps) : now.second ? pause_for(2 * Steps) : 3'd0;
      end
      kyber_ntt_pkg::Gamma: next.pass = kyber_ntt_pkg::MacEven;
      kyber_ntt_pkg::MacEven: begin
        next.pass = kyber_ntt_pkg::MacOdd;
        pause_d   = pause_for(2 * Steps);
      end
      kyber_ntt_pkg::MacOdd: begin
        next.summing = !last_term;
        next.second  = now.matvec;
        next.term    = last_term ? 2'd0 : now.term + 1'b1;
        if (last_term) begin
          next.pass = now.basemul ? kyber_ntt_pkg::Emit : kyber_ntt_pkg::Inverse;
          pause_d   = now.basemul ? pause_for(2 * Steps) : pause_for(Steps);
        end else begin
          next.pass  = now.matvec ? kyber_ntt_pkg::Copy : kyber_ntt_pkg::Store;
          next.layer = 7;
        end
      end
      kyber_ntt_pkg::Inverse: begin
        if (now.layer == 7) next.pass = kyber_ntt_pkg::Emit;
        next.layer = now.layer + 1'b1;
        for (int k = 1; k <= 7; k++) if (now.layer == 3'(k)) pause_d = pause_for(Steps - skew(k));
      end
      kyber_ntt_pkg::Emit: begin
        next.pass = now.matvec && !ended_i ? kyber_ntt_pkg::Copy : kyber_ntt_pkg::Idle;
      end
      default: begin
        next         = '0;
        next.layer   = 7;
        next.ntt     = op_i == OpNtt;
        next.intt    = op_i == OpIntt;
        next.basemul = op_i == OpBasemul;
        next.matvec  = op_i == OpMatVec || op_i == OpRowVec;
        next.pass    = Transforms && (next.intt || next.basemul) ? kyber_ntt_pkg::Copy : kyber_ntt_pkg::Store;
      end
    endcase

    // Constant flags let synthesis drop the operations that are not offered.
    if (!Transforms) {next.ntt, next.intt, next.basemul} = '0;
    if (!MatVec) {next.matvec, next.term} = '0;
    if (now.pass == kyber_ntt_pkg::Idle) next.product = !(next.ntt || next.intt || next.basemul || next.matvec);
  end

  always_ff @(posedge clk_i) begin
    if (advance_i) begin
      if (issue_o) count_o <= last_o ? '0 : count_o + 1'b1;
      if (pause_q != 0) pause_q <= pause_q - 1'b1;
      if (now.pass == kyber_ntt_pkg::Idle ? request_i : issue_o && last_o) begin
        now     <= next;
        pause_q <= pause_d;
      end
    end
    if (!rst_ni) begin
      now.pass <= kyber_ntt_pkg::Idle;
      count_o  <= '0;
      pause_q  <= '0;
    end
  end
endmodule
