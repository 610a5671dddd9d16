// RAM with one write port and a read port that is combinational, as in LUT RAM.
// Drive raddr_i from a register: a device without LUT RAM can then use its block RAM.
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
  // LUT RAM comes 3, 4 or 6 bits wide.
  localparam int unsigned Slice = 12;

  for (genvar low = 0; low < Width; low += Slice) begin : gen_slice
    localparam int unsigned Bits = low + Slice < Width ? Slice : Width - low;

    logic [Bits-1:0] words[Depth];

    always_ff @(posedge clk_i) if (we_i) words[waddr_i] <= wdata_i[low+:Bits];

    assign rdata_o[low+:Bits] = words[raddr_i];
  end
endmodule
