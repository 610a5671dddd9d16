// Composes the board's frames, a byte every three cycles: address, fetch, offer.
// It leaves reset by sending the identity, unless the reset was the one at power-on.
module shell_sender #(
  parameter int unsigned                Width         = 16,
  parameter int unsigned                AddrBits      = 10,
  parameter int unsigned                IdentityBytes = 1,
  parameter logic [8*IdentityBytes-1:0] Identity      = '0   // its first byte is the highest
) (
  input  logic                            clk_i, rst_ni,
  // From the receiver.
  input  logic                            greeted_i, rejected_i,
  input  logic [7:0]                      next_i,
  // From the runner.
  input  logic                            running_i, loaded_i, moved_i, stray_i, finished_i,
  input  logic [6:0]                      ticks_i,
  output logic                            reported_o,
  input  logic [AddrBits:0]               beats_i,
  output logic [AddrBits-1:0]             addr_o,
  input  logic [Width-1:0]                word_i,
  input  logic                            event_valid_i,
  output logic                            event_ready_o,
  input  logic [shell_pkg::EventBits-1:0] event_i,
  // To the framer.
  output logic                            valid_o,
  input  logic                            ready_i,
  output logic [7:0]                      data_o,
  output logic                            end_o
);
  localparam int unsigned LaneBits  = $clog2(Width / 8);
  localparam int unsigned RomBits   = 9;
  localparam int unsigned DataBits  = LaneBits + AddrBits + 1;
  localparam int unsigned IndexBits = DataBits > RomBits ? DataBits : RomBits;

  if (IdentityBytes >= 2 ** RomBits) begin : gen_check_identity
    $error("shell_sender: the identity must be shorter than 512 bytes");
  end

  typedef enum logic [2:0] {Idle, Header, Data, Log, Text, Done} part_e;

  part_e                part_q;
  logic [IndexBits-1:0] index_q;  // of the byte in its part, or in its event
  logic [1:0]           kind_q;   // the kinds of the board's frames differ in these bits
  logic [7:0]           sequence_q, code, rom_q;
  logic [7:0]           rom[2**RomBits];
  logic [63:0]          header, event_bytes;
  logic identify_q, reject_q, tick_q, moved_q, fetch_q;
  logic exhausted_q, event_done_q;  // worked out while the address settles
  logic is_result, is_busy, sent;

  initial begin
    for (int i = 0; i < IdentityBytes; i++) rom[i] = Identity[8*(IdentityBytes-1-i)+:8];
  end

  assign is_result   = kind_q == shell_pkg::KindResult[1:0];
  assign is_busy     = kind_q == shell_pkg::KindBusy[1:0];
  assign code        = is_busy ? {moved_q, ticks_i} : 8'({stray_i, greeted_i});
  assign header      = {24'b0, is_result ? 16'(beats_i) : 16'b0, code, sequence_q,
                        shell_pkg::KindIdentity[7:2], kind_q};
  assign event_bytes = 64'(event_i);
  assign addr_o      = index_q[LaneBits+:AddrBits];
  assign sent        = valid_o && ready_i;
  assign event_ready_o = part_q == Log && sent && event_done_q;
  assign reported_o    = part_q == Done && sent && is_result;
  assign end_o         = part_q == Done;

  always_ff @(posedge clk_i) begin
    // Only the event of a last beat has more than its first four bytes.
    event_done_q <= index_q[2:0] == (event_i[31] ? 3'd6 : 3'd3);
    unique case (part_q)
      Header:  exhausted_q <= index_q[2:0] == 3'd5;
      Data:    exhausted_q <= index_q[LaneBits+:AddrBits+1] == beats_i;
      Log:     exhausted_q <= !event_valid_i;
      Text:    exhausted_q <= index_q[RomBits-1:0] == RomBits'(IdentityBytes);
      default: exhausted_q <= 1'b0;
    endcase
  end

  always_ff @(posedge clk_i) begin
    rom_q <= rom[index_q[RomBits-1:0]];
    if (fetch_q) begin
      unique case (part_q)
        Header:  data_o <= header[8*index_q[2:0]+:8];
        Data:    data_o <= word_i[8*index_q[LaneBits-1:0]+:8];
        Log:     data_o <= event_bytes[8*index_q[2:0]+:8];
        default: data_o <= rom_q;
      endcase
    end
  end

  always_ff @(posedge clk_i) begin
    fetch_q <= part_q != Idle && !fetch_q && !valid_o;
    valid_o <= fetch_q ? !exhausted_q : valid_o && !ready_i;
    if (sent) index_q <= index_q + 1'b1;
    if (part_q == Idle || (fetch_q && exhausted_q) || event_ready_o) index_q <= '0;
    if (loaded_i) sequence_q <= sequence_q + 1'b1;
    if (!running_i) tick_q <= 1'b0;
    if (fetch_q && is_busy && index_q[2:0] == 3'd2) moved_q <= 1'b0;  // the code has it now
    if (moved_i || !running_i) moved_q <= 1'b1;

    if (part_q == Idle) begin
      part_q <= Header;
      if (identify_q) {kind_q, identify_q} <= {shell_pkg::KindIdentity[1:0], 1'b0};
      else if (finished_i) kind_q <= shell_pkg::KindResult[1:0];
      else if (reject_q) {kind_q, reject_q} <= {shell_pkg::KindReject[1:0], 1'b0};
      else if (running_i && tick_q != ticks_i[0]) begin
        {kind_q, tick_q} <= {shell_pkg::KindBusy[1:0], ticks_i[0]};
      end else part_q <= Idle;
    end else if (part_q == Done) begin
      if (sent) part_q <= Idle;
    end else if (fetch_q && exhausted_q) begin
      if (part_q == Data) part_q <= Log;
      else if (part_q == Header && is_result) part_q <= Data;
      else if (part_q == Header && kind_q == shell_pkg::KindIdentity[1:0]) part_q <= Text;
      else part_q <= Done;
    end
    if (rejected_i) reject_q <= 1'b1;

    if (!rst_ni) begin
      part_q     <= Idle;
      identify_q <= greeted_i;
      sequence_q <= next_i;
      {reject_q, fetch_q, valid_o} <= '0;
    end
  end
endmodule
