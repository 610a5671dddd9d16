// Delay line: data_o is data_i of Cycles enabled cycles ago, and a plain wire if Cycles is 0.
// Tie rst_ni high for data, so that the stages can map to shift-register cells.
module delay_line #(
  parameter int unsigned Width  = 1,
  parameter int unsigned Cycles = 1
) (
  input  logic             clk_i, rst_ni,
  input  logic             en_i,
  input  logic [Width-1:0] data_i,
  output logic [Width-1:0] data_o
);
  if (Cycles == 0) begin : gen_wire
    logic unused_inputs;
    assign unused_inputs = ^{clk_i, rst_ni, en_i};
    assign data_o        = data_i;
  end else begin : gen_stages
    logic [Cycles*Width-1:0] stages_d, stages_q;
    assign {data_o, stages_d} = {stages_q, data_i};

    always_ff @(posedge clk_i) begin
      if (!rst_ni) stages_q <= '0;
      else if (en_i) stages_q <= stages_d;
    end
  end
endmodule
