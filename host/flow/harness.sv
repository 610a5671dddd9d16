// Puts a core of any width on three pins. Each input comes from a register of its own and each
// output goes into one, so the paths through the core's ports are timed, and no others are longer.
module pqbench_harness #(
  parameter int unsigned Inputs  = 1,
  parameter int unsigned Outputs = 1
) (
  input  logic clk_i,
  input  logic serial_i,
  output logic serial_o
);
  localparam int unsigned Folds = (Outputs + 2) / 3;  // a LUT4 takes three outputs and its neighbour

  logic [Inputs-1:0]  inputs_q;
  logic [Outputs-1:0] outputs;
  logic [3*Folds-1:0] outputs_q;
  logic [Folds-1:0]   folds_q;

  pqbench_socket socket (.clk_i, .inputs_i(inputs_q), .outputs_o(outputs));

  always_ff @(posedge clk_i) begin
    inputs_q  <= Inputs'({inputs_q, serial_i});
    outputs_q <= (3 * Folds)'(outputs);
    folds_q   <= folds_q << 1 ^ outputs_q[0+:Folds] ^ outputs_q[Folds+:Folds] ^ outputs_q[2*Folds+:Folds];
  end
  assign serial_o = folds_q[Folds-1];
endmodule
