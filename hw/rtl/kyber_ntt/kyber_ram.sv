// RAM with one write port and one read port, whose address is registered and whose data is not.
// Latency: rdata_o is the word at the raddr_i of the cycle before, even if it was written then.
module kyber_ram #(
  parameter  int unsigned Width     = 13,
  parameter  int unsigned Depth     = 32,
  localparam int unsigned AddrWidth = $clog2(Depth)
) (
  input  logic                 clk_i,
  input  logic                 we_i,
  input  logic [AddrWidth-1:0] waddr_i, raddr_i,
  input  logic [Width-1:0]     wdata_i,
  output logic [Width-1:0]     rdata_o
);
  // Narrow slices make synthesis prefer LUT RAM where there is any, as it is read much sooner.
  // LUT RAM comes 3, 4 or 6 bits wide. A group of slices shares a copy of the address.
  localparam int unsigned Slice = 12, Group = 3 * Slice;

  for (genvar group = 0; group < Width; group += Group) begin : gen_group
    logic [AddrWidth-1:0] raddr;

    kyber_local_reg #(.Width(AddrWidth)) u_raddr (.clk_i, .d_i(raddr_i), .q_o(raddr));

    for (genvar low = group; low < group + Group && low < Width; low += Slice) begin : gen_slice
      localparam int unsigned Bits = low + Slice < Width ? Slice : Width - low;

      logic [Bits-1:0] words[Depth];

      always_ff @(posedge clk_i) if (we_i) words[waddr_i] <= wdata_i[low+:Bits];

      assign rdata_o[low+:Bits] = words[raddr];
    end
  end
endmodule
