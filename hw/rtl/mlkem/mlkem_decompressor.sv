// Reads the polynomials of a ciphertext into folded order: u decompressed, and v as it is.
// start_i comes 2 cycles before the first beat_i. is_v_i holds from that beat until the burst has left.
// u_start_o comes a cycle before word 0 of u_o.
module mlkem_decompressor #(
  parameter  int Rank  = 3,
  localparam int Lanes = mlkem_pkg::Lanes,
  localparam int Coeff = kyber_pkg::CoeffBits,
  localparam int Dv    = mlkem_pkg::dv(Rank)
) (
  input  logic                                     clk_i, rst_ni,
  input  logic                                     start_i, is_v_i,
  input  logic [mlkem_pkg::BeatBits-1:0]           beat_i,
  input  logic [$clog2(mlkem_pkg::BeatBits/8)-1:0] last_byte_i,
  output logic                                     u_start_o,
  output logic [Lanes*Coeff-1:0]                   u_o,
  output logic                                     v_valid_o,
  output logic [mlkem_pkg::IndexBits-1:0]          v_index_o,
  output logic [Lanes*Dv-1:0]                      v_o
);
  localparam int Du = mlkem_pkg::du(Rank);

  // (q * y + 2^(Du - 1)) >> 8 is a sum of two tables, of y's low five bits and of the rest,
  // because q = 1 mod 256 and the rounding leaves those five bits no carry.
  function automatic logic [64*16-1:0] shares(input integer weight, input integer offset);
    for (int i = 0; i < 64; i++) shares[16*i+:16] = 16'((i * weight * kyber_pkg::Q + offset) >> 8);
  endfunction

  localparam logic [64*16-1:0] Low = shares(1, 0), High = shares(32, 2 ** (Du - 1));

  logic [Lanes*Du-1:0] u, plain_q, folded;
  logic [Lanes*Dv-1:0] v;
  logic                fold_start, folded_start, unused_free;

  mlkem_unpacker #(.Width(Du)) u_u (.clk_i, .beat_i, .last_byte_i, .word_o(u));
  mlkem_unpacker #(.Width(Dv)) u_v (.clk_i, .beat_i, .last_byte_i, .word_o(v));
  delay_line #(.Cycles(2)) u_start (.clk_i, .rst_ni, .en_i(1'b1), .data_i(start_i), .data_o(fold_start));

  mlkem_fold #(.Width(Du)) u_fold (
    .clk_i, .rst_ni, .start_i(fold_start), .word_i(plain_q), .start_o(folded_start), .word_o(folded)
  );
  mlkem_burst u_burst (
    .clk_i, .rst_ni, .start_i(folded_start && is_v_i), .valid_o(v_valid_o), .free_o(unused_free), .index_o(v_index_o)
  );

  always_ff @(posedge clk_i) u_start_o <= rst_ni && folded_start && !is_v_i;

  for (genvar lane = 0; lane < Lanes; lane++) begin : gen_lane
    logic [Du-1:0] y;
    logic [15:0]   scaled;

    assign y                = folded[lane*Du+:Du];
    assign scaled           = Low[{1'b0, y[4:0], 4'd0}+:16] + High[{6'(y[Du-1:5]), 4'd0}+:16];
    assign v_o[lane*Dv+:Dv] = y[Dv-1:0];

    always_ff @(posedge clk_i) begin
      plain_q[lane*Du+:Du]   <= {u[lane*Du+Dv+:Du-Dv], is_v_i ? v[lane*Dv+:Dv] : u[lane*Du+:Dv]};
      u_o[lane*Coeff+:Coeff] <= Coeff'(scaled >> (Du - 8));
    end
  end
endmodule
