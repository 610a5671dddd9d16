// Chooses the multiplier's next product: the next of the matrix if its operands are there, and else
// the next of an inner product, which so fills the waits for the matrix. The choice rests on counts
// alone, never on a value.
//
// product_o holds while run_o is set, through done_i. Sums end in the order of the packed result.
// claim_o and release_o mark the start and end of a matrix product, and finished_o the end of a key's.
// The matrix waits for loaded_i, so that the request and the results never meet at the store.
module saber_kem_schedule #(
  parameter int unsigned Rank = 3
) (
  input  logic                    clk_i, rst_ni,
  input  kem_pkg::op_e            op_i,
  input  logic                    loaded_i, matrix_ready_i,
  input  logic [2:0]              sampled_i, received_i,
  output logic                    claim_o, release_o, finished_o,
  output logic                    run_o,
  output saber_kem_pkg::product_t product_o,
  input  logic                    done_i
);
  localparam logic [2:0] Last = 3'(Rank - 1);

  logic [2:0] row_q, column_q;  // of the next matrix product
  logic [2:0] inner_q;          // the next term of the inner product
  logic [2:0] term;
  logic       decrypted_q, matrix_due_q, inner_due_q;
  logic       keygen, decrypting, matrix_claimed, free;

  assign keygen         = op_i == kem_pkg::Keygen;
  assign decrypting     = op_i == kem_pkg::Decaps && !decrypted_q;
  assign matrix_claimed = row_q == 3'(Rank);
  assign term           = keygen ? row_q : column_q;  // a key takes the transpose
  assign free           = !run_o || done_i;
  assign claim_o        = free && matrix_due_q;
  assign release_o      = done_i && product_o.operand == saber_kem_pkg::Matrix;

  always_ff @(posedge clk_i) begin
    // These are stale for a cycle after a product starts, when the multiplier is not free.
    matrix_due_q <= loaded_i && matrix_ready_i && term < sampled_i;
    inner_due_q  <= decrypting ? inner_q < received_i && (inner_q != Last || loaded_i)
                               : !keygen && inner_q < sampled_i && (inner_q != Last || matrix_claimed);
    finished_o   <= keygen && matrix_claimed && !run_o;

    if (free) run_o <= matrix_due_q || inner_due_q;
    if (claim_o) begin
      product_o <= {saber_kem_pkg::Matrix, term[1:0], keygen ? column_q[1:0] : 2'd0, term == '0, term == Last};
      column_q  <= column_q == Last ? '0 : column_q + 1'b1;
      if (column_q == Last) row_q <= row_q + 1'b1;
    end else if (free && inner_due_q) begin
      product_o <= {decrypting ? saber_kem_pkg::Cipher : saber_kem_pkg::Key, inner_q[1:0], 2'd1,
                    inner_q == '0, inner_q == Last};
      inner_q   <= inner_q + 1'b1;
      if (decrypting && inner_q == Last) {decrypted_q, inner_q} <= {1'b1, 3'd0};
    end
    if (!rst_ni) {row_q, column_q, inner_q, decrypted_q, matrix_due_q, inner_due_q, finished_o, run_o} <= '0;
  end
endmodule
