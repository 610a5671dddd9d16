// Products and inverses in NTRU's rings, on streams of words, one request at a time. A polynomial
// is ceil(N / Lanes) words of Lanes coefficients, padded with zeros. With each word come
//   invert_i = 0:              a and b give a * b mod (2^Width, x^N - 1);
//   invert_i = 1, wide_i = 0:  a ternary a gives its inverse in S_3, with -1 as all ones;
//   invert_i = 1, wide_i = 1:  any a gives its inverse in S_q, reduced.
//
// The inverse in S_q starts as the inverse v mod 2, with u = a * v. Each round of Newton's method
// multiplies both by 2 - u, which doubles the bits in which u is 1.
// Timing:  independent of the data.
module ntru_ring_unit #(
  parameter int unsigned N      = 701,
  parameter int unsigned Width  = 13,
  parameter int unsigned Lanes  = 16,
  parameter int unsigned Rows   = 16,
  parameter int unsigned Levels = 2
) (
  input  logic                   clk_i, rst_ni,
  input  logic                   valid_i, invert_i, wide_i,
  output logic                   ready_o,
  input  logic [Lanes*Width-1:0] data_i,
  output logic                   valid_o, last_o,
  input  logic                   ready_i,
  output logic [Lanes*Width-1:0] data_o
);
  localparam int unsigned Words     = (N + Lanes - 1) / Lanes;
  localparam int unsigned AddrWidth = $clog2(Words);
  localparam int unsigned WordBits  = Lanes * Width;
  localparam int unsigned TailLanes = N - (Words - 1) * Lanes;
  localparam int unsigned Products  = 2 * $clog2(Width);  // even ones make u, odd ones v

  typedef enum logic [2:0] {
    TakeA, TakeB, Invert, FeedFactor, FeedOld, Collect, Unload, Finish
  } phase_e;

  phase_e                      phase_q;
  logic [AddrWidth-1:0]        word_q;
  logic [$clog2(Products)-1:0] product_q;
  logic                        last_word_q, invert_q, wide_q, advance;

  // The word that was last read from the memories, and where it is bound.
  logic [WordBits-1:0] u, v;
  logic                fetch, fetched_q, factor_q, old_u_q, first_q, result_q, last_q;

  logic [WordBits-1:0] operand, product, inverse;
  logic [2*Lanes-1:0]  residues, digits;
  logic                taking, operand_valid, operand_ready, product_valid, product_last;
  logic                digits_valid;

  assign taking  = phase_q == TakeA || phase_q == TakeB;
  assign ready_o = taking && operand_ready;
  assign fetch   = !fetched_q || (result_q ? ready_i : operand_ready);

  always_comb begin
    unique case (phase_q)
      TakeA, TakeB: advance = valid_i && operand_ready;
      Invert:       advance = digits_valid;
      Collect:      advance = product_valid;
      Finish:       advance = 1'b0;
      default:      advance = fetch;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (phase_q == TakeA && valid_i) {invert_q, wide_q} <= {invert_i, wide_i};
    if (phase_q == TakeA) product_q <= '0;
    if (advance) begin
      word_q      <= last_word_q ? '0 : word_q + 1'b1;
      last_word_q <= word_q == AddrWidth'(Words - 2);
    end
    if (advance && last_word_q) begin
      unique case (phase_q)
        TakeA:      phase_q <= invert_q ? Invert : TakeB;
        Invert:     phase_q <= wide_q ? FeedOld : Unload;  // the multiplier still holds a
        FeedFactor: phase_q <= FeedOld;
        FeedOld:    phase_q <= Collect;
        Collect:    phase_q <= product_q == $bits(product_q)'(Products - 1) ? Unload : FeedFactor;
        default:    phase_q <= Finish;
      endcase
      if (phase_q == Collect) product_q <= product_q + 1'b1;
    end
    if (valid_o && ready_i && last_o) phase_q <= TakeA;

    if (fetch) begin
      fetched_q <= phase_q == FeedFactor || phase_q == FeedOld || phase_q == Unload;
      factor_q  <= phase_q == FeedFactor;
      old_u_q   <= !product_q[0] && product_q != '0;
      result_q  <= phase_q == Unload;
      first_q   <= word_q == '0;
      last_q    <= last_word_q;
    end
    if (!rst_ni) begin
      phase_q                                    <= TakeA;
      {word_q, last_word_q, fetched_q, invert_q} <= '0;
    end
  end

  // Flipping all bits of u gives -u less a multiple of 1 + x + ... + x^(N - 1), which is 0 in S_q.
  logic [WordBits-1:0] factor;

  assign factor        = {~u[WordBits-1:Width], ~u[Width-1:0] + Width'({first_q, 1'b0})};
  assign operand       = !fetched_q ? data_i : factor_q ? factor : old_u_q ? u : v;
  assign operand_valid = taking ? valid_i && (wide_i || !invert_i) : fetched_q && !result_q;

  ntru_product #(
    .N(N), .Width(Width), .Wide(1'b1), .Lanes(Lanes), .Rows(Rows), .Levels(Levels),
    .Overlap(1'b0)
  ) u_product (
    .clk_i, .rst_ni,
    .valid_i(operand_valid), .ready_o(operand_ready), .data_i(operand),
    .valid_o(product_valid), .last_o(product_last), .ready_i(ready_i || invert_q), .data_o(product)
  );

  for (genvar l = 0; l < Lanes; l++) begin : gen_digit
    assign residues[2*l+:2]        = data_i[l*Width+:2];
    assign inverse[l*Width+:Width] = Width'(signed'(digits[2*l+:2]));
  end

  logic inverter_takes;
  assign inverter_takes = phase_q == TakeA && valid_i && invert_i;

  ntru_inverter #(.N(N), .Lanes(Lanes)) u_inverter (
    .clk_i, .rst_ni, .binary_i(wide_q),
    .valid_i(inverter_takes), .start_i(inverter_takes && last_word_q), .data_i(residues),
    .valid_o(digits_valid), .data_o(digits)
  );

  // A word is written until it is valid, and the last write counts.
  sliced_ram #(.Width(WordBits), .Depth(Words)) u_u (
    .clk_i,
    .we_i(phase_q == Collect && !product_q[0]), .waddr_i(word_q), .wdata_i(product),
    .re_i(fetch), .raddr_i(word_q), .rdata_o(u)
  );

  sliced_ram #(.Width(WordBits), .Depth(Words)) u_v (
    .clk_i,
    .we_i(phase_q == Invert || (phase_q == Collect && product_q[0])), .waddr_i(word_q),
    .wdata_i(phase_q == Invert ? inverse : product),
    .re_i(fetch), .raddr_i(word_q), .rdata_o(v)
  );

  // Reducing into S_q takes the last coefficient from all. It is 0 unless Newton's method ran.
  logic [Width-1:0]    top_q;
  logic [WordBits-1:0] result;

  always_ff @(posedge clk_i) begin
    if (phase_q == TakeA) top_q <= '0;
    if (phase_q == Collect) top_q <= product[(TailLanes-1)*Width+:Width];
  end

  assign result  = invert_q ? v : product;
  assign valid_o = invert_q ? fetched_q && result_q : product_valid;
  assign last_o  = invert_q ? last_q : product_last;

  for (genvar l = 0; l < Lanes; l++) begin : gen_result
    logic [Width-1:0] reduced;

    // Equal to result - top_q, but in this order the choice of result costs no LUT of its own.
    assign reduced                = ~top_q - ~result[l*Width+:Width];
    assign data_o[l*Width+:Width] = l >= TailLanes && last_o ? '0 : reduced;
  end
endmodule
