// Sorts Rows rows of Lanes keys, once after a reset, in a time that no key can change.
//
// Each row is a sorted run at first. Runs go to two queues in turn, and the two oldest are merged
// into a new one at a row a cycle, until one is left. The second queue holds its rows backwards, so
// the lesser heads of all lanes are the least keys, and one bitonic phase puts them in order. This
// way of merging is known as FLiMS.
//
// Ranges:  the keys of a row that enters rise and then fall. Neither side has back-pressure.
module merge_sorter #(
  parameter int unsigned Width = 32,
  parameter int unsigned Lanes = 8,
  parameter int unsigned Rows  = 85
) (
  input  logic                   clk_i, rst_ni,
  input  logic                   valid_i, last_i,  // last_i implies valid_i
  input  logic [Lanes*Width-1:0] keys_i,
  output logic                   valid_o, last_o,
  output logic [Lanes*Width-1:0] keys_o
);
  localparam int unsigned CountBits = $clog2(2 * Rows);

  logic [CountBits-1:0]   made_q;     // runs so far
  logic [CountBits-1:0]   waiting_q;  // whole runs in the queues, with the two being merged
  logic [Lanes*Width-1:0] least, row_q;
  logic [Lanes-1:0]       ends;
  logic                   loaded_q, step_q, final_q, row_valid_q, row_last_q;
  logic                   merged, sorted, made, unused_ends;

  assign merged      = step_q && ends[0];
  assign unused_ends = ^ends;

  for (genvar l = 0; l < Lanes; l++) begin : gen_lane
    merge_lane #(.Width(Width), .Depth(Rows)) u_lane (
      .clk_i, .rst_ni,
      .push_i(sorted && !final_q ? {made_q[0], !made_q[0]} : 2'b00), .last_i(made),
      .keys_i({keys_o[(Lanes-1-l)*Width+:Width], keys_o[l*Width+:Width]}),
      .step_i(step_q), .ends_o(ends[l]), .key_o(least[l*Width+:Width])
    );
  end

  bitonic_network #(
    .Width(Width), .Lanes(Lanes), .FirstPhase($clog2(Lanes)), .LastPhase($clog2(Lanes)), .Flags(2)
  ) u_order (
    .clk_i, .rst_ni,
    .flags_i({row_valid_q, row_last_q}), .keys_i(row_q), .flags_o({sorted, made}), .keys_o
  );

  always_ff @(posedge clk_i) begin
    row_q       <= loaded_q ? least : keys_i;
    row_valid_q <= valid_i || step_q;
    row_last_q  <= valid_i || merged;

    // A merge starts only on whole runs, so it never waits for a key.
    waiting_q <= waiting_q + {{(CountBits - 1){merged}}, made};
    step_q    <= loaded_q && (waiting_q[CountBits-1:2] != '0 || (waiting_q[1] && !merged));

    if (last_i) loaded_q <= 1'b1;
    if (made) made_q <= made_q + 1'b1;
    if (made) final_q <= made_q == CountBits'(2 * Rows - 3);
    if (!rst_ni) {made_q, waiting_q, loaded_q, step_q, final_q, row_valid_q, row_last_q} <= '0;
  end

  assign valid_o = sorted && final_q;
  assign last_o  = made;
endmodule
