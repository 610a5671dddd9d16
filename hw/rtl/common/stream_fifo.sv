// First-in, first-out buffer for a valid/ready stream; it holds Depth + 1 beats.
// Latency: 2 cycles; one beat a cycle from Depth 4 up. Neither ready_o nor valid_o depends on an
// input of the same cycle.
module stream_fifo #(
  parameter  int unsigned Width     = 16,
  parameter  int unsigned Depth     = 16,
  localparam int unsigned AddrWidth = $clog2(Depth)
) (
  input  logic             clk_i, rst_ni,
  input  logic             valid_i,
  output logic             ready_o,
  input  logic [Width-1:0] data_i,
  output logic             valid_o,
  input  logic             ready_i,
  output logic [Width-1:0] data_o
);
  if (Depth < 2 || Depth != 2 ** AddrWidth) begin : gen_check_depth
    $error("stream_fifo: Depth must be a power of two, at least 2");
  end

  logic [AddrWidth:0] head_q, tail_q;  // the extra bit tells full from empty
  logic               push, pop;

  assign ready_o = (head_q ^ tail_q) != (AddrWidth + 1)'(Depth);
  assign push    = valid_i && ready_o;
  assign pop     = head_q != tail_q && (!valid_o || ready_i);

  sdp_ram #(.Width(Width), .Depth(Depth)) u_ram (
    .clk_i,
    .we_i(push), .waddr_i(tail_q[AddrWidth-1:0]), .wdata_i(data_i),
    .re_i(pop), .raddr_i(head_q[AddrWidth-1:0]), .rdata_o(data_o)
  );

  always_ff @(posedge clk_i) begin
    if (push) tail_q <= tail_q + 1'b1;
    if (pop) head_q <= head_q + 1'b1;
    valid_o <= pop || (valid_o && !ready_i);
    if (!rst_ni) begin
      head_q  <= '0;
      tail_q  <= '0;
      valid_o <= 1'b0;
    end
  end
endmodule
