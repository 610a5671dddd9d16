// Walks a program whose steps each cover a range of places in saber_kem_store, a beat at a time.
//
// The caller looks up step_o, which runs one ahead of the step in hand, and gives that step's range
// and the Bits that describe it. valid_o says that the place is written, and next_i, only then, moves
// on. A step without stored_i reads nothing, and its range only counts its beats.
module saber_kem_cursor #(
  parameter  int unsigned Bits      = 2,
  localparam int unsigned PlaceBits = saber_kem_pkg::PlaceBits
) (
  input  logic                 clk_i, rst_ni,
  output logic [3:0]           step_o,
  input  logic [Bits-1:0]      what_i,
  input  logic                 stored_i,
  input  logic [PlaceBits-1:0] first_i, last_i,
  input  logic [PlaceBits-1:0] count_i,
  output logic                 valid_o, last_o,
  input  logic                 next_i,
  output logic [Bits-1:0]      what_o,
  output logic [PlaceBits-2:0] place_o
);
  logic [PlaceBits-1:0] place_q, last_q;
  logic                 started_q, stored_q;

  assign place_o = place_q[PlaceBits-2:0];
  assign last_o  = place_q == last_q;
  assign valid_o = started_q && (!stored_q || place_q < count_i);

  always_ff @(posedge clk_i) begin
    if (next_i) place_q <= place_q + 1'b1;
    if (!started_q || (next_i && last_o)) begin
      {what_o, stored_q, place_q, last_q} <= {what_i, stored_i, first_i, last_i};
      step_o    <= step_o + 1'b1;
      started_q <= 1'b1;
    end
    if (!rst_ni) {step_o, started_q} <= '0;
  end
endmodule
