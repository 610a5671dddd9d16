// The shell's byte streams on a serial line: 8 data bits, no parity, 1 stop bit, no flow control.
// It receives a sender that is 2% off. A byte with no stop bit is dropped, and so is one that finds
// the queue full, which lasts through the longest burst in which the core reads the request buffer.
module shell_uart #(
  parameter int unsigned ClockHz = 12_000_000,
  parameter int unsigned Baud    = 1_000_000
) (
  input  logic       clk_i, rst_ni,
  input  logic       rx_i,
  output logic       tx_o,
  output logic       rx_valid_o,
  input  logic       rx_ready_i,
  output logic [7:0] rx_data_o,
  input  logic       tx_valid_i,
  output logic       tx_ready_o,
  input  logic [7:0] tx_data_i
);
  if (ClockHz / 4 < Baud) begin : gen_check_baud
    $error("shell_uart: a bit must last at least 4 cycles");
  end

  // A phase wraps once a bit. Ten spare bits keep the rate within 0.05% of Baud.
  localparam int unsigned      PhaseBits = $clog2(ClockHz / Baud + 1) + 10;
  localparam logic [63:0]      Rounded   = ((64'(Baud) << (PhaseBits + 1)) / 64'(ClockHz) + 1) / 2;
  localparam logic [PhaseBits:0] Step    = Rounded[PhaseBits:0];
  // The start bit is seen a cycle late, and sampled in its middle.
  localparam logic [PhaseBits-1:0] FirstPhase = {1'b1, Step[PhaseBits-2:0]};

  logic [PhaseBits-1:0] rx_phase_q, rx_phase_d, tx_phase_q, tx_phase_d;
  logic [1:0]           rx_sync_q;
  logic [8:0]           rx_shift_q;  // all ones until the start bit comes in; it ends in bit 0
  logic [9:0]           tx_shift_q;  // the bits still to leave, stop bit included, under zeros
  logic rx, rx_tick, tx_tick, receiving_q, was_high_q, received, unused_room;

  assign {rx_tick, rx_phase_d} = {1'b0, rx_phase_q} + Step;
  assign rx                    = rx_sync_q[1];
  assign received              = receiving_q && rx_tick && !rx_shift_q[0] && rx;

  always_ff @(posedge clk_i) begin
    rx_sync_q  <= {rx_sync_q[0], rx_i};
    was_high_q <= rx;
    if (!receiving_q) begin
      receiving_q <= was_high_q && !rx;
      rx_phase_q  <= FirstPhase;
      rx_shift_q  <= '1;
    end else begin
      rx_phase_q <= rx_phase_d;
      if (rx_tick) rx_shift_q <= {rx, rx_shift_q[8:1]};
      // It stops at the stop bit, or at once if the start bit was a glitch.
      if (rx_tick && (!rx_shift_q[0] || (rx && rx_shift_q == '1))) receiving_q <= 1'b0;
    end
    if (!rst_ni) receiving_q <= 1'b0;
  end

  stream_fifo #(.Width(8), .Depth(512)) u_queue (
    .clk_i, .rst_ni, .valid_i(received), .ready_o(unused_room), .data_i(rx_shift_q[8:1]),
    .valid_o(rx_valid_o), .ready_i(rx_ready_i), .data_o(rx_data_o)
  );

  assign {tx_tick, tx_phase_d} = {1'b0, tx_phase_q} + Step;
  assign tx_ready_o            = tx_shift_q == '0;

  always_ff @(posedge clk_i) begin
    tx_phase_q <= tx_phase_d;
    if (tx_ready_o) begin
      if (tx_valid_i) tx_shift_q <= {1'b1, tx_data_i, 1'b0};
    end else if (tx_tick) begin
      {tx_shift_q, tx_o} <= {1'b0, tx_shift_q};
    end
    if (!rst_ni) begin
      tx_phase_q <= '0;
      tx_shift_q <= '0;
      tx_o       <= 1'b1;
    end
  end
endmodule
