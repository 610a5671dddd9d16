// Gathers a message of 64-bit lanes into padded blocks for keccak_sponge, while that permutes.
//
// The lane with last_i holds bytes_i bytes, from 0 to 8; the rest of it is ignored. lanes_i, the
// rate in lanes, and suffix_i must hold from a message's first lane until its last block is taken.
// A block is offered the cycle after its last lane, or one later if the suffix needs a lane of its
// own, and no lane is taken while it waits. block_o is zero between messages.
module keccak_absorber #(
  parameter  int unsigned Rate  = keccak_pkg::Sha256Rate,  // the widest
  localparam int unsigned Lanes = Rate / 64
) (
  input  logic            clk_i, rst_ni,
  input  logic [4:0]      lanes_i,
  input  logic [7:0]      suffix_i,
  input  logic            valid_i,
  output logic            ready_o,
  input  logic [63:0]     data_i,
  input  logic            last_i,
  input  logic [3:0]      bytes_i,
  output logic            valid_o,
  input  logic            ready_i,
  output logic            first_o, last_o,
  output logic [Rate-1:0] block_o
);
  logic [Lanes-1:0] place_q;       // one-hot: the lane to write
  logic [Lanes-1:0] final_lane;    // one-hot: the last lane of the rate
  logic             suffix_due_q;  // the message filled its last lane
  logic [3:0]       kept;          // bytes of the message in this lane
  logic [63:0]      lane;
  logic             write, ends, taken;

  assign ready_o    = !valid_o && !suffix_due_q;
  assign final_lane = Lanes'(1) << (lanes_i - 1'b1);
  assign kept       = suffix_due_q ? 4'd0 : last_i ? bytes_i : 4'd8;
  assign write      = !valid_o && (valid_i || suffix_due_q);
  assign ends       = !kept[3];
  assign taken      = valid_o && ready_i;

  for (genvar i = 0; i < 8; i++) begin : gen_byte
    assign lane[8*i+:8] = 4'(i) < kept ? data_i[8*i+:8] : 4'(i) == kept ? suffix_i : 8'h00;
  end

  // Each lane has its own enable and all share a clear, so the buffer is flip-flops alone.
  for (genvar i = 0; i < Lanes; i++) begin : gen_lane
    logic [63:0] lane_q;

    always_ff @(posedge clk_i) begin
      if (!rst_ni || taken) lane_q <= '0;
      else if (write && place_q[i]) lane_q <= lane;
    end
    assign block_o[64*i+:64] = {lane_q[63] || (last_o && final_lane[i]), lane_q[62:0]};
  end

  always_ff @(posedge clk_i) begin
    if (write) begin
      place_q      <= place_q << 1;
      suffix_due_q <= last_i && !ends;
      valid_o      <= ends || |(place_q & final_lane);
      last_o       <= ends;
    end
    if (taken) first_o <= last_o;
    if (!rst_ni || taken) begin
      place_q <= Lanes'(1);
      valid_o <= 1'b0;
      last_o  <= 1'b0;
    end
    if (!rst_ni) begin
      suffix_due_q <= 1'b0;
      first_o      <= 1'b1;
    end
  end
endmodule
