// Sums of products in the NTT domain, a term at a time: sum = a_1 * b_1 + a_2 * b_2 + ... over R.
// The right factors are the transforms that it has been given, in slots from 0 up.
//
// A term's valid_i, index_i, slot_i and first_i come 2 cycles before a_i. Its sum follows a_i by 9.
// A term may have gaps between its words.
// b_start_i comes two cycles before word 0 of b_i, and no later than the index_i that reads that word.
// Ranges: a_i in [0, 4096), b_i below 4096 in size; at most 7 terms; |sum_o| <= q/2 + 1024.
module mlkem_mac #(
  parameter  int Slots = 6,
  localparam int Lanes = mlkem_pkg::Lanes,
  localparam int Lazy  = kyber_pkg::LazyBits,
  localparam int Coeff = kyber_pkg::CoeffBits
) (
  input  logic                            clk_i, rst_ni,
  input  logic                            b_start_i,
  input  logic [Lanes*Lazy-1:0]           b_i,
  input  logic                            valid_i, first_i,
  input  logic [mlkem_pkg::SlotBits-1:0]  slot_i,
  input  logic [mlkem_pkg::IndexBits-1:0] index_i,
  input  logic [Lanes*Coeff-1:0]          a_i,
  output logic [Lanes*Lazy-1:0]           sum_o
);
  localparam int Words     = mlkem_pkg::Words;
  localparam int IndexBits = mlkem_pkg::IndexBits;
  localparam int AddrBits  = $clog2(Slots * Words);
  localparam int SumBits   = 16;
  localparam int LowBits   = SumBits - 5;

  // FIPS 203, Algorithm 11.
  function automatic logic [Words*16-1:0] gammas(input integer pair);
    for (int word = 0; word < Words; word++) begin
      gammas[16*word+:16] =
          16'(kyber_pkg::factor_for(mlkem_pkg::zeta_to(2 * mlkem_pkg::bit_reverse7(Lanes / 2 * word + pair) + 1)));
    end
  endfunction

  // What the top five bits of a sum are worth, chosen so that the result is centred.
  function automatic logic [32*16-1:0] residues(input integer weight);
    for (int i = 0; i < 32; i++) begin
      residues[16*i+:16] = 16'(mlkem_pkg::centred((i % 16 - i / 16 * 16) * weight + weight / 2) - weight / 2);
    end
  endfunction

  localparam logic [32*16-1:0] Residues = residues(2 ** LowBits);

  logic [Lanes*Coeff-1:0]   factors, a, b;
  logic [Lanes*SumBits-1:0] before_term, sums_q;
  logic [AddrBits-1:0]      b_addr_q, term_addr;
  logic [IndexBits-1:0]     index_q, before_index, sum_index, unused_index;
  logic                     b_start, b_valid, first, sum_valid, unused_free;

  delay_line #(.Cycles(2)) u_b_start (.clk_i, .rst_ni, .en_i(1'b1), .data_i(b_start_i), .data_o(b_start));
  mlkem_burst u_b (.clk_i, .rst_ni, .start_i(b_start), .valid_o(b_valid), .free_o(unused_free), .index_o(unused_index));

  always_ff @(posedge clk_i) begin
    b_addr_q <= rst_ni ? b_addr_q + AddrBits'(b_valid) : '0;
    index_q  <= index_i;
  end

  // These have a reset to stay out of shift-register cells, which are slow to read.
  delay_line #(.Width(AddrBits), .Cycles(4)) u_term (
    .clk_i, .rst_ni, .en_i(1'b1), .data_i(AddrBits'({slot_i, index_i})), .data_o(term_addr)
  );
  delay_line #(.Width(Lanes * Coeff), .Cycles(3)) u_a (.clk_i, .rst_ni, .en_i(1'b1), .data_i(a_i), .data_o(a));
  delay_line #(.Width(IndexBits), .Cycles(4)) u_before (
    .clk_i, .rst_ni, .en_i(1'b1), .data_i(term_addr[IndexBits-1:0]), .data_o(before_index)
  );
  delay_line #(.Width(IndexBits), .Cycles(2)) u_after (
    .clk_i, .rst_ni, .en_i(1'b1), .data_i(before_index), .data_o(sum_index)
  );
  delay_line #(.Cycles(9)) u_first (.clk_i, .rst_ni, .en_i(1'b1), .data_i(first_i), .data_o(first));
  delay_line #(.Cycles(10)) u_valid (.clk_i, .rst_ni, .en_i(1'b1), .data_i(valid_i), .data_o(sum_valid));

  sliced_ram #(.Width(Lanes * Coeff), .Depth(Slots * Words)) u_factors (
    .clk_i, .we_i(b_valid), .waddr_i(b_addr_q), .wdata_i(factors), .re_i(1'b1), .raddr_i(term_addr), .rdata_o(b)
  );
  sliced_ram #(.Width(Lanes * SumBits), .Depth(Words)) u_sums (
    .clk_i, .we_i(sum_valid), .waddr_i(sum_index), .wdata_i(sums_q),
    .re_i(1'b1), .raddr_i(before_index), .rdata_o(before_term)
  );

  for (genvar pair = 0; pair < Lanes / 2; pair++) begin : gen_pair
    localparam logic [Words*16-1:0] Gammas = gammas(pair);

    logic [Coeff-1:0] gamma_q;
    logic [Lazy-1:0]  gamma_a1;

    always_ff @(posedge clk_i) gamma_q <= Gammas[{index_q, 4'd0}+:Coeff];

    (* keep_hierarchy *)  // for speed, as in mlkem_butterfly
    kyber_mont_mul u_gamma (.clk_i, .v_i(Lazy'(a_i[(2*pair+1)*Coeff+:Coeff])), .w_i(gamma_q), .t_o(gamma_a1));

    // The even lane adds a0 * b0 + gamma * a1 * b1, and the odd one a0 * b1 + a1 * b0.
    for (genvar lane = 2 * pair; lane < 2 * pair + 2; lane++) begin : gen_lane
      logic signed [Lazy-1:0] by_a0, by_a1;
      logic signed [Lazy:0]   term_q;
      logic [Coeff-1:0]       short_d, short_q;
      logic [SumBits-1:0]     sum;

      kyber_shorten u_shorten (.lazy_i(b_i[lane*Lazy+:Lazy]), .short_o(short_d));
      (* keep_hierarchy *)
      kyber_mont_mul u_a0 (.clk_i, .v_i(Lazy'(a[2*pair*Coeff+:Coeff])), .w_i(b[lane*Coeff+:Coeff]), .t_o(by_a0));
      (* keep_hierarchy *)
      kyber_mont_mul u_a1 (
        .clk_i, .v_i(lane % 2 == 0 ? gamma_a1 : Lazy'(a[lane*Coeff+:Coeff])),
        .w_i(b[(lane^1)*Coeff+:Coeff]), .t_o(by_a1)
      );

      assign factors[lane*Coeff+:Coeff] = kyber_pkg::factor(short_q);
      assign sum                        = sums_q[lane*SumBits+:SumBits];

      always_ff @(posedge clk_i) begin
        short_q                       <= short_d;
        term_q                        <= (Lazy + 1)'(by_a0) + (Lazy + 1)'(by_a1);
        sums_q[lane*SumBits+:SumBits] <= SumBits'(term_q) + (first ? '0 : before_term[lane*SumBits+:SumBits]);
        sum_o[lane*Lazy+:Lazy]        <= Lazy'(sum[LowBits-1:0]) + Residues[{sum[SumBits-1:LowBits], 4'd0}+:Lazy];
      end
    end
  end
endmodule
