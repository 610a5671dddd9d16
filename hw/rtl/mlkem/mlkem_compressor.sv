// Finishes the inverse transforms: twist, addend and Compress. The rows come in a fixed order: the
// message if decrypting, then v, then each u. Their addends wait in slots 0, 0, and 1 up, as codes:
// {1, a compressed coefficient of v}, {0, 1, a bit of m, noise} and {0, 0, 0, noise}. Nothing waits
// for them: no stream can pause their sources, which start sooner than the rows.
//
// With x = -2^d * y mod q and |x| < q/2, Compress(y) is (2^d * y + x) / q, or x / q mod 2^d.
// So the twist also multiplies by -2^d, and no divider is left.
// start_i comes two cycles before word 0, at least 64 cycles after the one before.
module mlkem_compressor #(
  parameter  int Rank  = 3,
  localparam int Lanes = mlkem_pkg::Lanes,
  localparam int Lazy  = kyber_pkg::LazyBits,
  localparam int Code  = mlkem_pkg::CodeBits,
  localparam int Du    = mlkem_pkg::du(Rank)
) (
  input  logic                            clk_i, rst_ni,
  input  logic                            decrypts_i,
  input  logic                            addend_valid_i,
  input  logic [mlkem_pkg::SlotBits-1:0]  addend_slot_i,
  input  logic [mlkem_pkg::IndexBits-1:0] addend_index_i,
  input  logic [Lanes*Code-1:0]           addend_i,
  input  logic                            start_i,
  input  logic [Lanes*Lazy-1:0]           word_i,  // folded
  output logic                            m_valid_o, v_valid_o, u_valid_o,
  output logic [Lanes*Du-1:0]             word_o   // plain; bits from d up are to be dropped
);
  localparam int Q         = kyber_pkg::Q;
  localparam int N         = 2 ** kyber_pkg::LogN;
  localparam int Coeff     = kyber_pkg::CoeffBits;
  localparam int Words     = mlkem_pkg::Words;
  localparam int IndexBits = mlkem_pkg::IndexBits;
  localparam int Dv        = mlkem_pkg::dv(Rank);
  localparam int Depth     = (Rank + 1) * Words;

  localparam logic [1:0] RowNone = 0, RowM = 1, RowV = 2, RowU = 3;

  // A row of m is v less the product, and has lost a factor R that the noise brings to the others.
  function automatic logic [4*Words*16-1:0] twists(input integer pair);
    integer unit;
    twists = '0;
    for (int word = 0; word < Words; word++) begin
      unit = mlkem_pkg::zeta_to(N - 2 * word - pair % 2 - pair / 2 * N / 4) * kyber_pkg::power(N / 2, Q - 2) % Q;
      twists[16*(RowM*Words+word)+:16] = 16'(kyber_pkg::factor_for(unit * 2 * kyber_pkg::R % Q));
      twists[16*(RowV*Words+word)+:16] = 16'(kyber_pkg::factor_for(unit * (Q - 2 ** Dv) % Q));
      twists[16*(RowU*Words+word)+:16] = 16'(kyber_pkg::factor_for(unit * (Q - 2 ** Du) % Q));
    end
  endfunction

  function automatic logic [64*16-1:0] addends(input integer dv);
    integer noise, v;
    for (int code = 0; code < 64; code++) begin
      noise = code % 4 - code / 4 % 2 * 4 + code / 8 % 2 * (Q + 1) / 2;
      v     = (code % (1 << dv) * Q + (1 << (dv - 1))) >> dv;
      addends[16*code+:16] = 16'(mlkem_pkg::centred(code >= 32 ? -2 * v : -noise * (1 << (code >= 16 ? dv : Du))));
    end
  endfunction

  localparam logic [64*16-1:0] Addends = addends(Dv);

  logic [1:0]                     row_q;
  logic [mlkem_pkg::SlotBits-1:0] slot_q;
  logic [IndexBits-1:0]           index, code_index, unused_index;
  logic [Lanes*Code-1:0]          codes;
  logic [Lanes*Du-1:0]            folded;
  logic                           fold_start, plain_start, valid;
  logic [2:0]                     unused_flags;

  always_ff @(posedge clk_i) begin
    if (start_i) begin
      row_q  <= row_q == RowNone ? (decrypts_i ? RowM : RowV) : row_q == RowM ? RowV : RowU;
      slot_q <= row_q >= RowV ? slot_q + 1'b1 : '0;
    end
    if (!rst_ni) row_q <= RowNone;
  end

  mlkem_burst u_in (.clk_i, .rst_ni, .start_i, .valid_o(unused_flags[0]), .free_o(unused_flags[1]), .index_o(index));
  delay_line #(.Width(IndexBits), .Cycles(2)) u_index (
    .clk_i, .rst_ni, .en_i(1'b1), .data_i(index), .data_o(code_index)
  );
  sliced_ram #(.Width(Lanes * Code), .Depth(Depth)) u_addends (
    .clk_i, .we_i(addend_valid_i), .waddr_i($clog2(Depth)'({addend_slot_i, addend_index_i})), .wdata_i(addend_i),
    .re_i(1'b1), .raddr_i($clog2(Depth)'({slot_q, code_index})), .rdata_o(codes)
  );

  for (genvar pair = 0; pair < Lanes / 2; pair++) begin : gen_pair
    localparam logic [4*Words*16-1:0] Twists = twists(pair);

    logic [Coeff-1:0] twist_q;

    always_ff @(posedge clk_i) twist_q <= Twists[{row_q, index, 4'd0}+:Coeff];

    for (genvar lane = 2 * pair; lane < 2 * pair + 2; lane++) begin : gen_lane
      logic signed [Lazy-1:0]  twisted, x_q;  // within +-2120 and +-(2120 + q/2)
      logic signed [Coeff-1:0] addend_q;
      logic [Du-1:0]           quotient_q;
      logic                    above_q, below_q;

      (* keep_hierarchy *)  // for speed, as in mlkem_butterfly
      kyber_mont_mul u_mul (.clk_i, .v_i(word_i[lane*Lazy+:Lazy]), .w_i(twist_q), .t_o(twisted));

      // 1/q is 2 - q modulo 2^16. Bringing x within +-q/2 moves the quotient by one.
      always_ff @(posedge clk_i) begin
        addend_q   <= Addends[{codes[lane*Code+:Code], 4'd0}+:Coeff];
        x_q        <= twisted + Lazy'(addend_q);
        quotient_q <= {x_q[Du-1:8] - x_q[Du-9:0] - (x_q[Du-9:0] << 2), x_q[7:0]};
        above_q    <= x_q > Lazy'(Q / 2);
        below_q    <= x_q < -Lazy'(Q / 2);
      end
      assign folded[lane*Du+:Du] = quotient_q + {{(Du - 1){above_q}}, above_q || below_q};
    end
  end

  delay_line #(.Cycles(6)) u_start (.clk_i, .rst_ni, .en_i(1'b1), .data_i(start_i), .data_o(fold_start));
  mlkem_fold #(.Width(Du), .Unfold(1'b1)) u_unfold (
    .clk_i, .rst_ni, .start_i(fold_start), .word_i(folded), .start_o(plain_start), .word_o
  );
  mlkem_burst u_out (
    .clk_i, .rst_ni, .start_i(plain_start), .valid_o(valid), .free_o(unused_flags[2]), .index_o(unused_index)
  );

  assign m_valid_o = valid && row_q == RowM;
  assign v_valid_o = valid && row_q == RowV;
  assign u_valid_o = valid && row_q == RowU;
endmodule
