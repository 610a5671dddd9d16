// Unlike the model it has a falling edge, which shows which of the two was synthesised.
module vendor_ip(input clk, input [7:0] a, output reg [7:0] y);
  always @(negedge clk) y <= a;
endmodule
