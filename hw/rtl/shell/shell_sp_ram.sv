// Single-port RAM with byte enables, the shape of the largest memories of small FPGAs.
// Latency: 1 cycle. rdata_o means something only in the cycle after one without a write.
module shell_sp_ram #(
  parameter int unsigned Width    = 16,
  parameter int unsigned AddrBits = 8
) (
  input  logic                clk_i,
  input  logic [AddrBits-1:0] addr_i,
  input  logic [Width/8-1:0]  we_i,
  input  logic [Width-1:0]    wdata_i,
  output logic [Width-1:0]    rdata_o
);
  logic [Width-1:0] words[2**AddrBits];

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < Width / 8; i++) if (we_i[i]) words[addr_i][8*i+:8] <= wdata_i[8*i+:8];
    if (we_i == '0) rdata_o <= words[addr_i];
`ifndef SYNTHESIS
    else rdata_o <= ~rdata_o;  // spoilt, as on the iCE40
`endif
  end
endmodule
