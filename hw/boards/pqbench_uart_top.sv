// The top level of every board with a serial line.
module pqbench_uart_top (
  input  logic clk_i,
  input  logic rx_i,
  output logic tx_o
);
  logic clk, locked, rst_n;

  board_clock u_clock (.clk_i, .clk_o(clk), .locked_o(locked));
  board_reset u_reset (.clk_i(clk), .release_i(locked), .rst_no(rst_n));

  logic [7:0] rx_data, tx_data;
  logic       rx_valid, rx_ready, tx_valid, tx_ready, unused_last;

  shell_uart #(.ClockHz(board_pkg::ClockHz), .Baud(board_pkg::Baud)) u_uart (
    .clk_i(clk), .rst_ni(rst_n), .rx_i, .tx_o,
    .rx_valid_o(rx_valid), .rx_ready_i(rx_ready), .rx_data_o(rx_data),
    .tx_valid_i(tx_valid), .tx_ready_o(tx_ready), .tx_data_i(tx_data)
  );

  pqbench_system u_system (
    .clk_i(clk), .rst_ni(rst_n),
    .rx_valid_i(rx_valid), .rx_ready_o(rx_ready), .rx_data_i(rx_data),
    .tx_valid_o(tx_valid), .tx_ready_i(tx_ready), .tx_data_o(tx_data), .tx_last_o(unused_last)
  );
endmodule
