// Sums of products in the NTT domain, a term at a time: sum = (a_1 * b_1 + a_2 * b_2 + ...) / R.
// The right factors are the transforms that it has been given, in slots from 0 up.
//
// b_start_i comes 2 cycles before word 0 of b_i, 5 before that of gamma_b_i, and at least 6 before
// the index_i that reads it. A term's valid_i, index_i, slot_i and first_i come 2 cycles before a_i,
// and its sum follows a_i by 6. A term may have gaps between its words.
// Ranges: a_i in [0, 4096); at most 7 terms; |sum_o| <= q/2 + 1024.
module mlkem_mac #(
  parameter  int Slots = 6,
  localparam int Lanes = mlkem_pkg::Lanes,
  localparam int Lazy  = kyber_pkg::LazyBits,
  localparam int Coeff = kyber_pkg::CoeffBits
) (
  input  logic                            clk_i, rst_ni,
  input  logic                            b_start_i,
  input  logic [Lanes*Lazy-1:0]           b_i, gamma_b_i,
  input  logic                            valid_i, first_i,
  input  logic [mlkem_pkg::SlotBits-1:0]  slot_i,
  input  logic [mlkem_pkg::IndexBits-1:0] index_i,
  input  logic [Lanes*Coeff-1:0]          a_i,
  output logic [Lanes*Lazy-1:0]           sum_o
);
  localparam int Words     = mlkem_pkg::Words;
  localparam int IndexBits = mlkem_pkg::IndexBits;
  localparam int AddrBits  = $clog2(Slots * Words);
  localparam int Pairs     = Lanes / 2;
  localparam int SumBits   = 16;
  localparam int LowBits   = SumBits - 5;

  // What the top five bits of a sum are worth, chosen so that the result is centred.
  function automatic logic [32*16-1:0] residues(input integer weight);
    for (int i = 0; i < 32; i++) begin
      residues[16*i+:16] = 16'(mlkem_pkg::centred((i % 16 - i / 16 * 16) * weight + weight / 2) - weight / 2);
    end
  endfunction

  localparam logic [32*16-1:0] Residues = residues(2 ** LowBits);

  logic [Pairs*Lazy-1:0]    gamma_odd;
  logic [Lanes*Coeff-1:0]   b;
  logic [Pairs*Coeff-1:0]   gamma_b1;
  logic [Lanes*SumBits-1:0] before_term, sums_q;
  logic [AddrBits-1:0]      term_addr_q;
  logic [IndexBits-1:0]     before_index, sum_index;
  logic                     b_start, gamma_start, first, sum_valid;

  always_ff @(posedge clk_i) term_addr_q <= AddrBits'({slot_i, index_i});

  delay_line #(.Cycles(1)) u_b_start (.clk_i, .rst_ni, .en_i(1'b1), .data_i(b_start_i), .data_o(b_start));
  delay_line #(.Cycles(3)) u_gamma_start (.clk_i, .rst_ni, .en_i(1'b1), .data_i(b_start), .data_o(gamma_start));
  delay_line #(.Cycles(6)) u_first (.clk_i, .rst_ni, .en_i(1'b1), .data_i(first_i), .data_o(first));
  delay_line #(.Cycles(7)) u_valid (.clk_i, .rst_ni, .en_i(1'b1), .data_i(valid_i), .data_o(sum_valid));
  delay_line #(.Width(IndexBits), .Cycles(4)) u_before (
    .clk_i, .rst_ni, .en_i(1'b1), .data_i(term_addr_q[IndexBits-1:0]), .data_o(before_index)
  );
  delay_line #(.Width(IndexBits), .Cycles(2)) u_after (
    .clk_i, .rst_ni, .en_i(1'b1), .data_i(before_index), .data_o(sum_index)
  );

  mlkem_factors #(.Lanes(Lanes), .Slots(Slots)) u_b (
    .clk_i, .rst_ni, .start_i(b_start), .word_i(b_i), .raddr_i(term_addr_q), .rdata_o(b)
  );
  mlkem_factors #(.Lanes(Pairs), .Slots(Slots)) u_gamma_b1 (
    .clk_i, .rst_ni, .start_i(gamma_start), .word_i(gamma_odd), .raddr_i(term_addr_q), .rdata_o(gamma_b1)
  );
  sliced_ram #(.Width(Lanes * SumBits), .Depth(Words)) u_sums (
    .clk_i, .we_i(sum_valid), .waddr_i(sum_index), .wdata_i(sums_q),
    .re_i(1'b1), .raddr_i(before_index), .rdata_o(before_term)
  );

  for (genvar pair = 0; pair < Pairs; pair++) begin : gen_pair
    logic [Coeff-1:0] a0, a1, b0, b1;
    logic [Lazy-1:0]  unused_even;

    assign {gamma_odd[pair*Lazy+:Lazy], unused_even} = gamma_b_i[2*pair*Lazy+:2*Lazy];
    assign {a1, a0, b1, b0}                          = {a_i[2*pair*Coeff+:2*Coeff], b[2*pair*Coeff+:2*Coeff]};

    // FIPS 203, Algorithm 12.
    for (genvar odd = 0; odd < 2; odd++) begin : gen_lane
      localparam int Lane = 2 * pair + odd;

      logic signed [Lazy-1:0] by_a0, by_a1;
      logic signed [Lazy:0]   term_q;
      logic [SumBits-1:0]     sum;
      logic [Coeff-1:0]       for_a0, for_a1;

      assign {for_a0, for_a1} = odd == 1 ? {b1, b0} : {b0, gamma_b1[pair*Coeff+:Coeff]};

      (* keep_hierarchy *)  // for speed, as in mlkem_butterfly
      kyber_mont_mul u_a0 (.clk_i, .v_i(Lazy'(a0)), .w_i(for_a0), .t_o(by_a0));
      (* keep_hierarchy *)
      kyber_mont_mul u_a1 (.clk_i, .v_i(Lazy'(a1)), .w_i(for_a1), .t_o(by_a1));

      assign sum = sums_q[Lane*SumBits+:SumBits];

      always_ff @(posedge clk_i) begin
        term_q                        <= (Lazy + 1)'(by_a0) + (Lazy + 1)'(by_a1);
        sums_q[Lane*SumBits+:SumBits] <= SumBits'(term_q) + (first ? '0 : before_term[Lane*SumBits+:SumBits]);
        sum_o[Lane*Lazy+:Lazy]        <= Lazy'(sum[LowBits-1:0]) + Residues[{sum[SumBits-1:LowBits], 4'd0}+:Lazy];
      end
    end
  end
endmodule
