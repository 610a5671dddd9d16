// Undoes the byte stuffing. A flag comes out as a beat with end_o set, and with it intact_o tells
// whether the bytes since the last flag end in their own CRC.
module shell_deframer (
  input  logic       clk_i, rst_ni,
  input  logic       valid_i,
  output logic       ready_o,
  input  logic [7:0] data_i,
  output logic       valid_o,
  input  logic       ready_i,
  output logic [7:0] data_o,
  output logic       end_o, intact_o
);
  logic        escaped_q;
  logic [31:0] crc;

  assign ready_o  = ready_i;
  assign intact_o = crc == shell_pkg::CrcResidue;

  shell_crc u_crc (
    .clk_i, .clear_i(!rst_ni || (valid_o && ready_i && end_o)), .valid_i(valid_o && ready_i),
    .data_i(data_o), .crc_o(crc)
  );

  always_ff @(posedge clk_i) begin
    if (ready_i) begin
      valid_o <= valid_i && data_i != shell_pkg::Escape;
      end_o   <= data_i == shell_pkg::Flag;
      data_o  <= data_i ^ (escaped_q ? shell_pkg::EscapeMask : '0);
      if (valid_i) escaped_q <= data_i == shell_pkg::Escape;
    end
    if (!rst_ni) begin
      valid_o   <= 1'b0;
      escaped_q <= 1'b0;
    end
  end
endmodule
