// A queue in LUT RAM for a writer that cannot wait: the user sees to it that it never holds Depth
// words. Latency: 2 cycles; one word a cycle.
module ntru_queue #(
  parameter  int unsigned Width     = 16,
  parameter  int unsigned Depth     = 32,  // is rounded up to a power of two
  localparam int unsigned AddrWidth = $clog2(Depth)
) (
  input  logic             clk_i, rst_ni,
  input  logic             push_i,
  input  logic [Width-1:0] data_i,
  output logic             valid_o,
  input  logic             ready_i,
  output logic [Width-1:0] data_o
);
  logic [AddrWidth-1:0] head_q, tail_q;
  logic                 stored, advance;

  assign stored  = head_q != tail_q;
  assign advance = !valid_o || ready_i;

  sliced_ram #(.Width(Width), .Depth(2 ** AddrWidth)) u_ram (
    .clk_i,
    .we_i(push_i), .waddr_i(tail_q), .wdata_i(data_i),
    .re_i(advance), .raddr_i(head_q), .rdata_o(data_o)
  );

  always_ff @(posedge clk_i) begin
    if (push_i) tail_q <= tail_q + 1'b1;
    if (advance && stored) head_q <= head_q + 1'b1;
    if (advance) valid_o <= stored;
    if (!rst_ni) {head_q, tail_q, valid_o} <= '0;
  end
endmodule
