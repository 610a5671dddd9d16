// Some phases of a bitonic sorter, with a register after each stage. Phase p sorts blocks of 2^p
// keys, up and down in turn, if each is a rotation of keys that rise and then fall. So all phases
// together sort any keys, the least into lane 0.
// flags_i takes as long as the keys, and is cleared by a reset.
module bitonic_network #(
  parameter int unsigned Width      = 32,
  parameter int unsigned Lanes      = 8,
  parameter int unsigned FirstPhase = 1,
  parameter int unsigned LastPhase  = 3,
  parameter int unsigned Flags      = 1
) (
  input  logic                   clk_i, rst_ni,
  input  logic [Flags-1:0]       flags_i,
  input  logic [Lanes*Width-1:0] keys_i,
  output logic [Flags-1:0]       flags_o,
  output logic [Lanes*Width-1:0] keys_o
);
  localparam int unsigned Row = Lanes * Width;

  // Phase p has p stages.
  function automatic int unsigned stages_before(int unsigned phase);
    stages_before = (phase * (phase - 1) - FirstPhase * (FirstPhase - 1)) / 2;
  endfunction

  localparam int unsigned Stages = stages_before(LastPhase + 1);

  logic [Stages*Row-1:0] entering, leaving_q;

  assign {keys_o, entering} = {leaving_q, keys_i};

  for (genvar p = FirstPhase; p <= LastPhase; p++) begin : gen_phase
    for (genvar s = 0; s < p; s++) begin : gen_stage
      localparam int unsigned Base = (stages_before(p) + s) * Row, Distance = 1 << (p - 1 - s);

      for (genvar l = 0; l < Lanes; l++) begin : gen_lane
        if ((l & Distance) == 0) begin : gen_exchange
          localparam int unsigned Low = Base + l * Width, High = Low + Distance * Width;

          logic [Width-1:0] a, b;
          logic             swap;

          assign a    = entering[Low+:Width];
          assign b    = entering[High+:Width];
          assign swap = (l >> p) % 2 == 0 ? b < a : a < b;

          always_ff @(posedge clk_i) begin
            leaving_q[Low+:Width]  <= swap ? b : a;
            leaving_q[High+:Width] <= swap ? a : b;
          end
        end
      end
    end
  end

  delay_line #(.Width(Flags), .Cycles(Stages)) u_flags (
    .clk_i, .rst_ni, .en_i(1'b1), .data_i(flags_i), .data_o(flags_o)
  );
endmodule
