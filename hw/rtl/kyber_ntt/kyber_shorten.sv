// Partial reduction: short_o = lazy_i mod q, by adding q, 0 or -q as the top five bits say.
// Ranges: any lazy_i; |short_o| <= ShortMax. Combinational.
module kyber_shorten (
  input  logic signed [kyber_pkg::LazyBits-1:0]  lazy_i,
  output logic signed [kyber_pkg::CoeffBits-1:0] short_o
);
  localparam int Bits = kyber_pkg::CoeffBits;

  localparam logic signed [4:0] Limit = 5'(kyber_pkg::ShortMax / 256);

  logic signed [4:0] top;
  logic [Bits-1:0]   excess;

  assign top     = lazy_i[Bits-:5];
  assign excess  = top >= Limit ? Bits'(kyber_pkg::Q) : top < -Limit ? Bits'(-kyber_pkg::Q) : '0;
  assign short_o = lazy_i[Bits-1:0] - excess;
endmodule
