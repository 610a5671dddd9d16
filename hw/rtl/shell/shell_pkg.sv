// The constants of the frame protocol, which docs/protocol.md specifies.
package shell_pkg;
  localparam logic [7:0] Version = 8'd1;

  localparam logic [7:0] Flag       = 8'h7e;  // opens and closes a frame
  localparam logic [7:0] Escape     = 8'h7d;
  localparam logic [7:0] EscapeMask = 8'h20;

  localparam logic [31:0] CrcPolynomial = 32'hedb88320;
  localparam logic [31:0] CrcResidue    = 32'hdebb20e3;  // the register after a frame and its CRC

  localparam logic [7:0] KindReset    = 8'h01;
  localparam logic [7:0] KindRun      = 8'h02;
  localparam logic [7:0] KindHold     = 8'h03;
  localparam logic [7:0] KindIdentity = 8'h80;
  localparam logic [7:0] KindResult   = 8'h81;
  localparam logic [7:0] KindBusy     = 8'h82;
  localparam logic [7:0] KindReject   = 8'h83;

  localparam int unsigned Slots     = 16;  // requests that the shell holds at most
  localparam int unsigned TickBits  = 16;  // a busy frame leaves every 2^TickBits cycles
  localparam int unsigned CycleBits = 29;
  localparam int unsigned EventBits = 56;  // {status, beats so far, last, first, loaded, cycle}
endpackage
