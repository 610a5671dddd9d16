// Undoes the byte stuffing. A flag comes out as a beat with end_o set, and with it intact_o tells
// whether the bytes since the last flag end in their own CRC. A cycle without a beat follows each.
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
  logic        escaped_q, fresh_q, loading;
  logic [31:0] crc;

  assign ready_o = !valid_o;
  assign loading = ready_o && valid_i && data_i != shell_pkg::Escape;

  shell_crc u_crc (
    .clk_i, .clear_i(fresh_q && end_o), .valid_i(fresh_q), .data_i(data_o), .crc_o(crc)
  );

  always_ff @(posedge clk_i) begin
    fresh_q <= loading;
    valid_o <= loading || (valid_o && !ready_i);
    if (ready_o) begin
      end_o    <= data_i == shell_pkg::Flag;
      intact_o <= crc == shell_pkg::CrcResidue;
      data_o   <= data_i ^ (escaped_q ? shell_pkg::EscapeMask : '0);
      if (valid_i) escaped_q <= data_i == shell_pkg::Escape;
    end
    if (!rst_ni) {valid_o, escaped_q, fresh_q, end_o} <= 4'b0011;  // as after a flag
  end
endmodule
