// The NTT and its inverse on bursts, back to back: seven layers with a commutator between each two.
// The NTT takes folded order and gives crossed plain order. The inverse takes plain order and gives
// folded order, with coefficients 2j and 2j + 1 still multiplied by 128 * zeta^j.
// Ranges:  below 4096 in size, in and out.
// Latency: 60 cycles. A start comes a cycle before word 0 going in, and two cycles before it coming
//          out. A change of direction needs the last burst's word 0 to have left.
module mlkem_transform #(
  localparam int Bits = mlkem_pkg::Lanes * kyber_pkg::LazyBits
) (
  input  logic            clk_i, rst_ni,
  input  logic            forward_start_i, inverse_start_i,
  input  logic [Bits-1:0] forward_i, inverse_i,
  output logic            forward_start_o, inverse_start_o,
  output logic [Bits-1:0] word_o
);
  localparam int Stages = kyber_pkg::LogN - 1;

  for (genvar stage = 0; stage < Stages; stage++) begin : gen_stage
    logic            start, inverse, done, was_inverse;
    logic [Bits-1:0] operands, results;

    if (stage == 0) begin : gen_entry
      assign start    = forward_start_i || inverse_start_i;
      assign inverse  = inverse_start_i;
      assign operands = was_inverse ? mlkem_pkg::crossed(inverse_i) : forward_i;
    end else begin : gen_between
      assign inverse = gen_stage[stage-1].was_inverse;

      mlkem_commutator #(
        .ForwardDelay(mlkem_pkg::Words >> stage), .InverseDelay(2 ** stage / 4)
      ) u_commutator (
        .clk_i, .rst_ni, .start_i(gen_stage[stage-1].done), .inverse_i(inverse),
        .word_i(gen_stage[stage-1].results), .start_o(start), .word_o(operands)
      );
    end

    mlkem_layer #(.Stage(stage)) u_layer (
      .clk_i, .rst_ni, .start_i(start), .inverse_i(inverse), .word_i(operands),
      .start_o(done), .inverse_o(was_inverse), .word_o(results)
    );
  end

  assign forward_start_o = gen_stage[Stages-1].done && !gen_stage[Stages-1].was_inverse;
  assign inverse_start_o = gen_stage[Stages-1].done && gen_stage[Stages-1].was_inverse;

  always_ff @(posedge clk_i) word_o <= gen_stage[Stages-1].results;
endmodule
