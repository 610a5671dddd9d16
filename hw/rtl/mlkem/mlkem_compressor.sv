// Finishes the inverse transforms: addend and Compress. The rows come in a fixed order: the
// message if decrypting, then v, then each u. Their addends wait in slots 0, 0, and 1 up, as codes:
// {1, a compressed coefficient of v}, {0, 1, a bit of m, noise} and {0, 0, 0, noise}. Nothing waits
// for them: no stream can pause their sources, which start sooner than the rows.
//
// With x = -2^d * y mod q and |x| < q/2, Compress(y) is (2^d * y + x) / q, or x / q mod 2^d.
// So mlkem_twister also multiplies by -2^d, and no divider is left.
// start_i comes 5 cycles before word 0, at least 64 cycles after the one before. row_o is its row.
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
  output logic [1:0]                      row_o,
  input  logic [Lanes*Lazy-1:0]           word_i,  // folded, within +-2120
  output logic                            m_valid_o, v_valid_o, u_valid_o,
  output logic [Lanes*Du-1:0]             word_o   // plain; bits from d up are to be dropped
);
  localparam int Q         = kyber_pkg::Q;
  localparam int Coeff     = kyber_pkg::CoeffBits;
  localparam int IndexBits = mlkem_pkg::IndexBits;
  localparam int Dv        = mlkem_pkg::dv(Rank);
  localparam int Depth     = (Rank + 1) * mlkem_pkg::Words;

  function automatic logic [64*16-1:0] addends(input integer dv);
    integer noise, v;
    for (int code = 0; code < 64; code++) begin
      noise = code % 4 - code / 4 % 2 * 4 + code / 8 % 2 * (Q + 1) / 2;
      v     = (code % (1 << dv) * Q + (1 << (dv - 1))) >> dv;
      addends[16*code+:16] = 16'(mlkem_pkg::centred(code >= 32 ? -2 * v : -noise * (1 << (code >= 16 ? dv : Du))));
    end
  endfunction

  localparam logic [64*16-1:0] Addends = addends(Dv);

  // Named, because Yosys drops a minus that stands before a cast.
  localparam logic signed [Lazy-1:0] HalfQ = Lazy'(Q / 2);

  logic [1:0]                     row_q;
  logic [mlkem_pkg::SlotBits-1:0] slot_q;
  logic [IndexBits-1:0]           index, code_index, unused_index;
  logic [Lanes*Code-1:0]          codes;
  logic [Lanes*Du-1:0]            folded;
  logic                           fold_start, plain_start, valid;
  logic [2:0]                     unused_flags;

  assign row_o = row_q >= mlkem_pkg::RowV ? mlkem_pkg::RowU :
                 row_q == mlkem_pkg::RowNone && decrypts_i ? mlkem_pkg::RowM : mlkem_pkg::RowV;

  always_ff @(posedge clk_i) begin
    if (start_i) begin
      row_q  <= row_o;
      slot_q <= row_q >= mlkem_pkg::RowV ? slot_q + 1'b1 : '0;
    end
    if (!rst_ni) row_q <= mlkem_pkg::RowNone;
  end

  mlkem_burst u_in (.clk_i, .rst_ni, .start_i, .valid_o(unused_flags[0]), .free_o(unused_flags[1]), .index_o(index));
  delay_line #(.Width(IndexBits), .Cycles(2)) u_index (
    .clk_i, .rst_ni, .en_i(1'b1), .data_i(index), .data_o(code_index)
  );
  sliced_ram #(.Width(Lanes * Code), .Depth(Depth)) u_addends (
    .clk_i, .we_i(addend_valid_i), .waddr_i($clog2(Depth)'({addend_slot_i, addend_index_i})), .wdata_i(addend_i),
    .re_i(1'b1), .raddr_i($clog2(Depth)'({slot_q, code_index})), .rdata_o(codes)
  );

  for (genvar lane = 0; lane < Lanes; lane++) begin : gen_lane
    logic signed [Lazy-1:0]  x_q;  // within +-(2120 + q/2)
    logic signed [Coeff-1:0] addend_q;
    logic [Du-1:0]           quotient_q;
    logic                    above_q, below_q;

    // 1/q is 1 - 13 * 2^8 modulo 2^16. Bringing x within +-q/2 moves the quotient by one.
    always_ff @(posedge clk_i) begin
      addend_q   <= Addends[{codes[lane*Code+:Code], 4'd0}+:Coeff];
      x_q        <= word_i[lane*Lazy+:Lazy] + {addend_q[Coeff-1], addend_q};
      quotient_q <= {x_q[Du-1:8] - x_q[Du-9:0] - (x_q[Du-9:0] << 2), x_q[7:0]};
      above_q    <= x_q > HalfQ;
      below_q    <= x_q < -HalfQ;
    end
    assign folded[lane*Du+:Du] = quotient_q + {{(Du - 1){above_q}}, above_q || below_q};
  end

  delay_line #(.Cycles(6)) u_start (.clk_i, .rst_ni, .en_i(1'b1), .data_i(start_i), .data_o(fold_start));
  mlkem_fold #(.Width(Du), .Unfold(1'b1)) u_unfold (
    .clk_i, .rst_ni, .start_i(fold_start), .word_i(folded), .start_o(plain_start), .word_o
  );
  mlkem_burst u_out (
    .clk_i, .rst_ni, .start_i(plain_start), .valid_o(valid), .free_o(unused_flags[2]), .index_o(unused_index)
  );

  assign m_valid_o = valid && row_q == mlkem_pkg::RowM;
  assign v_valid_o = valid && row_q == mlkem_pkg::RowV;
  assign u_valid_o = valid && row_q == mlkem_pkg::RowU;
endmodule
