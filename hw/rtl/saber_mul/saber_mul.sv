// Saber multiplier: mul, dot and matvec behind the two streams of the core contract.
// docs/cores/saber_mul.md gives the design and its cycle counts.
module saber_mul #(
  parameter int unsigned Width     = 256,  // of the streams
  parameter int unsigned Lanes     = 8,    // coefficients in a word; log2 of it levels of Karatsuba
  parameter int unsigned Taps      = 8,    // words of the secret in the filter at a time
  parameter int unsigned Rank      = 3,
  parameter int unsigned SecretMax = 4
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
  localparam logic [7:0]  OpMatvec   = 8'd7;  // mul is a dot of one pair, so both need no code
  localparam int unsigned Bits       = saber_pkg::CoeffBits;
  localparam int unsigned SecretBits = $clog2(SecretMax + 1) + 1;
  localparam int unsigned Beats      = saber_pkg::N * 16 / Width;
  localparam int unsigned SlotBits   = $clog2(saber_pkg::MaxRank);

  if (Width != 2 ** $clog2(Width) || Width < 16 || Width > 512) begin : gen_check_width
    $error("saber_mul: Width must be a power of two from 16 to 512");
  end
  if (Rank < 1 || Rank > saber_pkg::MaxRank) begin : gen_check_rank
    $error("saber_mul: Rank must be from 1 to 4");
  end

  logic                                  write_secret, write_wide, write_wide_slot, wide_slot;
  logic [SlotBits-1:0]                   write_secret_slot, secret_slot;
  logic [$clog2(Beats)-1:0]              write_beat;
  logic                                  run, first, emit, last, done, room, sum_valid, sum_last;
  logic [$clog2(saber_pkg::N/Lanes)-1:0] secret_addr, wide_addr;
  logic [Lanes*SecretBits-1:0]           secret;
  logic [Lanes*Bits-1:0]                 wide, sum;

  saber_request #(.Beats(Beats), .Rank(Rank)) u_request (
    .clk_i(aclk), .rst_ni(aresetn),
    .valid_i(s_axis_tvalid), .ready_o(s_axis_tready), .last_i(s_axis_tlast),
    .matvec_i(s_axis_tuser == OpMatvec),
    .write_secret_o(write_secret), .write_secret_slot_o(write_secret_slot),
    .write_wide_o(write_wide), .write_wide_slot_o(write_wide_slot), .write_beat_o(write_beat),
    .run_o(run), .first_o(first), .emit_o(emit), .last_o(last), .done_i(done),
    .secret_slot_o(secret_slot), .wide_slot_o(wide_slot)
  );

  saber_operand_ram #(
    .Width(Width), .Lanes(Lanes), .Bits(SecretBits), .Slots(saber_pkg::MaxRank)
  ) u_secrets (
    .clk_i(aclk),
    .write_i(write_secret), .write_slot_i(write_secret_slot), .write_beat_i(write_beat),
    .beat_i(s_axis_tdata), .read_slot_i(secret_slot), .read_word_i(secret_addr), .word_o(secret)
  );

  saber_operand_ram #(.Width(Width), .Lanes(Lanes), .Bits(Bits), .Slots(2)) u_wides (
    .clk_i(aclk),
    .write_i(write_wide), .write_slot_i(write_wide_slot), .write_beat_i(write_beat),
    .beat_i(s_axis_tdata), .read_slot_i(wide_slot), .read_word_i(wide_addr), .word_o(wide)
  );

  saber_product #(.Lanes(Lanes), .Taps(Taps), .SecretMax(SecretMax)) u_product (
    .clk_i(aclk), .rst_ni(aresetn),
    .run_i(run && room), .first_i(first), .emit_i(emit), .tag_i(last), .done_o(done),
    .secret_addr_o(secret_addr), .secret_i(secret), .wide_addr_o(wide_addr), .wide_i(wide),
    .valid_o(sum_valid), .tag_o(sum_last), .sum_o(sum)
  );

  saber_response #(.Width(Width), .Lanes(Lanes)) u_response (
    .clk_i(aclk), .rst_ni(aresetn),
    .promise_i(done && emit), .room_o(room),
    .valid_i(sum_valid), .last_i(sum_last), .word_i(sum),
    .valid_o(m_axis_tvalid), .ready_i(m_axis_tready), .last_o(m_axis_tlast), .beat_o(m_axis_tdata)
  );

  assign m_axis_tuser = '0;
endmodule
