// Skid buffer: cuts every path of a valid/ready stream, as all its outputs are registers.
// Latency: 1 cycle; one beat a cycle; it holds 2 beats.
module skid_buffer #(
  parameter int unsigned Width = 16
) (
  input  logic             clk_i, rst_ni,
  input  logic             valid_i,
  output logic             ready_o,
  input  logic [Width-1:0] data_i,
  output logic             valid_o,
  input  logic             ready_i,
  output logic [Width-1:0] data_o
);
  logic [Width-1:0] spare_q;  // holds a beat just while ready_o is low
  logic             advance;

  assign advance = !valid_o || ready_i;

  always_ff @(posedge clk_i) begin
    if (ready_o) spare_q <= data_i;
    if (advance) begin
      data_o  <= ready_o ? data_i : spare_q;
      valid_o <= valid_i || !ready_o;
    end
    ready_o <= advance || (ready_o && !valid_i);
    if (!rst_ni) begin
      valid_o <= 1'b0;
      ready_o <= 1'b1;
    end
  end
endmodule
