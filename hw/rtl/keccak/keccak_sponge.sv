// The Keccak sponge on whole, padded blocks, at one round a cycle. Rate is the widest block; a
// narrower one has zeros above it, and constant bits of block_i cost no logic.
//
// A block with first_i starts a message and abandons all else, so it is taken in any cycle, without
// regard to ready_o. A later block is taken when ready_o is set, at best 24 cycles after the one
// before. done_o rises 25 cycles after the block with last_i, and state_o then holds the output until
// the next message. squeeze_i, while done_o is set, gives the next block of output 24 cycles later.
module keccak_sponge #(
  parameter int unsigned Rate    = keccak_pkg::Shake128Rate,
  parameter int unsigned OutBits = Rate
) (
  input  logic               clk_i, rst_ni,
  input  logic               valid_i,
  output logic               ready_o,
  input  logic               first_i, last_i,
  input  logic [Rate-1:0]    block_i,
  input  logic               squeeze_i,
  output logic               done_o,
  output logic [OutBits-1:0] state_o
);
  localparam int unsigned StateBits = keccak_pkg::StateBits;

  logic [StateBits-1:0] state_q, permuted;
  logic [4:0]           round_q;
  logic [7:0]           lfsr_q;
  logic [14:0]          constant;
  logic                 running_q, last_q, last_round_q;
  logic                 start, absorb, advance;

  // A block goes in with the last round, which waits for it. So no bit needs a path around the round.
  assign start    = valid_i && first_i;
  assign absorb   = valid_i && (first_i || ready_o);
  assign advance  = absorb || running_q || (done_o && squeeze_i);
  assign constant = keccak_pkg::next_constant(lfsr_q);
  assign state_o  = state_q[OutBits-1:0];

  keccak_round u_round (.state_i(state_q), .constant_i(constant[6:0]), .state_o(permuted));

  always_ff @(posedge clk_i) begin
    if (advance) begin
      state_q <= (start ? '0 : permuted) ^ (absorb ? StateBits'(block_i) : '0);
      if (absorb || last_round_q) begin
        round_q      <= '0;
        lfsr_q       <= 8'd1;
        last_round_q <= 1'b0;
        running_q    <= absorb;
        ready_o      <= 1'b0;
        done_o       <= !absorb;
      end else begin
        round_q      <= round_q + 1'b1;
        lfsr_q       <= constant[14:7];
        last_round_q <= round_q == 5'(keccak_pkg::Rounds - 2);
        running_q    <= round_q != 5'(keccak_pkg::Rounds - 2) || last_q;
        ready_o      <= round_q == 5'(keccak_pkg::Rounds - 2) && !last_q;
        done_o       <= 1'b0;
      end
    end
    if (absorb) last_q <= last_i;
    if (!rst_ni) begin
      running_q <= 1'b0;
      ready_o   <= 1'b0;
      done_o    <= 1'b0;
    end
  end
endmodule
