// Simple dual-port RAM: one write port, one registered read port, one clock.
// Latency: rdata_o holds the word at raddr_i one cycle after re_i, and keeps it while re_i is low.
// Reading the word that is being written gives an undefined value, so that no bypass logic is built.
module sdp_ram #(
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
  (* no_rw_check *) logic [Width-1:0] words[Depth];

  always_ff @(posedge clk_i) begin
    if (we_i) words[waddr_i] <= wdata_i;
    if (re_i) rdata_o <= words[raddr_i];
`ifndef SYNTHESIS
    // Spoil the word in simulation, so that a design which relies on it fails its tests.
    if (we_i && re_i && waddr_i == raddr_i) rdata_o <= ~words[raddr_i];
`endif
  end
endmodule
