// An sdp_ram cut into slices of about 2 kbit. Synthesis for a Xilinx device then puts them in LUT
// RAM, which is smaller and faster than a block RAM that is mostly empty. Unlike a ram_style
// attribute, this also works on a device that has no LUT RAM.
module sliced_ram #(
  parameter  int unsigned Width     = 16,
  parameter  int unsigned Depth     = 256,
  localparam int unsigned AddrWidth = Depth > 1 ? $clog2(Depth) : 1
) (
  input  logic                 clk_i,
  input  logic                 we_i,
  input  logic [AddrWidth-1:0] waddr_i,
  input  logic [Width-1:0]     wdata_i,
  input  logic                 re_i,
  input  logic [AddrWidth-1:0] raddr_i,
  output logic [Width-1:0]     rdata_o
);
  // LUT RAM comes 3 or 6 bits wide. A deeper memory is better off in block RAM, and stays whole.
  localparam int unsigned Slice = Depth > 768 ? Width : 3 * (768 / Depth);

  for (genvar low = 0; low < Width; low += Slice) begin : gen_slice
    localparam int unsigned Bits = low + Slice < Width ? Slice : Width - low;

    sdp_ram #(.Width(Bits), .Depth(Depth)) u_ram (
      .clk_i, .we_i, .waddr_i, .wdata_i(wdata_i[low+:Bits]),
      .re_i, .raddr_i, .rdata_o(rdata_o[low+:Bits])
    );
  end
endmodule
