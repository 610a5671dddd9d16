// The top level of a 7-series PCIe card. build.tcl makes the IP, pqbench_xdma_ip.
module pqbench_xdma_top (
  input  logic       clk_i, clk_ni,  // the slot's reference clock
  input  logic       rst_ni,
  input  logic [3:0] rx_i, rx_ni,
  output logic [3:0] tx_o, tx_no
);
  logic [63:0] h2c_data, c2h_data;
  logic [7:0]  h2c_keep;
  logic reference, axi_clk, axi_rst_n, clk, locked;
  logic h2c_valid, h2c_ready, c2h_valid, c2h_ready, c2h_last;

  IBUFDS_GTE2 u_reference (.I(clk_i), .IB(clk_ni), .CEB(1'b0), .O(reference), .ODIV2());

  pqbench_xdma_ip u_ip (
    .sys_clk(reference), .sys_rst_n(rst_ni),
    .pci_exp_rxp(rx_i), .pci_exp_rxn(rx_ni), .pci_exp_txp(tx_o), .pci_exp_txn(tx_no),
    .axi_aclk(axi_clk), .axi_aresetn(axi_rst_n), .usr_irq_req(1'b0),
    .m_axis_h2c_tvalid_0(h2c_valid), .m_axis_h2c_tready_0(h2c_ready),
    .m_axis_h2c_tdata_0(h2c_data), .m_axis_h2c_tkeep_0(h2c_keep), .m_axis_h2c_tlast_0(),
    .s_axis_c2h_tvalid_0(c2h_valid), .s_axis_c2h_tready_0(c2h_ready),
    .s_axis_c2h_tdata_0(c2h_data), .s_axis_c2h_tkeep_0(8'hff), .s_axis_c2h_tlast_0(c2h_last)
  );

  board_clock u_clock (.clk_i(axi_clk), .clk_o(clk), .locked_o(locked));

  pqbench_xdma #(.Width(64)) u_design (
    .clk_i(clk), .locked_i(locked), .axi_clk_i(axi_clk), .axi_rst_ni(axi_rst_n),
    .h2c_valid_i(h2c_valid), .h2c_ready_o(h2c_ready), .h2c_data_i(h2c_data), .h2c_keep_i(h2c_keep),
    .c2h_valid_o(c2h_valid), .c2h_ready_i(c2h_ready), .c2h_data_o(c2h_data), .c2h_last_o(c2h_last)
  );
endmodule
