// A log of the beats that are to be hashed or sent, with a read port for each purpose. It takes
// them from the request, then from the rounder, and in key generation ends the key with rho_i.
//
// Places below count_o are written, and the last 64 of them are kept. A port answers its place a
// cycle after its read, and holds the answer. Decapsulation's own ciphertext is not logged: it
// comes out on made_o, for the comparison.
module saber_kem_store #(
  parameter  int unsigned Rank      = 3,
  localparam int unsigned Width     = saber_kem_pkg::Width,
  localparam int unsigned PlaceBits = saber_kem_pkg::PlaceBits
) (
  input  logic                 clk_i, rst_ni,
  input  kem_pkg::op_e         op_i,
  input  logic                 request_valid_i, made_valid_i,
  input  logic [Width-1:0]     request_i, made_i, rho_i,
  output logic                 made_valid_o,
  output logic [Width-1:0]     made_o,
  output logic [PlaceBits-1:0] count_o,
  input  logic                 hash_read_i, response_read_i,
  input  logic [PlaceBits-2:0] hash_place_i, response_place_i,
  output logic [Width-1:0]     hash_o, response_o
);
  localparam int unsigned Depth    = 2 ** (PlaceBits - 1);
  localparam int unsigned RhoPlace = saber_kem_pkg::PublicPlace + Rank * saber_kem_pkg::RoundedBits;

  logic write_q, rho_due;

  assign rho_due = op_i == kem_pkg::Keygen && write_q && count_o == PlaceBits'(RhoPlace - 1);

  always_ff @(posedge clk_i) begin
    made_o       <= made_valid_i ? made_i : rho_due ? rho_i : request_i;
    made_valid_o <= made_valid_i;
    write_q      <= request_valid_i || rho_due || (made_valid_i && op_i != kem_pkg::Decaps);
    if (write_q) count_o <= count_o + 1'b1;
    if (!rst_ni) {made_valid_o, write_q, count_o} <= '0;
  end

  sliced_ram #(.Width(Width), .Depth(Depth)) u_for_hash (
    .clk_i,
    .we_i(write_q), .waddr_i(count_o[PlaceBits-2:0]), .wdata_i(made_o),
    .re_i(hash_read_i), .raddr_i(hash_place_i), .rdata_o(hash_o)
  );
  sliced_ram #(.Width(Width), .Depth(Depth)) u_for_response (
    .clk_i,
    .we_i(write_q), .waddr_i(count_o[PlaceBits-2:0]), .wdata_i(made_o),
    .re_i(response_read_i), .raddr_i(response_place_i), .rdata_o(response_o)
  );
endmodule
