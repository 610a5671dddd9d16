// Ring core for Kyber and ML-KEM: mul and dot; ntt, intt and basemul if Transforms is set; matvec
// and rowvec if Rank is not 0. Lanes butterflies run every pass of an operation, one step a cycle.
// tready rises two cycles after a request is first offered, once its operation is decoded. The rows
// of matvec leave while later rows still arrive.
module kyber_ntt #(
  parameter int Width      = 256,
  parameter int Lanes      = 16,
  parameter int Rank       = 3,
  parameter int Transforms = 1
) (
  input  logic             aclk,
  input  logic             aresetn,
  input  logic [Width-1:0] s_axis_tdata,
  input  logic             s_axis_tvalid,
  output logic             s_axis_tready,
  input  logic             s_axis_tlast,
  input  logic [7:0]       s_axis_tuser,
  output logic [Width-1:0] m_axis_tdata,
  output logic             m_axis_tvalid,
  input  logic             m_axis_tready,
  output logic             m_axis_tlast,
  output logic [7:0]       m_axis_tuser
);
  localparam int Coeff      = kyber_pkg::CoeffBits;
  localparam int PerBeat    = Width / 16;
  localparam int Slices     = Lanes > PerBeat ? Lanes / PerBeat : 1;  // beats to a step
  localparam int SliceBits  = Slices > 1 ? $clog2(Slices) : 1;
  localparam int StepBits   = kyber_pkg::LogN - 1 - $clog2(Lanes);
  localparam int Regions    = Rank > 0 ? 32'(kyber_ntt_pkg::RegionVector) + Rank : 3;
  localparam int RegionBits = $clog2(Regions);
  localparam int AddrBits   = RegionBits + StepBits;

  kyber_ntt_pkg::state_t    state;
  kyber_ntt_pkg::step_t     step, next_step;
  logic [StepBits:0]        count, index;
  logic [4*AddrBits-1:0]    raddr;
  logic [2*AddrBits-1:0]    waddr;
  logic [Lanes*Coeff-1:0]   operands, results;
  logic [PerBeat*Coeff-1:0] beat;
  logic [Lanes-1:0]         keep;
  logic [SliceBits-1:0]     slice_q;
  logic                     ended_q, advance, issue, last_step, room, result_valid, result_last;

  // A step that takes input waits for its last beat, and the schedule waits with it.
  assign s_axis_tready = step.take;
  assign advance       = !step.take || (s_axis_tvalid && (Slices == 1 || &slice_q));

  always_ff @(posedge aclk) begin
    if (s_axis_tvalid && s_axis_tready) begin
      slice_q <= slice_q + 1'b1;
      ended_q <= s_axis_tlast;
    end
    if (!aresetn) slice_q <= '0;
  end

  for (genvar lane = 0; lane < Lanes; lane++) begin : gen_lane
    assign operands[lane*Coeff+:Coeff] = s_axis_tdata[lane%PerBeat*16+:Coeff];
    assign keep[lane] = lane / PerBeat < Slices - 1 && 32'(slice_q) > lane / PerBeat;
  end

  for (genvar i = 0; i < PerBeat; i++) begin : gen_coefficient
    assign m_axis_tdata[16*i+:16] = 16'(beat[i*Coeff+:Coeff]);
  end

  kyber_schedule #(
    .Lanes(Lanes), .Width(Width), .Rank(Rank), .Transforms(Transforms != 0)
  ) u_schedule (
    .clk_i(aclk), .rst_ni(aresetn),
    .request_i(s_axis_tvalid), .code_i(s_axis_tuser[3:0]), .ended_i(ended_q), .room_i(room),
    .advance_i(advance), .issue_o(issue), .last_o(last_step), .state_o(state), .count_o(count)
  );

  kyber_decoder #(.Lanes(Lanes), .RegionBits(RegionBits)) u_decoder (
    .clk_i(aclk), .rst_ni(aresetn), .advance_i(advance),
    .issue_i(issue), .last_i(last_step && ended_q), .state_i(state), .count_i(count),
    .present_o(step), .next_o(next_step), .index_o(index), .raddr_o(raddr), .waddr_o(waddr)
  );

  kyber_lanes #(.Lanes(Lanes), .Regions(Regions)) u_lanes (
    .clk_i(aclk), .rst_ni(aresetn), .fire_i(advance),
    .step_i(step), .next_i(next_step), .index_i(index), .raddr_i(raddr), .waddr_i(waddr),
    .input_i(operands), .keep_i(keep),
    .valid_o(result_valid), .last_o(result_last), .output_o(results)
  );

  kyber_response #(.Width(PerBeat * Coeff), .Slices(Slices)) u_response (
    .clk_i(aclk), .rst_ni(aresetn),
    .reserve_i(issue && state.pass.emit), .room_o(room),
    .valid_i(result_valid), .last_i(result_last), .data_i(results),
    .valid_o(m_axis_tvalid), .last_o(m_axis_tlast), .ready_i(m_axis_tready), .data_o(beat)
  );

  assign m_axis_tuser = '0;

  logic unused_inputs;
  assign unused_inputs = ^{s_axis_tdata, s_axis_tuser[7:4]};
endmodule
