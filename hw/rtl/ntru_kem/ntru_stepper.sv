// Runs the program of op_i from reset, one step at a time. start_o marks a step's first cycle, and
// the next step starts two cycles after done_i.
module ntru_stepper #(
  parameter bit Hrss = 1'b1
) (
  input  logic                    clk_i, rst_ni,
  input  kem_pkg::op_e            op_i,
  input  logic                    done_i,
  output logic                    start_o,
  output ntru_program_pkg::step_t step_o
);
  localparam int unsigned StepBits = ntru_program_pkg::StepBits;

  // The programs lie in the order of the operations, from the top down.
  localparam int unsigned DecapsTop =
      Hrss ? $bits(ntru_program_pkg::HrssDecaps) : $bits(ntru_program_pkg::HpsDecaps);
  localparam int unsigned EncapsTop = DecapsTop +
      (Hrss ? $bits(ntru_program_pkg::HrssEncaps) : $bits(ntru_program_pkg::HpsEncaps));
  localparam int unsigned KeygenTop =
      Hrss ? $bits(ntru_program_pkg::HrssPrograms) : $bits(ntru_program_pkg::HpsPrograms);

  localparam int unsigned Steps = KeygenTop / StepBits, IndexBits = $clog2(Steps);

  logic [KeygenTop-1:0] programs;
  logic [StepBits-1:0]  next_step;
  logic [IndexBits-1:0] index_q;
  logic                 fresh_q, fetch_q;

  assign programs = Hrss ? KeygenTop'(ntru_program_pkg::HrssPrograms)
                         : KeygenTop'(ntru_program_pkg::HpsPrograms);

  word_mux #(.Width(StepBits), .Words(Steps)) u_rom (
    .words_i(programs), .index_i(index_q), .word_o(next_step)
  );

  always_ff @(posedge clk_i) begin
    fresh_q <= !rst_ni;
    fetch_q <= rst_ni && (fresh_q || (done_i && !step_o.last));
    start_o <= rst_ni && fetch_q;
    if (fetch_q) begin
      step_o  <= next_step;
      index_q <= index_q - 1'b1;
    end
    if (fresh_q) begin
      step_o  <= '0;
      index_q <= op_i == kem_pkg::Keygen ? IndexBits'(Steps - 1)
               : op_i == kem_pkg::Encaps ? IndexBits'(EncapsTop / StepBits - 1)
                                         : IndexBits'(DecapsTop / StepBits - 1);
    end
  end
endmodule
