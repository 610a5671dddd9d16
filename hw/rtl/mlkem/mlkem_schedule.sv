// The arithmetic of each operation, as a list of bursts. Each starts once its operands are there,
// and then cannot stall. Only keygen, whose sums need no transform, follows the matrix word by word.
module mlkem_schedule #(
  parameter  int Rank     = 3,
  localparam int AddrBits = mlkem_pkg::AddrBits,
  localparam int SlotBits = mlkem_pkg::SlotBits,
  localparam int ByteBits = $clog2(mlkem_pkg::BeatBits / 8)
) (
  input  logic                            clk_i, rst_ni,
  input  kem_pkg::op_e                    op_i,
  input  logic                            whole_i,      // of mlkem_store
  input  logic [AddrBits-1:0]             mark_i,
  input  logic                            entry_i,      // an entry of the matrix is ready
  input  logic [mlkem_pkg::IndexBits:0]   filled_i,     // words of the entry being read
  input  logic                            transform_i,  // one more right factor is on its way
  output logic                            start_o,
  output logic [2:0]                      next_read_o,  // with start_o
  output logic                            valid_o,
  output logic [mlkem_pkg::IndexBits-1:0] index_o,
  output logic [2:0]                      read_o,
  output logic [SlotBits-1:0]             slot_o,
  output logic                            first_o, last_o,  // terms of a sum
  output logic [AddrBits+ByteBits-1:0]    last_byte_o       // of this word, in the store
);
  localparam int Coeff     = kyber_pkg::CoeffBits;
  localparam int IndexBits = mlkem_pkg::IndexBits;
  localparam int Du        = mlkem_pkg::du(Rank);
  localparam int Dv        = mlkem_pkg::dv(Rank);
  localparam int Steps     = 32;  // the longest list, of decaps at rank 4, has 29

  localparam int S = 32'(mlkem_pkg::address(Rank, mlkem_pkg::FieldS));
  localparam int T = 32'(mlkem_pkg::address(Rank, mlkem_pkg::FieldT));
  localparam int U = 32'(mlkem_pkg::address(Rank, mlkem_pkg::FieldU));
  localparam int V = 32'(mlkem_pkg::address(Rank, mlkem_pkg::FieldV));

  function automatic logic [15:0] step(input logic [2:0] read, input integer beat, input integer slot,
                                       input logic first, input logic last);
    step = {read, (AddrBits + SlotBits)'(beat * 2 ** SlotBits + slot), first, last};
  endfunction

  // Row i is s_i alone, and then e_i plus the products. Slots hold s, then e. The first row adds its
  // e late, when that is ready, and the others early, so that the last one ends with the matrix.
  function automatic logic [15:0] keygen(input integer n);
    integer i, j, e;
    i = n / (Rank + 2);
    j = n % (Rank + 2);
    e = i == 0 ? Rank : 1;
    if (i >= Rank) keygen = step(mlkem_pkg::ReadNothing, 0, 0, 1'b0, 1'b0);
    else if (j == 0) keygen = step(mlkem_pkg::ReadOne, 0, i, 1'b1, 1'b1);
    else if (j == e) keygen = step(mlkem_pkg::ReadOne, 0, Rank + i, j == 1, 1'b0);
    else keygen = step(mlkem_pkg::ReadMatrix, 0, j < e ? j - 1 : j - 2, j == 1, j > Rank);
  endfunction

  // v comes first: it needs no matrix, and then the store's port is free for the ciphertext.
  // y is in the slots from y_slot up.
  function automatic logic [15:0] encrypt(input integer n, input integer y_slot);
    integer j;
    j = n % Rank;
    if (n < Rank) encrypt = step(mlkem_pkg::ReadKey, T + Coeff * j, y_slot + j, j == 0, j == Rank - 1);
    else if (n < Rank * (Rank + 1)) encrypt = step(mlkem_pkg::ReadMatrix, 0, y_slot + j, j == 0, j == Rank - 1);
    else encrypt = step(mlkem_pkg::ReadNothing, 0, 0, 1'b0, 1'b0);
  endfunction

  function automatic logic [15:0] decaps(input integer n);
    integer j;
    j = n % Rank;
    if (n < Rank) decaps = step(mlkem_pkg::ReadU, U + Du * j, 0, 1'b0, 1'b0);
    else if (n < 2 * Rank) decaps = step(mlkem_pkg::ReadKey, S + Coeff * j, j, j == 0, j == Rank - 1);
    else if (n == 2 * Rank) decaps = step(mlkem_pkg::ReadV, V, 0, 1'b0, 1'b0);
    else decaps = encrypt(n - 2 * Rank - 1, Rank);
  endfunction

  function automatic logic [4*Steps*16-1:0] programs(input integer steps);
    for (int n = 0; n < steps; n++) begin
      programs[16*n+:16]           = keygen(n);
      programs[16*(steps+n)+:16]   = encrypt(n, 0);
      programs[16*(2*steps+n)+:16] = decaps(n);
      programs[16*(3*steps+n)+:16] = decaps(n);
    end
  endfunction

  localparam logic [4*Steps*16-1:0] Programs = programs(Steps);

  logic [$clog2(Steps)-1:0] step_q;
  logic [SlotBits:0]        transforms_q;
  logic [AddrBits-1:0]      beat_q;
  logic [SlotBits-1:0]      slot_q;
  logic [ByteBits-1:0]      width, width_q;
  logic                     first_q, last_q, ready_q, running_q, free, has_factor, has_u_q;

  assign valid_o    = running_q && (read_o != mlkem_pkg::ReadMatrix || {1'b0, index_o} < filled_i);
  assign free       = !running_q || (&index_o && (read_o != mlkem_pkg::ReadMatrix || filled_i[IndexBits]));
  assign start_o    = ready_q && free;
  assign has_factor = {1'b0, slot_q} < transforms_q;
  assign width      = next_read_o == mlkem_pkg::ReadU ? ByteBits'(Du) :
                      next_read_o == mlkem_pkg::ReadV ? ByteBits'(Dv) : ByteBits'(Coeff);

  // The next step is fetched and tested while a burst runs.
  // The first u is read as soon as it is in; by its end, the rest of the request nearly is.
  always_ff @(posedge clk_i) begin
    {next_read_o, beat_q, slot_q, first_q, last_q} <= Programs[{op_i, step_q, 4'd0}+:16];
    has_u_q <= mark_i >= AddrBits'(U + Du) && (step_q == '0 || whole_i);
    case (next_read_o)
      mlkem_pkg::ReadMatrix: ready_q <= has_factor && (entry_i || op_i == kem_pkg::Keygen);
      mlkem_pkg::ReadKey:    ready_q <= has_factor && whole_i;
      mlkem_pkg::ReadOne:    ready_q <= has_factor;
      mlkem_pkg::ReadU:      ready_q <= has_u_q;
      mlkem_pkg::ReadV:      ready_q <= 1'b1;
      default:               ready_q <= 1'b0;
    endcase
    running_q    <= start_o || !free;
    index_o      <= index_o + IndexBits'(valid_o);
    transforms_q <= transforms_q + (SlotBits + 1)'(transform_i);
    last_byte_o  <= last_byte_o + (AddrBits + ByteBits)'(width_q);
    if (start_o) begin
      step_q      <= step_q + 1'b1;
      width_q     <= width;
      last_byte_o <= {beat_q, width - 1'b1};
      {read_o, slot_o, first_o, last_o} <= {next_read_o, slot_q, first_q, last_q};
    end
    if (!rst_ni) begin
      step_q       <= '0;
      transforms_q <= '0;
      next_read_o  <= mlkem_pkg::ReadNothing;
      read_o       <= mlkem_pkg::ReadNothing;
      ready_q      <= 1'b0;
      running_q    <= 1'b0;
      index_o      <= '0;
    end
  end
endmodule
