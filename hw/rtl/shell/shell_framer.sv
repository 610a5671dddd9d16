// Turns bytes into a frame: a flag, the stuffed bytes, their CRC, and a flag with last_o set.
// A beat with end_i set carries no byte and closes the frame. It takes a byte every two cycles.
module shell_framer (
  input  logic       clk_i, rst_ni,
  input  logic       valid_i,
  output logic       ready_o,
  input  logic [7:0] data_i,
  input  logic       end_i,
  output logic       valid_o,
  input  logic       ready_i,
  output logic [7:0] data_o,
  output logic       last_o
);
  localparam logic [2:0] Open = 0, Body = 1, Close = 6;  // the steps between send the CRC

  logic [2:0]  step_q;
  logic [7:0]  plain, byte_q;
  logic [31:0] crc;
  logic        flag, special, offer, escape_q, unused_crc;

  assign flag       = step_q == Open || step_q == Close;
  assign offer      = step_q > Body || (valid_i && !(step_q == Body && end_i));
  assign plain      = step_q == Body ? data_i : ~crc[7:0];
  assign special    = plain == shell_pkg::Flag || plain == shell_pkg::Escape;
  assign ready_o    = step_q == Body && !valid_o;
  assign data_o     = escape_q ? shell_pkg::Escape : byte_q;
  assign unused_crc = ^crc[31:8];

  // Fed its own low byte, the register just shifts down by a byte.
  shell_crc u_crc (
    .clk_i, .clear_i(step_q == Open), .valid_i(!valid_o && offer),
    .data_i(step_q == Body ? data_i : crc[7:0]), .crc_o(crc)
  );

  always_ff @(posedge clk_i) begin
    if (!valid_o) begin
      valid_o  <= offer;
      last_o   <= step_q == Close;
      escape_q <= special && !flag;
      byte_q   <= flag ? shell_pkg::Flag : plain ^ (special ? shell_pkg::EscapeMask : '0);
      if (step_q == Close) step_q <= Open;
      else if (step_q == Body ? valid_i && end_i : offer) step_q <= step_q + 1'b1;
    end else if (ready_i) begin
      valid_o  <= escape_q;
      escape_q <= 1'b0;
    end
    if (!rst_ni) begin
      valid_o <= 1'b0;
      step_q  <= Open;
    end
  end
endmodule
