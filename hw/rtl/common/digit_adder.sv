// Adds a small multiple: sum_o = sum_i + digit_i * x_i mod 2^Width. Combinational.
// Ranges: digit_i is a two's complement number in [-2, 2].
// Each bit depends on six signals, so on six-input LUTs this costs no more than a plain adder.
module digit_adder #(
  parameter int unsigned Width = 13,
  // Places below bit 0 that carry the borrow in. Chained adders are fastest when they differ in
  // this: the slowest outputs of one carry block then miss the slowest inputs of the next.
  parameter int unsigned BorrowBits = 1
) (
  input  logic [2:0]       digit_i,
  input  logic [Width-1:0] x_i,
  input  logic [Width-1:0] sum_i,
  output logic [Width-1:0] sum_o
);
  logic [Width-1:0]            multiple;
  logic [Width+BorrowBits-1:0] subtrahend;
  logic [BorrowBits-1:0]       unused_borrow;

  assign multiple   = digit_i[0] ? x_i : digit_i[1] ? x_i << 1 : '0;
  assign subtrahend = digit_i[2] ? {multiple, BorrowBits'(0)} : ~{multiple, BorrowBits'(0)};

  // A subtraction, because synthesis cannot swap its operands: the carry chain must take sum_i,
  // or the multiple needs LUTs of its own.
  assign {sum_o, unused_borrow} = {sum_i, BorrowBits'(0)} - subtrahend;
endmodule
