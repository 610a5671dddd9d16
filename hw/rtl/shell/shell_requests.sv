// The request buffer: a ring that is written byte by byte and read as a stream of beats.
// Committed requests leave at one beat a cycle, with no gap between them. Reading has the RAM's
// one port first, so a write must wait for writable_o. beat_room_o is a cycle late.
module shell_requests #(
  parameter  int unsigned Width    = 16,
  parameter  int unsigned AddrBits = 11,
  localparam int unsigned Lanes    = Width / 8
) (
  input  logic                     clk_i, rst_ni,
  output logic                     writable_o, beat_room_o, slot_room_o,
  input  logic                     write_i,
  input  logic [$clog2(Lanes)-1:0] lane_i,
  input  logic [7:0]               byte_i,
  input  logic                     commit_i, drop_i,
  input  logic [7:0]               op_i,
  input  logic                     hold_i,
  output logic                     held_o,  // the newest request waits for another
  output logic                     valid_o,
  input  logic                     ready_i,
  output logic [Width-1:0]         data_o,
  output logic [7:0]               op_o,
  output logic                     last_o,
  output logic                     chained_o  // the next request follows right behind this one
);
  // The extra bit tells full from empty. newest_q is the beat last written.
  logic [AddrBits:0] write_q, newest_q, committed_q, read_q;

  logic                slot_valid, slot_hold, slot_last;
  logic [7:0]          slot_op;
  logic [AddrBits:0]   slot_end;
  logic                read, fresh_q, valid_q, last_q, chained_q, skid_ready;
  logic [7:0]          op_q;
  logic [Width-1:0]    word, beat, kept_q;

  assign read        = slot_valid && (!valid_q || skid_ready);
  assign slot_last   = read_q == slot_end;
  assign writable_o  = !read && rst_ni;
  assign beat        = fresh_q ? word : kept_q;  // a write spoils the RAM's output

  stream_fifo #(.Width(AddrBits + 10), .Depth(shell_pkg::Slots)) u_slots (
    .clk_i, .rst_ni,
    .valid_i(commit_i), .ready_o(slot_room_o), .data_i({hold_i, op_i, newest_q}),
    .valid_o(slot_valid), .ready_i(read && slot_last), .data_o({slot_hold, slot_op, slot_end})
  );

  shell_sp_ram #(.Width(Width), .AddrBits(AddrBits)) u_ram (
    .clk_i, .addr_i(read ? read_q[AddrBits-1:0] : write_q[AddrBits-1:0]),
    .we_i(Lanes'(write_i) << lane_i), .wdata_i({Lanes{byte_i}}), .rdata_o(word)
  );

  skid_buffer #(.Width(Width + 10)) u_skid (
    .clk_i, .rst_ni,
    .valid_i(valid_q), .ready_o(skid_ready), .data_i({chained_q, last_q, op_q, beat}),
    .valid_o, .ready_i, .data_o({chained_o, last_o, op_o, data_o})
  );

  always_ff @(posedge clk_i) begin
    if (drop_i) write_q <= committed_q;
    else if (write_i && lane_i == '1) write_q <= write_q + 1'b1;
    if (write_i) newest_q <= write_q;
    beat_room_o <= (write_q ^ read_q) != {1'b1, AddrBits'(0)};
    if (commit_i) begin
      committed_q <= write_q;
      held_o      <= hold_i;
    end

    fresh_q <= read;
    valid_q <= read || (valid_q && !skid_ready);
    if (fresh_q) kept_q <= word;
    if (read) begin
      read_q    <= read_q + 1'b1;
      op_q      <= slot_op;
      last_q    <= slot_last;
      chained_q <= slot_hold;
    end

    if (!rst_ni) begin
      write_q     <= '0;
      committed_q <= '0;
      read_q      <= '0;
      held_o      <= 1'b0;
      valid_q     <= 1'b0;
    end
  end
endmodule
