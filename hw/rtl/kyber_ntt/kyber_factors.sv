// What the lanes multiply by: a twiddle, a constant, or a coefficient of the held polynomial.
// Each even lane and the odd one above it share their factor, as the NTT treats them alike.
// Latency: 2 cycles from row_i and index_i, and 1 from by_i. hold_i comes with by_i, and makes
//          shorts_i of 2 cycles later the held word of that index.
module kyber_factors #(
  parameter  int Lanes    = 16,
  localparam int StepBits = kyber_pkg::LogN - 1 - $clog2(Lanes),
  localparam int Coeff    = kyber_pkg::CoeffBits
) (
  input  logic                     clk_i,
  input  logic [1:0]               by_i,
  input  logic [3:0]               row_i,
  input  logic [StepBits:0]        index_i,
  input  logic                     hold_i,
  input  logic [Lanes*Coeff-1:0]   shorts_i,
  output logic [Lanes/2*Coeff-1:0] factors_o
);
  localparam int RootOfMinusOne = kyber_pkg::power(kyber_pkg::Zeta, 64);
  localparam int InverseOfR     = kyber_pkg::power(kyber_pkg::R, kyber_pkg::Q - 2);

  localparam logic [Coeff-1:0] One    = kyber_pkg::factor_for(1);
  localparam logic [Coeff-1:0] Root   = kyber_pkg::factor_for(RootOfMinusOne);
  localparam logic [Coeff-1:0] OverR  = kyber_pkg::factor_for(InverseOfR);
  localparam logic [Coeff-1:0] TimesR = kyber_pkg::factor_for(kyber_pkg::R);

  logic [Lanes*Coeff-1:0] incoming, held;
  logic [StepBits:0]      index_q, hold_index;
  logic [1:0]             constant_q;
  logic [Coeff-1:0]       constant;
  logic                   hold;

  always_ff @(posedge clk_i) {constant_q, index_q} <= {row_i[1:0], index_i};

  assign constant = constant_q == kyber_ntt_pkg::ConstantOne ? One :
                    constant_q == kyber_ntt_pkg::ConstantRoot ? Root :
                    constant_q == kyber_ntt_pkg::ConstantOverR ? OverR : TimesR;

  delay_line #(.Width(StepBits + 2), .Cycles(2)) u_hold (
    .clk_i, .rst_ni(1'b1), .en_i(1'b1), .data_i({hold_i, index_q}), .data_o({hold, hold_index})
  );

  kyber_ram #(.Width(Lanes * Coeff), .Depth(2 << StepBits)) u_held (
    .clk_i, .we_i(hold), .waddr_i(hold_index), .wdata_i(incoming), .raddr_i(index_i), .rdata_o(held)
  );

  for (genvar lane = 0; lane < Lanes; lane++) begin : gen_lane
    assign incoming[lane*Coeff+:Coeff] = kyber_pkg::factor(shorts_i[lane*Coeff+:Coeff]);
  end

  for (genvar pair = 0; pair < Lanes / 2; pair++) begin : gen_pair
    logic [Coeff-1:0] twiddle;
    logic [Coeff-1:0] even, odd;

    assign {odd, even} = held[2*pair*Coeff+:2*Coeff];

    kyber_twiddles #(.Lanes(Lanes), .Pair(pair)) u_twiddles (
      .clk_i, .row_i, .step_i(index_i[StepBits-1:0]), .factor_o(twiddle)
    );

    always_ff @(posedge clk_i) begin
      factors_o[pair*Coeff+:Coeff] <= by_i[1] ? (by_i[0] ? odd : even)
                                              : (by_i[0] ? constant : twiddle);
    end
  end
endmodule
