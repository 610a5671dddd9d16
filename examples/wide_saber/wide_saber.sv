// The wrapper: the adapter gathers both operands, and the kernel gets the low bits of the secret.
module wide_saber #(
  parameter int unsigned Width = 64
) (
  input  logic             aclk, aresetn,
  input  logic [Width-1:0] s_axis_tdata,
  input  logic [7:0]       s_axis_tuser,
  input  logic             s_axis_tvalid, s_axis_tlast,
  output logic             s_axis_tready,
  output logic [Width-1:0] m_axis_tdata,
  output logic [7:0]       m_axis_tuser,
  output logic             m_axis_tvalid, m_axis_tlast,
  input  logic             m_axis_tready
);
  localparam int unsigned N          = 256;
  localparam int unsigned Bits       = 13;
  localparam int unsigned SecretBits = 4;

  logic                    start, done;
  logic [7:0]              unused_op;
  logic [N*Bits-1:0]       a, b, product;
  logic [N*SecretBits-1:0] secret;

  wide_adapter #(.N(N), .Width(Width), .CoeffBits(Bits)) u_adapter (
    .op_o(unused_op), .operands_o({b, a}), .start_o(start), .done_i(done), .results_i(product), .*
  );

  // Modulo a power of two, the low bits of q − x are −x in two's complement.
  for (genvar i = 0; i < N; i++) begin : gen_secret
    logic unused_sign_copies;
    assign secret[i*SecretBits+:SecretBits] = a[i*Bits+:SecretBits];
    assign unused_sign_copies               = ^a[i*Bits+SecretBits+:Bits-SecretBits];
  end

  row_multiplier #(.N(N), .Bits(Bits), .SecretBits(SecretBits)) u_kernel (
    .clk_i(aclk), .rst_ni(aresetn), .start_i(start), .done_o(done),
    .secret_i(secret), .public_i(b), .product_o(product)
  );
endmodule
