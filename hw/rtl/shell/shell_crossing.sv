// A short queue that carries a valid/ready stream from one clock to another, on Gray-coded counts.
// Each side's reset must last until the other side has been reset too.
module shell_crossing #(
  parameter int unsigned Width = 8
) (
  input  logic             in_clk_i, in_rst_ni,
  input  logic             valid_i,
  output logic             ready_o,
  input  logic [Width-1:0] data_i,
  input  logic             out_clk_i, out_rst_ni,
  output logic             valid_o,
  input  logic             ready_i,
  output logic [Width-1:0] data_o
);
  localparam int unsigned AddrBits = 4;

  function automatic logic [AddrBits:0] gray(input logic [AddrBits:0] count);
    gray = count ^ (count >> 1);
  endfunction

  logic [Width-1:0]  words[2**AddrBits];
  logic [AddrBits:0] tail_q, tail_gray_q, head_q, head_gray_q;
  (* ASYNC_REG = "TRUE" *) logic [AddrBits:0] tail_seen_q, tail_seen_q2, head_seen_q, head_seen_q2;

  assign ready_o = (tail_gray_q ^ head_seen_q2) != gray({1'b1, AddrBits'(0)});
  assign valid_o = head_gray_q != tail_seen_q2;
  assign data_o  = words[head_q[AddrBits-1:0]];

  always_ff @(posedge in_clk_i) begin
    {head_seen_q2, head_seen_q} <= {head_seen_q, head_gray_q};
    if (valid_i && ready_o) begin
      words[tail_q[AddrBits-1:0]] <= data_i;
      tail_q      <= tail_q + 1'b1;
      tail_gray_q <= gray(tail_q + 1'b1);
    end
    if (!in_rst_ni) {tail_q, tail_gray_q, head_seen_q, head_seen_q2} <= '0;
  end

  always_ff @(posedge out_clk_i) begin
    {tail_seen_q2, tail_seen_q} <= {tail_seen_q, tail_gray_q};
    if (valid_o && ready_i) begin
      head_q      <= head_q + 1'b1;
      head_gray_q <= gray(head_q + 1'b1);
    end
    if (!out_rst_ni) {head_q, head_gray_q, tail_seen_q, tail_seen_q2} <= '0;
  end
endmodule
