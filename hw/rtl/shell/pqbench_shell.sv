// The shell puts any core that keeps the contract behind a pair of byte streams, and speaks the
// frame protocol of docs/protocol.md on them. It buffers requests and responses, so that the core
// runs at full speed, and counts the core's cycles. Every signal to the core leaves a register or
// one gate after it.
module pqbench_shell #(
  parameter int unsigned            Width        = 16,  // of the core's streams
  parameter int unsigned            RequestBits  = 11,  // the buffer holds 2^RequestBits beats
  parameter int unsigned            ResponseBits = 10,
  parameter int unsigned            ClockHz      = 12_000_000,
  parameter int unsigned            TextBytes    = 1,
  parameter logic [8*TextBytes-1:0] Text         = "&"  // names the core and its build
) (
  input  logic             clk_i, rst_ni,
  // The link.
  input  logic             rx_valid_i,
  output logic             rx_ready_o,
  input  logic [7:0]       rx_data_i,
  output logic             tx_valid_o,
  input  logic             tx_ready_i,
  output logic [7:0]       tx_data_o,
  output logic             tx_last_o,
  // The core, whose output is always taken.
  output logic             core_rst_no,
  output logic             request_valid_o,
  input  logic             request_ready_i,
  output logic [Width-1:0] request_data_o,
  output logic [7:0]       request_op_o,
  output logic             request_last_o,
  input  logic             response_valid_i,
  input  logic [Width-1:0] response_data_i,
  input  logic [7:0]       response_status_i,
  input  logic             response_last_i
);
  if (Width < 16 || Width != 2 ** $clog2(Width)) begin : gen_check_width
    $error("pqbench_shell: Width must be a power of two, at least 16");
  end
  if (RequestBits > 15 || ResponseBits > 15) begin : gen_check_buffers
    $error("pqbench_shell: a buffer holds at most 2^15 beats");
  end

  localparam int unsigned LaneBits = $clog2(Width / 8);
  localparam logic [31:0] Clock    = ClockHz;
  localparam logic [71:0] Facts    = {
    shell_pkg::Version, 8'(LaneBits), 8'(RequestBits), 8'(ResponseBits), 8'(shell_pkg::Slots),
    Clock[7:0], Clock[15:8], Clock[23:16], Clock[31:24]
  };

  // A reset frame resets the core and all of the shell behind the receiver, for 16 cycles.
  logic [4:0] reset_count_q;
  logic       restart, session_rst_n;

  assign session_rst_n = reset_count_q[4];
  assign core_rst_no   = session_rst_n;

  always_ff @(posedge clk_i) begin
    if (!rst_ni || restart) reset_count_q <= '0;
    else if (!session_rst_n) reset_count_q <= reset_count_q + 1'b1;
  end

  logic [LaneBits-1:0] lane;
  logic [7:0]          in_data, op, next;
  logic in_valid, in_end, in_intact, writable, beat_room, slot_room, write, commit, drop;
  logic hold, held, greeted, buffered, chained, open;

  shell_deframer u_deframer (
    .clk_i, .rst_ni, .valid_i(rx_valid_i), .ready_o(rx_ready_o), .data_i(rx_data_i),
    .valid_o(in_valid), .ready_i(writable), .data_o(in_data), .end_o(in_end), .intact_o(in_intact)
  );

  shell_receiver #(.Width(Width)) u_receiver (
    .clk_i, .rst_ni,
    .valid_i(in_valid && writable), .data_i(in_data), .end_i(in_end), .intact_i(in_intact),
    .beat_room_i(beat_room), .slot_room_i(slot_room), .write_o(write), .lane_o(lane),
    .commit_o(commit), .drop_o(drop), .op_o(op), .hold_o(hold),
    .restart_o(restart), .greeted_o(greeted), .next_o(next)
  );

  shell_requests #(.Width(Width), .AddrBits(RequestBits)) u_requests (
    .clk_i, .rst_ni(session_rst_n),
    .writable_o(writable), .beat_room_o(beat_room), .slot_room_o(slot_room),
    .write_i(write), .lane_i(lane), .byte_i(in_data),
    .commit_i(commit), .drop_i(drop), .op_i(op), .hold_i(hold), .held_o(held),
    .valid_o(buffered), .ready_i(open && request_ready_i), .data_o(request_data_o),
    .op_o(request_op_o), .last_o(request_last_o), .chained_o(chained)
  );

  assign request_valid_o = open && buffered;

  logic [shell_pkg::EventBits-1:0] logged;
  logic [ResponseBits:0]           beats;
  logic [ResponseBits-1:0]         addr;
  logic [Width-1:0]                word;
  logic [6:0]                      ticks;
  logic [7:0]                      out_data;
  logic running, loaded, moved, stray, finished, reported, logged_valid, logged_ready;
  logic out_valid, out_ready, out_end;

  shell_runner #(.Width(Width), .AddrBits(ResponseBits)) u_runner (
    .clk_i, .rst_ni(session_rst_n),
    .held_i(held), .request_valid_i(buffered), .request_last_i(request_last_o),
    .chained_i(chained), .open_o(open), .core_ready_i(request_ready_i),
    .valid_i(response_valid_i), .last_i(response_last_i),
    .status_i(response_status_i), .data_i(response_data_i),
    .running_o(running), .loaded_o(loaded), .moved_o(moved), .ticks_o(ticks), .stray_o(stray),
    .finished_o(finished), .reported_i(reported), .beats_o(beats), .addr_i(addr), .word_o(word),
    .event_valid_o(logged_valid), .event_ready_i(logged_ready), .event_o(logged)
  );

  shell_sender #(
    .Width(Width), .AddrBits(ResponseBits),
    .IdentityBytes($bits(Facts) / 8 + TextBytes), .Identity({Facts, Text})
  ) u_sender (
    .clk_i, .rst_ni(session_rst_n), .greeted_i(greeted), .rejected_i(drop), .next_i(next),
    .running_i(running), .loaded_i(loaded), .moved_i(moved), .stray_i(stray), .finished_i(finished),
    .ticks_i(ticks), .reported_o(reported), .beats_i(beats), .addr_o(addr), .word_i(word),
    .event_valid_i(logged_valid), .event_ready_o(logged_ready), .event_i(logged),
    .valid_o(out_valid), .ready_i(out_ready), .data_o(out_data), .end_o(out_end)
  );

  shell_framer u_framer (
    .clk_i, .rst_ni(session_rst_n),
    .valid_i(out_valid), .ready_o(out_ready), .data_i(out_data), .end_i(out_end),
    .valid_o(tx_valid_o), .ready_i(tx_ready_i), .data_o(tx_data_o), .last_o(tx_last_o)
  );
endmodule
