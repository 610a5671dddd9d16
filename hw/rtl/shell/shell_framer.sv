// Turns bytes into a frame: a flag, the stuffed bytes, their CRC, and a flag with last_o set.
// A beat with end_i set carries no byte and closes the frame.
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
  logic        escaped_q, free, flag, has_byte, escape, sent;
  logic [7:0]  plain;
  logic [31:0] crc;
  logic        unused_crc;

  assign free       = !valid_o || ready_i;
  assign flag       = (step_q == Open && valid_i) || step_q == Close;
  assign has_byte   = step_q == Body ? valid_i && !end_i : step_q != Open && step_q != Close;
  assign plain      = step_q == Body ? data_i : ~crc[7:0];
  assign escape     = !escaped_q && (plain == shell_pkg::Flag || plain == shell_pkg::Escape);
  assign sent       = free && has_byte && !escape;
  assign ready_o    = step_q == Body && free && (end_i || !escape);
  assign unused_crc = ^crc[31:8];

  // Fed its own low byte, the register just shifts down by a byte.
  shell_crc u_crc (
    .clk_i, .clear_i(step_q == Open), .valid_i(sent),
    .data_i(step_q == Body ? data_i : crc[7:0]), .crc_o(crc)
  );

  always_ff @(posedge clk_i) begin
    if (free) begin
      valid_o   <= flag || has_byte;
      last_o    <= step_q == Close;
      escaped_q <= has_byte && escape;
      if (flag) data_o <= shell_pkg::Flag;
      else if (escape) data_o <= shell_pkg::Escape;
      else data_o <= plain ^ (escaped_q ? shell_pkg::EscapeMask : '0);

      if (step_q == Close) step_q <= Open;
      else if (step_q == Body ? valid_i && end_i : flag || sent) step_q <= step_q + 1'b1;
    end
    if (!rst_ni) begin
      valid_o <= 1'b0;
      step_q  <= Open;
    end
  end
endmodule
