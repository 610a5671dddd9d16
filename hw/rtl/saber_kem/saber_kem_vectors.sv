// Unpacks and holds the vectors of a request, first the key's b and then the ciphertext's b', and
// picks each product's wide operand from them and the matrix.
//
// received_o counts the whole polynomials of b'. word_o answers operand_i, index_i and word_i a
// cycle later, when matrix_i must be the matrix's answer.
module saber_kem_vectors #(
  parameter  int unsigned Rank     = 3,
  localparam int unsigned Width    = saber_kem_pkg::Width,
  localparam int unsigned WordBits = saber_kem_pkg::WordBits,
  localparam int unsigned WideBits = saber_kem_pkg::WideBits
) (
  input  logic                    clk_i, rst_ni,
  input  logic                    valid_i,
  output logic                    ready_o,
  input  logic [Width-1:0]        beat_i,
  output logic [2:0]              received_o,
  input  saber_kem_pkg::operand_e operand_i,
  input  logic [1:0]              index_i,
  input  logic [WordBits-1:0]     word_i,
  input  logic [WideBits-1:0]     matrix_i,
  output logic [WideBits-1:0]     word_o
);
  localparam int unsigned Lanes     = saber_kem_pkg::Lanes;
  localparam int unsigned CoeffBits = saber_pkg::CoeffBits;
  localparam int unsigned Bits      = saber_kem_pkg::RoundedBits;
  localparam int unsigned Count     = Rank * saber_kem_pkg::Words;
  localparam int unsigned AddrBits  = $clog2(Count);

  logic [Lanes*Bits-1:0] unpacked, key, cipher, vector;
  logic [AddrBits-1:0]   write_addr_q, read_addr;
  logic                  write, key_whole_q, from_matrix_q, from_key_q, unused_last;

  gearbox #(.InWidth(Width), .OutWidth(Lanes * Bits)) u_unpacker (
    .clk_i, .rst_ni, .valid_i, .ready_o, .data_i(beat_i), .last_i(1'b0),
    .valid_o(write), .ready_i(1'b1), .data_o(unpacked), .last_o(unused_last)
  );

  always_ff @(posedge clk_i) begin
    from_matrix_q <= operand_i == saber_kem_pkg::Matrix;
    from_key_q    <= operand_i == saber_kem_pkg::Key;
    if (write) begin
      write_addr_q <= write_addr_q + 1'b1;
      if (write_addr_q == AddrBits'(Count - 1)) {key_whole_q, write_addr_q} <= {1'b1, AddrBits'(0)};
      if (key_whole_q && &write_addr_q[WordBits-1:0]) received_o <= received_o + 1'b1;
    end
    if (!rst_ni) {write_addr_q, key_whole_q, received_o} <= '0;
  end

  assign read_addr = AddrBits'({index_i, word_i});
  assign vector    = from_key_q ? key : cipher;

  sliced_ram #(.Width(Lanes * Bits), .Depth(2 ** AddrBits)) u_key (
    .clk_i,
    .we_i(write && !key_whole_q), .waddr_i(write_addr_q), .wdata_i(unpacked),
    .re_i(1'b1), .raddr_i(read_addr), .rdata_o(key)
  );
  sliced_ram #(.Width(Lanes * Bits), .Depth(2 ** AddrBits)) u_cipher (
    .clk_i,
    .we_i(write && key_whole_q), .waddr_i(write_addr_q), .wdata_i(unpacked),
    .re_i(1'b1), .raddr_i(read_addr), .rdata_o(cipher)
  );

  for (genvar i = 0; i < Lanes; i++) begin : gen_lane
    assign word_o[i*CoeffBits+:CoeffBits] =
        from_matrix_q ? matrix_i[i*CoeffBits+:CoeffBits] : CoeffBits'(vector[i*Bits+:Bits]);
  end
endmodule
