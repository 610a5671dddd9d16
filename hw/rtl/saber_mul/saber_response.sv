// Gathers result words into stream beats. The filter cannot wait, so a product may run only while
// room_o says that its result will fit; promise_i counts a result as soon as it is on its way.
// Timing: a polynomial's words come without a gap, and last_i marks the last one of a response.
//         A beat is on offer 2 cycles after its last word.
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
  // With room for two, a product starts while the result before it leaves. In a shallow memory
  // that costs next to nothing; with a narrow stream the wait is too short to be worth the space.
  localparam int unsigned Polynomials = Beats <= 32 ? 2 : 1;
  localparam int unsigned BeatBits    = $clog2(Beats);
  localparam int unsigned AddrBits    = $clog2(Polynomials * Beats);

  logic [Parts-1:0]  turn_q;          // one-hot: the part that the next word fills
  logic [AddrBits:0] head_q, tail_q;  // the extra bit tells full from empty
  logic [1:0]        promised_q;
  logic              pop;

  assign pop    = head_q != tail_q && (!valid_o || ready_i);
  assign room_o = promised_q < 2'(Polynomials);

  for (genvar part = 0; part < Parts; part++) begin : gen_part
    logic [Lanes*Bits-1:0] word;

    sliced_ram #(.Width(Lanes * Bits), .Depth(Polynomials * Beats)) u_words (
      .clk_i,
      .we_i(valid_i && turn_q[part]), .waddr_i(tail_q[AddrBits-1:0]), .wdata_i(word_i),
      .re_i(pop), .raddr_i(head_q[AddrBits-1:0]), .rdata_o(word)
    );

    for (genvar i = 0; i < Lanes; i++) begin : gen_lane
      assign beat_o[16*(part*Lanes+i)+:16] = 16'(word[i*Bits+:Bits]);
    end
  end

  logic even_is_last_q, odd_is_last_q;  // of the two latest polynomials
  logic pop_ends;

  assign pop_ends = pop && &head_q[BeatBits-1:0];

  always_ff @(posedge clk_i) begin
    turn_q <= valid_i ? turn_q << 1 | turn_q >> (Parts - 1) : Parts'(1);
    if (valid_i && turn_q[Parts-1]) tail_q <= tail_q + 1'b1;
    if (valid_i && !tail_q[BeatBits]) even_is_last_q <= last_i;
    if (valid_i && tail_q[BeatBits]) odd_is_last_q <= last_i;

    if (pop) begin
      head_q <= head_q + 1'b1;
      last_o <= pop_ends && (head_q[BeatBits] ? odd_is_last_q : even_is_last_q);
    end
    valid_o    <= pop || (valid_o && !ready_i);
    promised_q <= promised_q + 2'(promise_i) - 2'(pop_ends);

    if (!rst_ni) {head_q, tail_q, promised_q, valid_o} <= '0;
  end
endmodule
