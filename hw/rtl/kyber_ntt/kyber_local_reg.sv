// A register that synthesis does not merge with its twins, so that each can sit beside its own
// loads. The area flows see no wires, but on a routed device one copy for all lanes sets the clock.
module kyber_local_reg #(
  parameter int unsigned Width = 1
) (
  input  logic             clk_i,
  input  logic [Width-1:0] d_i,
  output logic [Width-1:0] q_o
);
  (* keep *) always_ff @(posedge clk_i) q_o <= d_i;
endmodule
