// Samples the outputs of the PRF (FIPS 203, Algorithm 8) into bursts in folded order. Secrets, and
// all of a key's noise, go to the NTT multiplied by R. The rest, e2 with the message and then e1,
// become addends of mlkem_compressor.
//
// taken_o ends a message. For eta = 3 it is preceded by squeeze_o, which asks for a second block.
// start_o comes a cycle before word 0 of word_o, and active_o is set with every word.
module mlkem_noise #(
  parameter  int Rank  = 3,
  localparam int Rate  = keccak_pkg::Shake256Rate,
  localparam int Lanes = mlkem_pkg::Lanes,
  localparam int Lazy  = kyber_pkg::LazyBits,
  localparam int Code  = mlkem_pkg::CodeBits
) (
  input  logic                            clk_i, rst_ni,
  input  logic                            keygen_i,
  input  logic                            message_valid_i,
  input  logic [mlkem_pkg::BeatBits-1:0]  message_i,
  input  logic                            valid_i,
  input  logic [Rate-1:0]                 block_i,
  output logic                            squeeze_o, taken_o,
  output logic                            start_o, active_o,
  output logic [Lanes*Lazy-1:0]           word_o,
  output logic                            addend_valid_o,
  output logic [mlkem_pkg::SlotBits-1:0]  addend_slot_o,
  output logic [mlkem_pkg::IndexBits-1:0] addend_index_o,
  output logic [Lanes*Code-1:0]           addend_o
);
  localparam int N         = 2 ** kyber_pkg::LogN;
  localparam int IndexBits = mlkem_pkg::IndexBits;
  localparam int SlotBits  = mlkem_pkg::SlotBits;
  localparam int Eta1      = mlkem_pkg::eta1(Rank);
  localparam int FirstBits = 2 * Eta1 * N < Rate ? 2 * Eta1 * N : Rate;  // taken from the first block

  function automatic logic [8*16-1:0] multiples(input integer x);
    for (int i = 0; i < 8; i++) multiples[16*i+:16] = 16'(mlkem_pkg::centred((i % 4 - i / 4 * 4) * x));
  endfunction

  localparam logic [8*16-1:0] TimesR = multiples(kyber_pkg::R);

  logic [2*Eta1*N-1:0]  bits_q;
  logic [N-1:0]         message_q;
  logic [Lanes-1:0]     message_bits, message_late;
  logic [Lanes*4-1:0]   noise_q;
  logic [IndexBits-1:0] index;
  logic [SlotBits:0]    count_q;    // of the polynomials taken
  logic [SlotBits-1:0]  slot_q;
  logic                 secret, secret_q, secret_q2, second_q, valid, free;

  assign secret    = keygen_i || count_q < (SlotBits + 1)'(Rank);
  assign squeeze_o = Eta1 == 3 && valid_i && free && secret && !second_q;
  assign taken_o   = valid_i && free && !squeeze_o;

  mlkem_burst u_burst (.clk_i, .rst_ni, .start_i(taken_o), .valid_o(valid), .free_o(free), .index_o(index));

  always_ff @(posedge clk_i) if (free && !second_q) bits_q[FirstBits-1:0] <= block_i[FirstBits-1:0];

  if (Eta1 == 3) begin : gen_second
    always_ff @(posedge clk_i) if (second_q) bits_q[2*Eta1*N-1:Rate] <= block_i[2*Eta1*N-Rate-1:0];
  end else begin : gen_one
    logic unused_bits;
    assign unused_bits = ^block_i[Rate-1:FirstBits];
  end

  for (genvar eta = 2; eta <= Eta1; eta++) begin : gen_eta
    logic [2*eta*Lanes-1:0] picked, picked_q;
    logic [Lanes*4-1:0]     noise;

    mlkem_picker #(.Width(2 * eta)) u_bits (.polynomial_i(bits_q[2*eta*N-1:0]), .index_i(index), .word_o(picked));

    always_ff @(posedge clk_i) picked_q <= picked;

    binomial_sampler #(.Eta(eta), .Count(Lanes)) u_sampler (.bits_i(picked_q), .coefficients_o(noise));
  end

  mlkem_picker #(.Width(1)) u_message (.polynomial_i(message_q), .index_i(index), .word_o(message_bits));
  delay_line #(.Width(2 + SlotBits + IndexBits + Lanes), .Cycles(2)) u_tags (
    .clk_i, .rst_ni, .en_i(1'b1), .data_i({valid && secret_q, valid && !secret_q, slot_q, index, message_bits}),
    .data_o({active_o, addend_valid_o, addend_slot_o, addend_index_o, message_late})
  );

  always_ff @(posedge clk_i) begin
    if (message_valid_i) message_q <= message_i;
    noise_q   <= secret_q2 ? gen_eta[Eta1].noise : gen_eta[2].noise;
    secret_q2 <= secret_q;
    start_o   <= valid && secret_q && index == '0;
    if (squeeze_o) second_q <= 1'b1;
    if (taken_o) begin
      count_q  <= count_q + 1'b1;
      slot_q   <= SlotBits'(count_q) - SlotBits'(Rank);
      secret_q <= secret;
      second_q <= 1'b0;
    end
    if (!rst_ni) {count_q, second_q, start_o} <= '0;
  end

  for (genvar lane = 0; lane < Lanes; lane++) begin : gen_lane
    logic [2:0] noise;
    logic       is_e2, unused_sign;

    assign {unused_sign, noise}      = noise_q[4*lane+:4];
    assign is_e2                     = addend_slot_o == '0;
    assign word_o[lane*Lazy+:Lazy]   = TimesR[{noise, 4'd0}+:Lazy];
    assign addend_o[lane*Code+:Code] = {1'b0, is_e2, is_e2 && message_late[lane], noise};
  end
endmodule
