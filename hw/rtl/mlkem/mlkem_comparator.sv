// Whether two beats differ. Latency: 1 cycle, and one level of logic after it.
module mlkem_comparator (
  input  logic                           clk_i,
  input  logic [mlkem_pkg::BeatBits-1:0] a_i, b_i,
  output logic                           differ_o
);
  localparam int Parts = 4, Bits = mlkem_pkg::BeatBits / Parts;

  logic [Parts-1:0] differ_q;

  for (genvar part = 0; part < Parts; part++) begin : gen_part
    always_ff @(posedge clk_i) differ_q[part] <= a_i[part*Bits+:Bits] != b_i[part*Bits+:Bits];
  end

  assign differ_o = |differ_q;
endmodule
