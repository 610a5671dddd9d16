// The secret vector: unpacked from a secret key, or sampled from the hash sponge, which overwrites it.
//
// sampled_o counts the sampled polynomials that a product may start on. word_o answers index_i and
// word_i a cycle later. From export_i on, the vector leaves packed instead, as a secret key holds it.
module saber_kem_secret #(
  parameter  int unsigned Rank     = 3,
  parameter  int unsigned Eta      = 4,
  parameter  int unsigned Taps     = 8,
  localparam int unsigned Width    = saber_kem_pkg::Width,
  localparam int unsigned Lanes    = saber_kem_pkg::Lanes,
  localparam int unsigned WordBits = saber_kem_pkg::WordBits,
  localparam int unsigned Bits     = $clog2(Eta + 1) + 1
) (
  input  logic                                clk_i, rst_ni,
  input  logic                                valid_i,
  output logic                                ready_o,
  input  logic [Width-1:0]                    beat_i,
  input  logic                                start_i, done_i,
  input  logic [keccak_pkg::Shake128Rate-1:0] state_i,
  output logic                                busy_o, squeeze_o,
  output logic [2:0]                          sampled_o,
  input  logic [1:0]                          index_i,
  input  logic [WordBits-1:0]                 word_i,
  output logic [Lanes*Bits-1:0]               word_o,
  input  logic                                export_i,
  output logic                                valid_o,
  input  logic                                ready_i,
  output logic [Width-1:0]                    beat_o
);
  localparam int unsigned CoeffBits = saber_pkg::CoeffBits;
  localparam int unsigned WideBits  = saber_kem_pkg::WideBits;
  localparam int unsigned Count     = Rank * saber_kem_pkg::Words;
  localparam int unsigned AddrBits  = $clog2(Count);
  // A product takes Taps more words for each pass, and the sampler, which nothing stops, is sure to
  // make PerPass words in that time. So a product may start once the first Lead are in.
  localparam int unsigned PerPass   = 14 * 64 / (2 * Eta * Lanes);
  localparam int unsigned Lead      = Taps > PerPass ? 2 * Taps - PerPass : Taps;

  logic [WideBits-1:0]    unpacked, widened;
  logic [2*Eta*Lanes-1:0] coins;
  logic [4*Lanes-1:0]     samples;
  logic [Lanes*Bits-1:0]  written_d, written_q;
  logic                   unpacked_valid, coins_valid, unused_unpacked_last, unused_packed_last;

  gearbox #(.InWidth(Width), .OutWidth(WideBits)) u_unpacker (
    .clk_i, .rst_ni, .valid_i, .ready_o, .data_i(beat_i), .last_i(1'b0),
    .valid_o(unpacked_valid), .ready_i(1'b1), .data_o(unpacked), .last_o(unused_unpacked_last)
  );
  saber_kem_expander #(.Bits(2 * Eta * Lanes), .Count(Count)) u_expander (
    .clk_i, .rst_ni, .start_i, .busy_o, .done_i, .state_i, .squeeze_o,
    .valid_o(coins_valid), .ready_i(1'b1), .word_o(coins)
  );
  binomial_sampler #(.Eta(Eta), .Count(Lanes)) u_sampler (.bits_i(coins), .coefficients_o(samples));

  for (genvar i = 0; i < Lanes; i++) begin : gen_lane
    logic unused_signs;

    assign unused_signs            = ^{unpacked[i*CoeffBits+Bits+:CoeffBits-Bits], samples[4*i+3]};
    assign written_d[i*Bits+:Bits] = coins_valid ? samples[4*i+:Bits] : unpacked[i*CoeffBits+:Bits];
    assign widened[i*CoeffBits+:CoeffBits] = {{CoeffBits - Bits{word_o[i*Bits+Bits-1]}}, word_o[i*Bits+:Bits]};
  end

  logic [AddrBits-1:0] write_addr_q, export_addr_q;
  logic                write_q, sampling_q, exported_q, packer_ready, read;

  // The export runs on past the vector's end, but the response takes no more than the vector.
  assign read = !exported_q || packer_ready;

  always_ff @(posedge clk_i) begin
    written_q  <= written_d;
    write_q    <= unpacked_valid || coins_valid;
    sampling_q <= coins_valid;
    if (write_q) write_addr_q <= write_addr_q + 1'b1;
    if (start_i) write_addr_q <= '0;
    if (sampling_q && write_addr_q[WordBits-1:0] == WordBits'(Lead - 1)) sampled_o <= sampled_o + 1'b1;
    if (export_i && read) begin
      export_addr_q <= export_addr_q + 1'b1;
      exported_q    <= 1'b1;
    end
    if (!rst_ni) {write_q, sampling_q, write_addr_q, sampled_o, export_addr_q, exported_q} <= '0;
  end

  sliced_ram #(.Width(Lanes * Bits), .Depth(2 ** AddrBits)) u_ram (
    .clk_i,
    .we_i(write_q), .waddr_i(write_addr_q), .wdata_i(written_q),
    .re_i(read), .raddr_i(export_i ? export_addr_q : AddrBits'({index_i, word_i})), .rdata_o(word_o)
  );
  gearbox #(.InWidth(WideBits), .OutWidth(Width)) u_packer (
    .clk_i, .rst_ni, .valid_i(exported_q), .ready_o(packer_ready), .data_i(widened), .last_i(1'b0),
    .valid_o, .ready_i, .data_o(beat_o), .last_o(unused_packed_last)
  );
endmodule
