// Joins chunks of count_i bytes into beats of Bytes bytes. A chunk with last_i ends a packet, whose
// last beat has last_o and count_o bytes, and is padded with zeros. If that chunk is empty, the
// beat may be too. A beat has the tag of the chunk that completes it.
// Latency: 2 cycles; one chunk a cycle. ready_o depends on ready_i.
module byte_joiner #(
  parameter  int unsigned Bytes     = 16,  // a power of two
  parameter  int unsigned TagBits   = 1,
  localparam int unsigned PlaceBits = $clog2(Bytes)
) (
  input  logic               clk_i, rst_ni,
  input  logic               valid_i, last_i,
  output logic               ready_o,
  input  logic [8*Bytes-1:0] data_i,
  input  logic [PlaceBits:0] count_i,
  input  logic [TagBits-1:0] tag_i,
  output logic               valid_o, last_o,
  input  logic               ready_i,
  output logic [8*Bytes-1:0] data_o,
  output logic [PlaceBits:0] count_o,
  output logic [TagBits-1:0] tag_o
);
  // A chunk is turned to its place in a beat, from from_q up to to_q. What wraps round is held.
  logic [8*Bytes-1:0]   turned, turned_q, held_q;
  logic [PlaceBits-1:0] place_q, from_q;
  logic [PlaceBits:0]   to_d, to_q;
  logic [TagBits-1:0]   tag_q;
  logic                 valid_q, last_q, advance, full, spills;

  always_comb begin
    turned = data_i;
    for (int s = 0; s < PlaceBits; s++) begin
      if (place_q[s]) turned = turned << (8 << s) | turned >> (8 * Bytes - (8 << s));
    end
  end

  assign to_d    = {1'b0, place_q} + count_i;
  assign full    = to_q[PlaceBits];
  assign spills  = valid_q && last_q && full && to_q[PlaceBits-1:0] != '0;
  assign advance = !valid_o || ready_i;
  assign ready_o = advance && !spills;

  always_ff @(posedge clk_i) begin
    if (ready_o) begin
      {valid_q, last_q, tag_q} <= {valid_i, last_i, tag_i};
      {turned_q, from_q, to_q} <= {turned, place_q, to_d};
      if (valid_i) place_q <= last_i ? '0 : to_d[PlaceBits-1:0];
    end else if (advance) begin
      {from_q, to_q[PlaceBits]} <= '0;
    end
    if (advance) begin
      {valid_o, last_o, tag_o} <= {valid_q && (full || last_q), last_q && !spills, tag_q};
      count_o                  <= full ? (PlaceBits + 1)'(Bytes) : to_q;
    end
    if (!rst_ni) {valid_q, valid_o, place_q} <= '0;
  end

  // Masks are shifts, since a comparison would cost a carry chain for each byte.
  logic [Bytes-1:0] fresh, beyond;

  assign fresh  = {Bytes{1'b1}} << from_q;
  assign beyond = {Bytes{1'b1}} << to_q;

  for (genvar b = 0; b < Bytes; b++) begin : gen_byte
    always_ff @(posedge clk_i) begin
      if (advance) begin
        data_o[8*b+:8] <= beyond[b] ? '0 : fresh[b] ? turned_q[8*b+:8] : held_q[8*b+:8];
        if (valid_q && (fresh[b] || full)) held_q[8*b+:8] <= turned_q[8*b+:8];
      end
    end
  end
endmodule
