// A little of every kind of cell: carry chains, a DSP, block and LUT RAM, a shift register.
module mixed #(
  parameter int unsigned Width = 8
) (
  input  logic             aclk, aresetn,
  input  logic [Width-1:0] a, b,
  output logic [Width-1:0] sum, small_word, late, count,
  output logic [15:0]      big_word, product
);
  logic [Width-1:0] a_q, b_q, small_ram[32];
  logic [15:0] big_ram[1024], addend_q;
  logic [8*Width-1:0] delay_q;

  always_ff @(posedge aclk) begin
    {a_q, b_q, addend_q} <= {a, b, 16'({a, b})};
    sum <= a_q + (b_q ^ product[Width-1:0]);
    big_ram[10'(a)] <= 16'({b, a});
    big_word <= big_ram[10'(b)];
    small_ram[a[4:0]] <= b;
    {late, delay_q} <= {delay_q, a ^ b};
  end
  assign product = a_q * b_q + addend_q;
  assign small_word = small_ram[b_q[4:0]];

  always_ff @(posedge aclk or negedge aresetn)
    if (!aresetn) count <= '0;
    else count <= count + 1'b1;
endmodule
