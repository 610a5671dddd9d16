module vendor_ip(input clk, input [7:0] a, output [7:0] y);
  assign y = a;
endmodule
