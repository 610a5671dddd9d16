// Buffer between a pipeline that cannot stall and a stream that can. A word's place is reserved
// while room_o is set, any number of cycles before the word arrives. It leaves in Slices beats.
// Latency: 1 cycle from valid_i to valid_o; one beat a cycle.
module kyber_response #(
  parameter int Width  = 192,  // of a beat
  parameter int Slices = 1
) (
  input  logic                    clk_i, rst_ni,
  input  logic                    reserve_i,
  output logic                    room_o,
  input  logic                    valid_i, last_i,
  input  logic [Slices*Width-1:0] data_i,
  output logic                    valid_o, last_o,
  input  logic                    ready_i,
  output logic [Width-1:0]        data_o
);
  localparam int AddrBits  = 4;  // more words than the pipeline holds
  localparam int SliceBits = Slices > 1 ? $clog2(Slices) : 1;

  logic [AddrBits:0]       head_d, head_q, tail_q, reserved_q;  // a bit more tells full from empty
  logic [SliceBits-1:0]    slice_q;
  logic [Slices*Width-1:0] word;
  logic                    last_word, last_slice;

  kyber_ram #(.Width(Slices * Width + 1), .Depth(2 ** AddrBits)) u_ram (
    .clk_i,
    .we_i(valid_i), .waddr_i(tail_q[AddrBits-1:0]), .wdata_i({last_i, data_i}),
    .raddr_i(head_d[AddrBits-1:0]), .rdata_o({last_word, word})
  );

  assign room_o     = (reserved_q ^ head_q) != (AddrBits + 1)'(2 ** AddrBits);
  assign valid_o    = head_q != tail_q;
  assign last_slice = Slices == 1 || &slice_q;
  assign head_d     = valid_o && ready_i && last_slice ? head_q + 1'b1 : head_q;
  assign last_o     = last_word && last_slice;

  always_comb begin
    data_o = word[0+:Width];
    for (int s = 1; s < Slices; s++) if (slice_q == SliceBits'(s)) data_o = word[s*Width+:Width];
  end

  always_ff @(posedge clk_i) begin
    if (reserve_i) reserved_q <= reserved_q + 1'b1;
    if (valid_i) tail_q <= tail_q + 1'b1;
    if (valid_o && ready_i) slice_q <= slice_q + 1'b1;
    head_q <= head_d;
    if (!rst_ni) {head_q, tail_q, reserved_q, slice_q} <= '0;
  end
endmodule
