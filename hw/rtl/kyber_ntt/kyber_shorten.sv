// Partial reduction: short_o = lazy_i mod q, by adding q, 0 or -q as the top five bits say.
// Ranges: any lazy_i; |short_o| <= ShortMax. Combinational.
module kyber_shorten (
  input  logic signed [kyber_pkg::LazyBits-1:0]  lazy_i,
  output logic signed [kyber_pkg::CoeffBits-1:0] short_o
);
  localparam int Bits = kyber_pkg::CoeffBits;
  localparam int Step = 256;  // the weight of the lowest bit that is looked at

  function automatic logic [32*16-1:0] excesses(input integer limit);
    integer least;
    for (int i = 0; i < 32; i++) begin
      least              = (i < 16 ? i : i - 32) * Step;
      excesses[16*i+:16] = 16'(least >= limit ? kyber_pkg::Q : least < -limit ? -kyber_pkg::Q : 0);
    end
  endfunction

  localparam logic [32*16-1:0] Excess = excesses(kyber_pkg::ShortMax);

  assign short_o = lazy_i[Bits-1:0] - Excess[{lazy_i[Bits-:5], 4'd0}+:Bits];
endmodule
