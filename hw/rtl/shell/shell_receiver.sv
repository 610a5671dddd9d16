// Reads the host's frames. It writes a request's bytes as they come, and at the frame's end either
// commits them or has them dropped, so that a damaged or misplaced frame changes nothing.
module shell_receiver #(
  parameter  int unsigned Width    = 16,
  localparam int unsigned LaneBits = $clog2(Width / 8)
) (
  input  logic                clk_i, rst_ni,
  // A beat from the deframer, never in two cycles running.
  input  logic                valid_i,
  input  logic [7:0]          data_i,
  input  logic                end_i, intact_i,
  // The request buffer.
  input  logic                beat_room_i, slot_room_i,
  output logic                write_o,
  output logic [LaneBits-1:0] lane_o,
  output logic                commit_o, drop_o,
  output logic [7:0]          op_o,
  output logic                hold_o,
  // The session.
  output logic                restart_o,  // a reset frame came
  output logic                greeted_o,  // one has come since power-on
  output logic [7:0]          next_o      // the sequence number that is due
);
  localparam logic [3:0] Kind = 0, Sequence = 1, Code = 2, LengthLow = 3, LengthHigh = 4, Data = 5;
  localparam logic [3:0] Whole = Data + 4, Spoilt = Whole + 1;

  logic [3:0]  step_q;
  logic [7:0]  sequence_q;
  logic [15:0] beats_q;  // still to come
  logic        reset_q, request_q, filled_q, whole;
  logic        in_data_q, due_q;  // worked out in the cycle between two beats

  assign write_o = valid_i && !end_i && in_data_q && beat_room_i;
  assign whole   = step_q == Whole && intact_i;

  always_ff @(posedge clk_i) begin
    in_data_q <= step_q == Data && beats_q != '0;
    due_q     <= request_q && filled_q && greeted_o && sequence_q == next_o && slot_room_i;
    commit_o  <= valid_i && end_i && whole && due_q;
    restart_o <= valid_i && end_i && whole && reset_q;
    drop_o    <= valid_i && end_i && step_q != Kind && !(whole && (due_q || reset_q));
    if (commit_o || restart_o) next_o <= sequence_q + 1'b1;
    if (restart_o) greeted_o <= 1'b1;

    if (valid_i && end_i) begin
      step_q <= Kind;
    end else if (valid_i) begin
      if (in_data_q) step_q <= beat_room_i ? Data : Spoilt;
      else if (step_q != Spoilt) step_q <= step_q + 1'b1;

      if (step_q == Kind) begin
        reset_q   <= data_i == shell_pkg::KindReset;
        request_q <= data_i == shell_pkg::KindRun || data_i == shell_pkg::KindHold;
        hold_o    <= data_i == shell_pkg::KindHold;
      end
      if (step_q == Sequence) sequence_q <= data_i;
      if (step_q == Code) op_o <= data_i;
      if (step_q == LengthLow) beats_q[7:0] <= data_i;
      if (step_q == LengthHigh) beats_q[15:8] <= data_i;
      if (in_data_q && lane_o == '1) beats_q <= beats_q - 1'b1;
      if (step_q <= Data) filled_q <= step_q == Data && (in_data_q || filled_q);
      lane_o <= in_data_q ? lane_o + 1'b1 : '0;
    end

    if (!rst_ni) begin
      step_q    <= Kind;
      greeted_o <= 1'b0;
      next_o    <= '0;
      restart_o <= 1'b0;
    end
  end
endmodule
