// Keccak's chi on the plane a_i xor b_i, of five lanes, with no register.
// A bit has six inputs, so it is one LUT. Flattened into its round, it is mapped to one and a half.
(* keep_hierarchy *)
module keccak_chi (
  input  logic [5*64-1:0] a_i, b_i,
  output logic [5*64-1:0] plane_o
);
  logic [5*64-1:0] plane;

  assign plane   = a_i ^ b_i;
  assign plane_o = plane ^ (~{plane[63:0], plane[5*64-1:64]} & {plane[127:0], plane[5*64-1:128]});
endmodule
