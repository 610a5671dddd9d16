// Gathers result words into stream beats. The filter cannot wait, so this holds two polynomials:
// room_o says that one more will fit, and promise_i counts one as soon as it is on its way.
// Latency: 2 cycles from the last word of a beat. last_i marks the last polynomial of a response.
module saber_response #(
  parameter  int unsigned Width = 256,
  parameter  int unsigned Lanes = 8,
  localparam int unsigned Bits  = saber_pkg::CoeffBits
) (
  input  logic                  clk_i, rst_ni,
  input  logic                  promise_i,
  output logic                  room_o,
  input  logic                  valid_i, last_i,
  input  logic [Lanes*Bits-1:0] word_i,
  output logic                  valid_o, last_o,
  input  logic                  ready_i,
  output logic [Width-1:0]      beat_o
);
  localparam int unsigned Parts = Width / 16 / Lanes;  // words in a beat
  localparam int unsigned Beats = saber_pkg::N * 16 / Width;

  logic [Parts-1:0]         turn_q;  // one-hot: the part that the next word fills
  logic [$clog2(Beats)-1:0] beat_q;
  logic [1:0]               promised_q;
  logic                     taken;

  // The top part is filled last, so it speaks for the beat.
  assign valid_o = gen_part[Parts-1].valid;
  assign last_o  = gen_part[Parts-1].last && &beat_q;
  assign taken   = valid_o && ready_i;
  assign room_o  = !promised_q[1];

  for (genvar part = 0; part < Parts; part++) begin : gen_part
    logic [Lanes*Bits-1:0] word;
    logic                  valid, last, ready, unused_flags;

    stream_fifo #(.Width(Lanes * Bits + 1), .Depth(2 * Beats)) u_words (
      .clk_i, .rst_ni,
      .valid_i(valid_i && turn_q[part]), .ready_o(ready), .data_i({last_i, word_i}),
      .valid_o(valid), .ready_i(taken), .data_o({last, word})
    );
    assign unused_flags = ^{valid, last, ready};

    for (genvar i = 0; i < Lanes; i++) begin : gen_lane
      assign beat_o[16*(part*Lanes+i)+:16] = 16'(word[i*Bits+:Bits]);
    end
  end

  always_ff @(posedge clk_i) begin
    turn_q     <= valid_i ? turn_q << 1 | turn_q >> (Parts - 1) : Parts'(1);
    promised_q <= promised_q + 2'(promise_i) - 2'(taken && &beat_q);
    if (taken) beat_q <= beat_q + 1'b1;
    if (!rst_ni) {promised_q, beat_q} <= '0;
  end
endmodule
