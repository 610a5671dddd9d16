// Holds a request as it arrives, and reads the source of a step from it in chunks, which start at
// any byte. A chunk waits for its beats. Its bytes beyond those of the source are undefined.
// Latency: 3 cycles from start_i; one chunk a cycle.
module ntru_request #(
  parameter  int unsigned N         = 701,
  parameter  int unsigned Width     = 13,
  parameter  bit          Hrss      = 1'b1,
  parameter  int unsigned Beats     = 163,  // of the longest request
  localparam int unsigned IndexBits = $clog2(Beats + 1),
  localparam int unsigned ChunkBits = ntru_kem_pkg::ChunkBits
) (
  input  logic                    clk_i, rst_ni,
  input  logic                    valid_i, last_i,
  input  logic [IndexBits-1:0]    index_i,
  input  logic [ChunkBits-1:0]    data_i,
  input  logic                    start_i,
  input  ntru_program_pkg::step_t step_i,
  output logic                    valid_o, last_o,
  input  logic                    ready_i,
  output logic [ChunkBits-1:0]    data_o
);
  localparam int unsigned Bytes     = ntru_kem_pkg::ChunkBytes;
  localparam int unsigned ByteBits  = $clog2(Bytes), AddrBits = IndexBits + ByteBits;
  localparam int unsigned TritBytes = ntru_kem_pkg::trit_bytes(N);
  localparam int unsigned WideBytes = ntru_kem_pkg::wide_bytes(N, Width);
  localparam int unsigned KeyBytes  = ntru_kem_pkg::secret_key_bytes(N, Width);
  localparam int unsigned AfterPk   = Bytes * ntru_kem_pkg::divide_up(WideBytes, Bytes);
  localparam int unsigned AfterSk   = Bytes * ntru_kem_pkg::divide_up(KeyBytes, Bytes);
  localparam int unsigned CountBits = $clog2(N / ntru_kem_pkg::ChunkKeys + 1);

  // A chunk's bytes, and the chunks behind the first.
  function automatic logic [ByteBits+CountBits:0] cut(int unsigned total, int unsigned bytes);
    cut = {(ByteBits + 1)'(bytes), CountBits'((total - 1) / bytes)};
  endfunction

  localparam int unsigned SortBytes = ntru_kem_pkg::sample_bytes(N, 1'b0) - (N - 1);
  localparam int unsigned SortChunk = ntru_kem_pkg::ChunkKeys * ntru_kem_pkg::RandomKeyBits / 8;

  logic [AddrBits-1:0]  origin;
  logic [ByteBits:0]    stride;
  logic [CountBits-1:0] further;
  logic                 reads, unused_step;

  always_comb begin
    case (step_i.field)
      ntru_program_pkg::FieldG:        origin = AddrBits'(N - 1);
      ntru_program_pkg::FieldSeed:     origin = AddrBits'(ntru_kem_pkg::sample_bytes(N, Hrss));
      ntru_program_pkg::FieldR:        origin = AddrBits'(AfterPk);
      ntru_program_pkg::FieldM:        origin = AddrBits'(AfterPk + N - 1);
      ntru_program_pkg::FieldInverse3: origin = AddrBits'(TritBytes);
      ntru_program_pkg::FieldInverseQ: origin = AddrBits'(2 * TritBytes);
      ntru_program_pkg::FieldSecret:   origin = AddrBits'(2 * TritBytes + WideBytes);
      ntru_program_pkg::FieldCipher:   origin = AddrBits'(AfterSk);
      default:                         origin = '0;
    endcase
  end

  assign {stride, further} = step_i.wide   ? cut(WideBytes, ntru_kem_pkg::ChunkLanes * Width / 8)
                           : step_i.iid    ? cut(N - 1, Bytes)
                           : step_i.trits  ? cut(TritBytes, ntru_kem_pkg::ChunkTritBytes)
                           : step_i.keys   ? cut(SortBytes, SortChunk)
                           : step_i.secret ? cut(ntru_kem_pkg::SecretBytes, Bytes)
                                           : cut(WideBytes, Bytes);
  assign reads = step_i.wide || step_i.iid || step_i.trits || step_i.keys || step_i.secret ||
                 step_i.cipher;
  assign unused_step = ^step_i;

  logic [IndexBits-1:0] newest_q;            // the last beat to arrive, or more once all have
  logic [AddrBits-1:0]  address_q, ahead_q;  // of the chunk, and a beat further
  logic [ByteBits:0]    stride_q, turn_q;
  logic [CountBits-1:0] left_q;
  logic                 reading_q, read, advance, valid_q, last_q;

  assign read = reading_q && advance && address_q[ByteBits+:IndexBits] < newest_q;

  always_ff @(posedge clk_i) begin
    if (valid_i) newest_q <= last_i ? '1 : index_i;
    if (read) begin
      address_q <= address_q + AddrBits'(stride_q);
      ahead_q   <= ahead_q + AddrBits'(stride_q);
      left_q    <= left_q - 1'b1;
      reading_q <= left_q != '0;
    end
    if (start_i) begin
      {address_q, ahead_q}          <= {origin, origin + AddrBits'(Bytes)};
      {stride_q, left_q, reading_q} <= {stride, further, reads};
    end
    if (advance) {valid_q, last_q, turn_q} <= {read, left_q == '0, address_q[ByteBits:0]};
    if (!rst_ni) {newest_q, reading_q, valid_q} <= '0;
  end

  // Even and odd beats lie apart, so both beats of a chunk are read at once. The depth is in whole
  // LUT RAMs, since synthesis would move slices that fill theirs badly into block RAM.
  localparam int unsigned Depth    = 32 * ntru_kem_pkg::divide_up(Beats / 2 + 1, 32);
  localparam int unsigned BankBits = $clog2(Depth);

  logic [ChunkBits-1:0] even, odd, chunk;

  sliced_ram #(.Width(ChunkBits), .Depth(Depth)) u_even (
    .clk_i, .we_i(valid_i && !index_i[0]), .waddr_i(index_i[1+:BankBits]), .wdata_i(data_i),
    .re_i(advance), .raddr_i(ahead_q[ByteBits+1+:BankBits]), .rdata_o(even)
  );

  sliced_ram #(.Width(ChunkBits), .Depth(Depth)) u_odd (
    .clk_i, .we_i(valid_i && index_i[0]), .waddr_i(index_i[1+:BankBits]), .wdata_i(data_i),
    .re_i(advance), .raddr_i(address_q[ByteBits+1+:BankBits]), .rdata_o(odd)
  );

  word_mux #(.Width(ChunkBits), .Words(2 * Bytes), .Stride(8)) u_turn (
    .words_i({even[ChunkBits-9:0], odd, even}), .index_i(turn_q), .word_o(chunk)
  );

  skid_buffer #(.Width(ChunkBits + 1)) u_chunk (
    .clk_i, .rst_ni, .valid_i(valid_q), .ready_o(advance), .data_i({last_q, chunk}),
    .valid_o, .ready_i, .data_o({last_o, data_o})
  );
endmodule
