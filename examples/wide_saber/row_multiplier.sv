// Product of a small signed secret and a polynomial modulo 2^Bits and x^N + 1, by Horner's rule:
// each cycle multiplies the sum by x and adds one row. The inputs must hold while it works.
// Latency: done_o falls after start_i, and rises N cycles later.
module row_multiplier #(
  parameter int unsigned N          = 256,
  parameter int unsigned Bits       = 13,
  parameter int unsigned SecretBits = 4
) (
  input  logic                    clk_i, rst_ni,
  input  logic                    start_i,
  output logic                    done_o,
  input  logic [N*SecretBits-1:0] secret_i,
  input  logic [N*Bits-1:0]       public_i,
  output logic [N*Bits-1:0]       product_o
);
  logic [$clog2(N)-1:0]  row_q;
  logic [SecretBits-1:0] digit;
  logic [N*Bits-1:0]     times_x;

  assign digit   = secret_i[row_q*SecretBits+:SecretBits];
  assign times_x = {product_o[(N-1)*Bits-1:0], -product_o[(N-1)*Bits+:Bits]};

  always_ff @(posedge clk_i) begin
    row_q  <= start_i ? '1 : row_q - 1'b1;
    done_o <= !rst_ni || !start_i && (done_o || row_q == '0);
  end

  for (genvar i = 0; i < N; i++) begin : gen_lanes
    logic [Bits-1:0] sum;

    // Shifts and adds: a multiplier this small would waste a DSP block. The top bit counts negative.
    always_comb begin
      sum = times_x[i*Bits+:Bits];
      for (int j = 0; j < SecretBits; j++) begin
        if (digit[j] && j < SecretBits - 1) sum = sum + (public_i[i*Bits+:Bits] << j);
        else if (digit[j]) sum = sum - (public_i[i*Bits+:Bits] << j);
      end
    end

    always_ff @(posedge clk_i) begin
      if (start_i) product_o[i*Bits+:Bits] <= '0;
      else if (!done_o) product_o[i*Bits+:Bits] <= sum;
    end
  end
endmodule
