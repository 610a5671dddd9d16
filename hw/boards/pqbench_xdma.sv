// All of a PCIe card's design but the XDMA IP: one core in the shell, on the IP's streams.
module pqbench_xdma #(
  parameter int unsigned Width = 64
) (
  input  logic               clk_i, locked_i,  // of the shell and the core
  input  logic               axi_clk_i, axi_rst_ni,
  input  logic               h2c_valid_i,
  output logic               h2c_ready_o,
  input  logic [Width-1:0]   h2c_data_i,
  input  logic [Width/8-1:0] h2c_keep_i,
  output logic               c2h_valid_o,
  input  logic               c2h_ready_i,
  output logic [Width-1:0]   c2h_data_o,
  output logic               c2h_last_o
);
  logic rst_n, link_rst_n;

  // The link's side leaves reset last, when the shell's side of each crossing is in order.
  board_reset u_reset (.clk_i, .release_i(locked_i && axi_rst_ni), .rst_no(rst_n));
  board_reset u_link_reset (.clk_i(axi_clk_i), .release_i(rst_n), .rst_no(link_rst_n));

  logic [7:0] rx_data, tx_data;
  logic       rx_valid, rx_ready, tx_valid, tx_ready, tx_last, h2c_ready;

  assign h2c_ready_o = h2c_ready && link_rst_n;

  shell_xdma #(.Width(Width)) u_link (
    .axi_clk_i, .axi_rst_ni(link_rst_n),
    .h2c_valid_i, .h2c_ready_o(h2c_ready), .h2c_data_i, .h2c_keep_i,
    .c2h_valid_o, .c2h_ready_i, .c2h_data_o, .c2h_last_o,
    .clk_i, .rst_ni(rst_n),
    .rx_valid_o(rx_valid), .rx_ready_i(rx_ready), .rx_data_o(rx_data),
    .tx_valid_i(tx_valid), .tx_ready_o(tx_ready), .tx_data_i(tx_data), .tx_last_i(tx_last)
  );

  pqbench_system u_system (
    .clk_i, .rst_ni(rst_n),
    .rx_valid_i(rx_valid), .rx_ready_o(rx_ready), .rx_data_i(rx_data),
    .tx_valid_o(tx_valid), .tx_ready_i(tx_ready), .tx_data_o(tx_data), .tx_last_o(tx_last)
  );
endmodule
