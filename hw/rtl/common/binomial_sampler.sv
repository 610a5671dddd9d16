// The centred binomial sampler of Kyber and Saber, for Count coefficients at once. Combinational.
// Each takes 2·Eta bits, and is the number of ones among the first Eta less that among the rest.
// Ranges: a coefficient is a 4-bit two's complement number in [-Eta, Eta].
module binomial_sampler #(
  parameter int unsigned Eta   = 2,
  parameter int unsigned Count = 1
) (
  input  logic [2*Eta*Count-1:0] bits_i,
  output logic [4*Count-1:0]     coefficients_o
);
  if (Eta < 1 || Eta > 7) begin : gen_check_eta
    $error("binomial_sampler: Eta must be from 1 to 7");
  end

  // Gates rather than + and -, which synthesis would keep as carry chains: these few bits fold into LUTs.
  function automatic logic [2:0] ones(input logic [Eta-1:0] bits);
    integer i;
    ones = '0;
    for (i = 0; i < Eta; i = i + 1) ones = ones ^ ({&ones[1:0], ones[0], 1'b1} & {3{bits[i]}});
  endfunction

  function automatic logic [3:0] difference(input logic [2:0] a, input logic [2:0] b);
    logic borrow;
    integer i;
    borrow = 1'b0;
    for (i = 0; i < 3; i = i + 1) begin
      difference[i] = a[i] ^ b[i] ^ borrow;
      borrow        = a[i] == b[i] ? borrow : b[i];
    end
    difference[3] = borrow;
  endfunction

  for (genvar i = 0; i < Count; i++) begin : gen_coefficient
    assign coefficients_o[4*i+:4] = difference(ones(bits_i[2*Eta*i+:Eta]), ones(bits_i[2*Eta*i+Eta+:Eta]));
  end
endmodule
