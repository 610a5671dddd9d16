// CRC-32 of IEEE 802.3, one byte a cycle. crc_o is the bare register: the CRC is its complement.
module shell_crc (
  input  logic        clk_i,
  input  logic        clear_i, valid_i,
  input  logic [7:0]  data_i,
  output logic [31:0] crc_o
);
  logic [31:0] crc_d;

  always_comb begin
    crc_d = crc_o ^ 32'(data_i);
    for (int i = 0; i < 8; i++) crc_d = (crc_d >> 1) ^ (crc_d[0] ? shell_pkg::CrcPolynomial : '0);
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) crc_o <= '1;
    else if (valid_i) crc_o <= crc_d;
  end
endmodule
