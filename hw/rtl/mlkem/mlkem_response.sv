// Reads the response out of the store, as far as the mark allows: pk and then sk, ct and then the
// secret, or the secret alone. The beat is the store's read register.
module mlkem_response #(
  parameter  int Rank     = 3,
  localparam int AddrBits = mlkem_pkg::AddrBits
) (
  input  logic                clk_i, rst_ni,
  input  kem_pkg::op_e        op_i,
  input  logic [AddrBits-1:0] mark_i,
  output logic                read_o,
  output logic [AddrBits-1:0] addr_o,
  output logic                valid_o, last_o,
  input  logic                ready_i
);
  localparam logic [AddrBits-1:0] S      = mlkem_pkg::address(Rank, mlkem_pkg::FieldS);
  localparam logic [AddrBits-1:0] T      = mlkem_pkg::address(Rank, mlkem_pkg::FieldT);
  localparam logic [AddrBits-1:0] Rho    = mlkem_pkg::address(Rank, mlkem_pkg::FieldRho);
  localparam logic [AddrBits-1:0] Z      = mlkem_pkg::address(Rank, mlkem_pkg::FieldZ);
  localparam logic [AddrBits-1:0] U      = mlkem_pkg::address(Rank, mlkem_pkg::FieldU);
  localparam logic [AddrBits-1:0] Secret = mlkem_pkg::address(Rank, mlkem_pkg::FieldSecret);

  logic begun_q, sent_pk_q, there;

  assign read_o = !valid_o || ready_i;
  assign there  = addr_o < mark_i;

  // The port ends the operation with the last beat, so nothing here needs to stop.
  always_ff @(posedge clk_i) begin
    begun_q <= 1'b1;
    if (read_o) {valid_o, last_o} <= {there, addr_o == Z || addr_o == Secret};
    if (read_o && there) begin
      addr_o <= addr_o == Rho && !sent_pk_q ? S : addr_o + 1'b1;
      if (addr_o == Rho) sent_pk_q <= 1'b1;
    end
    if (!begun_q) addr_o <= op_i == kem_pkg::Keygen ? T : op_i == kem_pkg::Encaps ? U : Secret;
    if (!rst_ni) {begun_q, sent_pk_q, valid_o} <= '0;
  end
endmodule
