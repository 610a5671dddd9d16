// The ring arithmetic: the units that bursts flow through, wired as mlkem_schedule drives them.
// It also makes the modulus check of FIPS 203, 7.2, on t as that is read.
module mlkem_arithmetic #(
  parameter  int Rank     = 3,
  parameter  bit Round3   = 1'b0,
  localparam int AddrBits = mlkem_pkg::AddrBits,
  localparam int Beat     = mlkem_pkg::BeatBits
) (
  input  logic                                clk_i, rst_ni,
  input  kem_pkg::op_e                        op_i,
  input  logic [AddrBits-1:0]                 mark_i,
  input  logic                                whole_i, rho_valid_i, message_valid_i,
  input  logic [Beat-1:0]                     bus_i,
  output logic                                read_o,
  output logic [AddrBits-1:0]                 addr_o,
  input  logic [Beat-1:0]                     beat_i,
  input  logic                                prf_valid_i,
  input  logic [keccak_pkg::Shake256Rate-1:0] prf_i,
  output logic                                prf_squeeze_o, prf_taken_o,
  output logic                                packed_valid_o,
  output logic [AddrBits-1:0]                 packed_addr_o,
  output logic [Beat-1:0]                     packed_o,
  output logic                                refuse_o
);
  localparam int Lanes     = mlkem_pkg::Lanes;
  localparam int Lazy      = kyber_pkg::LazyBits;
  localparam int Coeff     = kyber_pkg::CoeffBits;
  localparam int Code      = mlkem_pkg::CodeBits;
  localparam int SlotBits  = mlkem_pkg::SlotBits;
  localparam int IndexBits = mlkem_pkg::IndexBits;
  localparam int Du        = mlkem_pkg::du(Rank);
  localparam int Dv        = mlkem_pkg::dv(Rank);
  localparam int SumDelay  = 8;  // from a term's index to its word of the sum

  localparam logic [Lanes*Coeff-1:0] Ones = {Lanes / 2{(2 * Coeff)'(1)}};  // a word of the NTT of 1

  logic [IndexBits-1:0]      index;
  logic [IndexBits:0]        filled;
  logic [SlotBits-1:0]       slot;
  logic [$clog2(Beat/8)-1:0] last_byte, last_byte_q;
  logic [2:0]                next_read, read, read_q;
  logic                      keygen, entry_ready, announce, start, valid, first, last;

  assign keygen = op_i == kem_pkg::Keygen;
  assign read_o = valid && read != mlkem_pkg::ReadMatrix && read != mlkem_pkg::ReadOne;

  mlkem_schedule #(.Rank(Rank)) u_schedule (
    .clk_i, .rst_ni, .op_i, .whole_i, .mark_i, .entry_i(entry_ready), .filled_i(filled), .transform_i(announce),
    .start_o(start), .next_read_o(next_read), .valid_o(valid), .index_o(index), .read_o(read), .slot_o(slot),
    .first_o(first), .last_o(last), .last_byte_o({addr_o, last_byte})
  );

  // The left factors.
  logic [Lanes*Coeff-1:0] entry, key, left_q;
  logic [Lanes-1:0]       unreduced;
  logic                   checks_q, checks_q2, is_v_q;

  mlkem_expander #(.Rank(Rank)) u_expander (
    .clk_i, .rst_ni, .transpose_i(!keygen), .rho_valid_i, .rho_i(bus_i), .ready_o(entry_ready),
    .take_i(start && next_read == mlkem_pkg::ReadMatrix), .filled_o(filled), .index_i(index), .word_o(entry)
  );
  mlkem_unpacker #(.Width(Coeff)) u_key (.clk_i, .beat_i, .last_byte_i(last_byte_q), .word_o(key));

  always_ff @(posedge clk_i) begin
    {read_q, last_byte_q} <= {read, last_byte};
    left_q    <= read_q == mlkem_pkg::ReadMatrix ? entry : read_q == mlkem_pkg::ReadKey ? key : Ones;
    checks_q  <= !Round3 && op_i == kem_pkg::Encaps && valid && read == mlkem_pkg::ReadKey;
    checks_q2 <= checks_q;
    refuse_o  <= checks_q2 && |unreduced;
    if (read == mlkem_pkg::ReadV) is_v_q <= 1'b1;
    if (!rst_ni) {checks_q, checks_q2, refuse_o, is_v_q} <= '0;
  end

  // What enters the NTT, and the addends of what leaves its inverse.
  logic [Lanes*Lazy-1:0]  noise, plain;
  logic [Lanes*Coeff-1:0] u;
  logic [Lanes*Dv-1:0]    v;
  logic [Lanes*Code-1:0]  error, addend;
  logic [IndexBits-1:0]   error_index, v_index;
  logic [SlotBits-1:0]    error_slot;
  logic                   noise_start, noise_active, error_valid, u_start, v_valid;

  mlkem_noise #(.Rank(Rank)) u_noise (
    .clk_i, .rst_ni, .keygen_i(keygen), .message_valid_i, .message_i(bus_i),
    .valid_i(prf_valid_i), .block_i(prf_i), .squeeze_o(prf_squeeze_o), .taken_o(prf_taken_o),
    .start_o(noise_start), .active_o(noise_active), .word_o(noise),
    .addend_valid_o(error_valid), .addend_slot_o(error_slot), .addend_index_o(error_index), .addend_o(error)
  );
  mlkem_decompressor #(.Rank(Rank)) u_decompressor (
    .clk_i, .rst_ni, .start_i(start && (next_read == mlkem_pkg::ReadU || next_read == mlkem_pkg::ReadV)),
    .is_v_i(is_v_q), .beat_i, .last_byte_i(last_byte_q),
    .u_start_o(u_start), .u_o(u), .v_valid_o(v_valid), .v_index_o(v_index), .v_o(v)
  );

  for (genvar lane = 0; lane < Lanes; lane++) begin : gen_lane
    assign unreduced[lane]         = left_q[lane*Coeff+:Coeff] >= Coeff'(kyber_pkg::Q);
    assign plain[lane*Lazy+:Lazy]  = noise_active ? noise[lane*Lazy+:Lazy] : Lazy'(u[lane*Coeff+:Coeff]);
    assign addend[lane*Code+:Code] = v_valid ? {1'b1, (Code - 1)'(v[lane*Dv+:Dv])} : error[lane*Code+:Code];
  end

  // A key's sums are packed as they are; the others go back through the transform.
  logic [Lanes*Lazy-1:0] transformed, twisted, sum;
  logic [1:0]            row;
  logic [Lanes*Du-1:0]   compressed;
  logic                  sum_start, sum_valid, forward_start, inverse_start, m_done, v_done, u_done;

  delay_line #(.Cycles(SumDelay - 1)) u_sum_start (
    .clk_i, .rst_ni, .en_i(1'b1), .data_i(valid && last && !keygen && index == '0), .data_o(sum_start)
  );
  delay_line #(.Cycles(SumDelay)) u_sum_valid (
    .clk_i, .rst_ni, .en_i(1'b1), .data_i(valid && last && keygen), .data_o(sum_valid)
  );

  // With the two cycles that the schedule takes to act, a term then follows its factor closely.
  delay_line #(.Cycles(3)) u_announce (.clk_i, .rst_ni, .en_i(1'b1), .data_i(forward_start), .data_o(announce));

  mlkem_transform u_transform (
    .clk_i, .rst_ni, .forward_start_i(noise_start || u_start), .inverse_start_i(sum_start),
    .forward_i(plain), .inverse_i(sum),
    .forward_start_o(forward_start), .inverse_start_o(inverse_start), .word_o(transformed)
  );
  mlkem_twister #(.Rank(Rank)) u_twister (
    .clk_i, .rst_ni, .start_i(forward_start || inverse_start), .row_i(inverse_start ? row : mlkem_pkg::RowNone),
    .word_i(transformed), .word_o(twisted)
  );
  mlkem_mac #(.Slots(2 * Rank)) u_mac (
    .clk_i, .rst_ni, .b_start_i(forward_start),
    .b_i(mlkem_pkg::crossed(transformed)), .gamma_b_i(mlkem_pkg::crossed(twisted)),
    .valid_i(valid && read <= mlkem_pkg::ReadOne), .first_i(first), .slot_i(slot), .index_i(index),
    .a_i(left_q), .sum_o(sum)
  );
  mlkem_compressor #(.Rank(Rank)) u_compressor (
    .clk_i, .rst_ni, .decrypts_i(op_i == kem_pkg::Decaps), .addend_valid_i(v_valid || error_valid),
    .addend_slot_i(v_valid ? '0 : error_slot), .addend_index_i(v_valid ? v_index : error_index), .addend_i(addend),
    .start_i(inverse_start), .row_o(row), .word_i(twisted), .word_o(compressed),
    .m_valid_o(m_done), .v_valid_o(v_done), .u_valid_o(u_done)
  );
  mlkem_packer #(.Rank(Rank)) u_packer (
    .clk_i, .rst_ni, .op_i, .key_valid_i(sum_valid), .key_i(sum), .compressed_i(compressed),
    .m_valid_i(m_done), .v_valid_i(v_done), .u_valid_i(u_done),
    .valid_o(packed_valid_o), .addr_o(packed_addr_o), .beat_o(packed_o)
  );
endmodule
