// The wrapper: it instantiates the VHDL entity as it would a module, generics and all.
module vhdl_saber #(
  localparam int unsigned Width = 16
) (
  input  logic             aclk, aresetn,
  input  logic [Width-1:0] s_axis_tdata,
  input  logic [7:0]       s_axis_tuser,
  input  logic             s_axis_tvalid, s_axis_tlast,
  output logic             s_axis_tready,
  output logic [Width-1:0] m_axis_tdata,
  output logic [7:0]       m_axis_tuser,
  output logic             m_axis_tvalid, m_axis_tlast,
  input  logic             m_axis_tready
);
  localparam int unsigned Bits = 13;

  logic            start, done, write_en;
  logic [7:0]      unused_op, write_addr;
  logic [8:0]      read_addr;
  logic [Bits-1:0] read_data, write_data;

  shared_ram_adapter #(.Width(Width), .CoeffBits(Bits)) u_adapter (
    .op_o(unused_op), .start_o(start), .done_i(done),
    .operand_addr_i(read_addr), .operand_o(read_data),
    .result_en_i(write_en), .result_addr_i(write_addr), .result_i(write_data), .*
  );

  serial_multiplier #(.LogN(8), .Bits(Bits)) u_kernel (.clk(aclk), .reset(!aresetn), .*);
endmodule
