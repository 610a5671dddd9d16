// Runs the core on one chain of buffered requests, never stalls it, and logs the cycle of each
// milestone. Cycle 1 is the one in which the first beat is offered. The responses and the log stay
// until reported_i, and only then does the next run start, so the core is idle by that time.
module shell_runner #(
  parameter int unsigned Width    = 16,
  parameter int unsigned AddrBits = 10
) (
  input  logic                            clk_i, rst_ni,
  // The request buffer's beat, and the handshake with the core.
  input  logic                            held_i, request_valid_i, request_last_i, chained_i,
  output logic                            open_o,
  input  logic                            core_ready_i,
  // The core's output.
  input  logic                            valid_i, last_i,
  input  logic [7:0]                      status_i,
  input  logic [Width-1:0]                data_i,
  // Progress.
  output logic                            running_o, loaded_o, moved_o,
  output logic [6:0]                      ticks_o,
  output logic                            stray_o,  // the core sent a beat outside a run
  // The finished run. word_o follows addr_i by a cycle.
  output logic                            finished_o,
  input  logic                            reported_i,
  output logic [AddrBits:0]               beats_o,
  input  logic [AddrBits-1:0]             addr_i,
  output logic [Width-1:0]                word_o,
  output logic                            event_valid_o,
  input  logic                            event_ready_i,
  output logic [shell_pkg::EventBits-1:0] event_o
);
  localparam int unsigned OwedBits = $clog2(shell_pkg::Slots) + 1;

  logic [shell_pkg::CycleBits-1:0] cycle_q;
  logic [OwedBits-1:0]             owed_q;  // requests loaded, less responses out
  logic [AddrBits:0]               beats_d;
  logic [Width-1:0]                data_q;
  logic [7:0]                      status_q;
  logic valid_q, last_q, ready_q, inside_q;
  logic waiting, start, loaded, out, first_out, last_out, store, unused_room;

  assign waiting   = !running_o && !finished_o && request_valid_i && !held_i;
  // As in simulation, a core is idle once it is ready, or after a long wait: it may want tvalid.
  assign start     = waiting && ((cycle_q[4] && ready_q) || cycle_q[12]);
  assign loaded    = open_o && request_valid_i && core_ready_i && request_last_i;
  assign out       = running_o && valid_q;
  assign first_out = out && !inside_q;
  assign last_out  = out && last_q;
  assign store     = out && !beats_o[AddrBits];  // what does not fit is cut off
  assign beats_d   = beats_o + (AddrBits + 1)'(store);
  assign ticks_o   = cycle_q[shell_pkg::TickBits+:7];

  shell_sp_ram #(.Width(Width), .AddrBits(AddrBits)) u_ram (
    .clk_i, .addr_i(running_o ? beats_o[AddrBits-1:0] : addr_i),
    .we_i({Width / 8{store}}), .wdata_i(data_q), .rdata_o(word_o)
  );

  stream_fifo #(.Width(shell_pkg::EventBits), .Depth(4 * shell_pkg::Slots)) u_log (
    .clk_i, .rst_ni,
    .valid_i(loaded_o || first_out || last_out), .ready_o(unused_room),
    .data_i({status_q, 16'(beats_d), last_out, first_out, loaded_o, cycle_q}),
    .valid_o(event_valid_o), .ready_i(event_ready_i), .data_o(event_o)
  );

  always_ff @(posedge clk_i) begin
    valid_q  <= valid_i;
    last_q   <= last_i;
    ready_q  <= core_ready_i;
    status_q <= status_i;
    data_q   <= data_i;
    loaded_o <= loaded;
    moved_o  <= (open_o && core_ready_i) || store;
    cycle_q  <= (running_o || waiting) && !start ? cycle_q + 1'b1 : '0;
    beats_o  <= reported_i ? '0 : beats_d;
    if (loaded_o != last_out) owed_q <= owed_q + (last_out ? '1 : OwedBits'(1));
    if (out) inside_q <= !last_q;
    if (valid_q && !running_o) stray_o <= 1'b1;

    if (loaded && !chained_i) open_o <= 1'b0;
    if (start) {running_o, open_o} <= '1;
    if (running_o && !open_o && !loaded_o && owed_q == '0) {running_o, finished_o} <= 2'b01;
    if (reported_i) finished_o <= 1'b0;

    if (!rst_ni) begin
      {open_o, running_o, finished_o, stray_o, inside_q, valid_q, loaded_o} <= '0;
      beats_o <= '0;
      owed_q  <= '0;
    end
  end
endmodule
