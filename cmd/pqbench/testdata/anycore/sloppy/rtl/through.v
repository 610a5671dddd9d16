// y = a, by way of all that research RTL does and a linter forbids.
`timescale 1ns / 1ps
module through(clk, a, y);
  input clk;
  input [12:0] a;
  output [12:0] y;
  wire [12:0] y;

  reg [3:0] table_[0:15];
  initial $readmemh("../mem files/identity.hex", table_);
  initial $display("a line that must not reach the host's data");

  wire [31:0] bit = table_[a[3:0]];  // a keyword of SystemVerilog
  assign #1 y[3:0] = bit;
  assign implicit = a[4];
  LUT1 #(.INIT(2'b10)) buffer(.I0(implicit), .O(y[4]));

  reg [7:0] history[0:199];
  integer i;
  always @(posedge clk) for (i = 0; i < 200; i = i + 1) history[i] <= #1 a;
  always @(posedge clk) if (history[a[6:0]] == 99) $display("seen");

  vendor_ip ip(.clk(clk), .a(a[12:5]), .y(y[12:5]));
endmodule
