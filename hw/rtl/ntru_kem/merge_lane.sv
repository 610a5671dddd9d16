// One lane of merge_sorter: two queues of runs, and the lesser head of their oldest runs.
// step_i takes that key. ends_o marks the last key of the two runs, whatever the keys are.
module merge_lane #(
  parameter int unsigned Width = 32,
  parameter int unsigned Depth = 128
) (
  input  logic               clk_i, rst_ni,
  input  logic [1:0]         push_i,
  input  logic               last_i,  // of its run
  input  logic [2*Width-1:0] keys_i,  // one for each queue
  input  logic               step_i,
  output logic               ends_o,
  output logic [Width-1:0]   key_o
);
  logic [2*Width-1:0] heads;
  logic [1:0]         last, spent_q, taken, unused_valid;
  logic               second;

  assign second = spent_q[0] || (!spent_q[1] && heads[Width+:Width] < heads[0+:Width]);
  assign taken  = {step_i && second, step_i && !second};
  assign key_o  = second ? heads[Width+:Width] : heads[0+:Width];
  assign ends_o = (spent_q[0] && last[1]) || (spent_q[1] && last[0]);

  for (genvar q = 0; q < 2; q++) begin : gen_queue
    ntru_queue #(.Width(Width + 1), .Depth(Depth)) u_queue (
      .clk_i, .rst_ni, .push_i(push_i[q]), .data_i({last_i, keys_i[q*Width+:Width]}),
      .valid_o(unused_valid[q]), .ready_i(taken[q]), .data_o({last[q], heads[q*Width+:Width]})
    );
  end

  always_ff @(posedge clk_i) begin
    spent_q <= !rst_ni || (step_i && ends_o) ? '0 : spent_q | (taken & last);
  end
endmodule
