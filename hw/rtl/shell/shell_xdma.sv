// The shell's byte streams on one channel of the XDMA IP, which has a clock of its own.
// Each of the shell's frames leaves as one packet of whole beats, filled up with flags.
module shell_xdma #(
  parameter  int unsigned Width = 64,
  localparam int unsigned Lanes = Width / 8
) (
  input  logic             axi_clk_i, axi_rst_ni,
  input  logic             h2c_valid_i,
  output logic             h2c_ready_o,
  input  logic [Width-1:0] h2c_data_i,
  input  logic [Lanes-1:0] h2c_keep_i,
  output logic             c2h_valid_o,
  input  logic             c2h_ready_i,
  output logic [Width-1:0] c2h_data_o,
  output logic             c2h_last_o,

  input  logic             clk_i, rst_ni,
  output logic             rx_valid_o,
  input  logic             rx_ready_i,
  output logic [7:0]       rx_data_o,
  input  logic             tx_valid_i,
  output logic             tx_ready_o,
  input  logic [7:0]       tx_data_i,
  input  logic             tx_last_i
);
  logic [$clog2(Lanes)-1:0] h2c_lane_q, c2h_lane_q;
  logic [7:0]               out_data;
  logic                     in_ready, out_valid, out_last;

  assign h2c_ready_o = in_ready && h2c_lane_q == '1;

  shell_crossing #(.Width(8)) u_in (
    .in_clk_i(axi_clk_i), .in_rst_ni(axi_rst_ni), .valid_i(h2c_valid_i && h2c_keep_i[h2c_lane_q]),
    .ready_o(in_ready), .data_i(h2c_data_i[8*h2c_lane_q+:8]),
    .out_clk_i(clk_i), .out_rst_ni(rst_ni),
    .valid_o(rx_valid_o), .ready_i(rx_ready_i), .data_o(rx_data_o)
  );

  shell_crossing #(.Width(9)) u_out (
    .in_clk_i(clk_i), .in_rst_ni(rst_ni),
    .valid_i(tx_valid_i), .ready_o(tx_ready_o), .data_i({tx_last_i, tx_data_i}),
    .out_clk_i(axi_clk_i), .out_rst_ni(axi_rst_ni),
    .valid_o(out_valid), .ready_i(!c2h_valid_o && !c2h_last_o), .data_o({out_last, out_data})
  );

  always_ff @(posedge axi_clk_i) begin
    if (h2c_valid_i && in_ready) h2c_lane_q <= h2c_lane_q + 1'b1;

    if (c2h_valid_o) begin
      if (c2h_ready_i) {c2h_valid_o, c2h_last_o} <= '0;
    end else if (out_valid || c2h_last_o) begin
      c2h_data_o  <= {c2h_last_o ? shell_pkg::Flag : out_data, c2h_data_o[Width-1:8]};
      c2h_last_o  <= c2h_last_o || out_last;
      c2h_valid_o <= c2h_lane_q == '1;
      c2h_lane_q  <= c2h_lane_q + 1'b1;
    end
    if (!axi_rst_ni) {h2c_lane_q, c2h_lane_q, c2h_valid_o, c2h_last_o} <= '0;
  end
endmodule
