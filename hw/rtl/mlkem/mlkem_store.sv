// Every key, ciphertext and seed of one operation, as beats in the fields of mlkem_pkg. The request,
// the packer and the digests write over one bus, never in the same cycle. It has two read ports.
//
// Within the key or ciphertext in hand, the beats below mark_o have been written.
// In decaps the packed ciphertext is not written but compared, through the main port.
// Latency: 2 cycles for a write, and 1 for a read.
module mlkem_store #(
  parameter  int Rank     = 3,
  parameter  bit Round3   = 1'b0,
  localparam int AddrBits = mlkem_pkg::AddrBits,
  localparam int Beat     = mlkem_pkg::BeatBits
) (
  input  logic                clk_i, rst_ni,
  input  kem_pkg::op_e        op_i,
  input  logic                request_valid_i, packed_valid_i, digest_valid_i,
  input  logic [AddrBits-1:0] request_index_i, packed_addr_i, digest_addr_i,
  input  logic [Beat-1:0]     request_i, packed_i,
  input  logic [2*Beat-1:0]   digests_i,
  input  logic                upper_i,     // which of them
  input  logic                finished_i,  // the mark goes to the end
  output logic                rho_valid_o, message_valid_o,
  output logic [Beat-1:0]     bus_o,
  output logic [AddrBits-1:0] mark_o,
  output logic                whole_o,     // the request is in
  output logic                has_message_o, compared_o, differs_o,
  input  logic                burst_valid_i, response_read_i, hash_read_i,
  input  logic [AddrBits-1:0] burst_addr_i, response_addr_i, hash_addr_i,
  output logic [Beat-1:0]     main_o, hash_o
);
  localparam logic [AddrBits-1:0] T       = mlkem_pkg::address(Rank, mlkem_pkg::FieldT);
  localparam logic [AddrBits-1:0] Rho     = mlkem_pkg::address(Rank, mlkem_pkg::FieldRho);
  localparam logic [AddrBits-1:0] Z       = mlkem_pkg::address(Rank, mlkem_pkg::FieldZ);
  localparam logic [AddrBits-1:0] V       = mlkem_pkg::address(Rank, mlkem_pkg::FieldV);
  localparam logic [AddrBits-1:0] Secret  = mlkem_pkg::address(Rank, mlkem_pkg::FieldSecret);
  localparam logic [AddrBits-1:0] Message = mlkem_pkg::address(Rank, mlkem_pkg::FieldMessage);
  localparam logic [AddrBits-1:0] End     = mlkem_pkg::address(Rank, mlkem_pkg::FieldEnd);

  // Each port has a copy, in whole rows of LUT RAM. That of the hash port leaves out what it can of s.
  localparam int Row       = 32;
  localparam int MainDepth = (32'(End) + Row - 1) / Row * Row;
  localparam int HashDepth = MainDepth - 32'(T) / Row * Row;
  localparam int MainBits  = $clog2(MainDepth);

  localparam logic [AddrBits-1:0] HashBase = AddrBits'(MainDepth - HashDepth);

  logic [AddrBits-1:0] request_addr, addr_q;
  logic [MainBits-1:0] main_addr;
  logic [Beat-1:0]     source;
  logic                keygen, encaps, decaps, request_last, differ;
  logic                write_q, hash_write, marks_q, finished_q, compare_q, compare_q2, last_compare_q;

  assign keygen = op_i == kem_pkg::Keygen;
  assign encaps = op_i == kem_pkg::Encaps;
  assign decaps = op_i == kem_pkg::Decaps;

  // d takes the place of m.
  assign request_last = request_index_i == (keygen ? AddrBits'(1) : encaps ? Rho + 1'b1 - T : Secret - 1'b1);
  assign request_addr = decaps ? request_index_i : keygen && request_last ? Z :
                        keygen || request_last ? Message : T + request_index_i;

  assign rho_valid_o     = write_q && addr_q == Rho;
  assign message_valid_o = write_q && addr_q == Message;

  mlkem_mux4 #(.Width(Beat)) u_source (
    .words_i({request_i, packed_i, digests_i}),
    .index_i({request_valid_i || packed_valid_i, request_valid_i || upper_i}), .word_o(source)
  );

  always_ff @(posedge clk_i) begin
    bus_o      <= source;
    addr_q     <= request_valid_i ? request_addr : packed_valid_i ? packed_addr_i : digest_addr_i;
    write_q    <= request_valid_i || digest_valid_i || (packed_valid_i && (!decaps || packed_addr_i == Message));
    marks_q    <= request_valid_i ? decaps || (encaps && !request_last)
                                  : packed_valid_i && !decaps && packed_addr_i >= T && packed_addr_i < V;
    finished_q <= finished_i;
    if (request_valid_i && request_last) whole_o <= 1'b1;
    if (message_valid_o) has_message_o <= 1'b1;

    // The mark skips what was written out of turn: rho in keygen, and v and K in encaps.
    if (marks_q) begin
      mark_o <= keygen && addr_q == Rho - 1'b1 ? Rho + 1'b1 :
                encaps && addr_q == V - 1'b1 ? (Round3 ? Secret : Secret + 1'b1) : addr_q + 1'b1;
    end
    if (finished_q) mark_o <= End;

    compare_q      <= packed_valid_i && decaps && packed_addr_i != Message;
    compare_q2     <= compare_q;
    last_compare_q <= compare_q && addr_q == V - 1'b1;
    if (compare_q2 && differ) differs_o <= 1'b1;
    if (last_compare_q) compared_o <= 1'b1;

    if (!rst_ni) begin
      {write_q, marks_q, finished_q, compare_q, compare_q2, last_compare_q} <= '0;
      {mark_o, whole_o, has_message_o, compared_o, differs_o}               <= '0;
    end
  end

  mlkem_comparator u_comparator (.clk_i, .a_i(bus_o), .b_i(main_o), .differ_o(differ));

  // The main port's three users never meet: the last burst that reads it is over before v is packed.
  assign main_addr  = MainBits'(burst_valid_i ? burst_addr_i : decaps && !compared_o ? packed_addr_i : response_addr_i);
  assign hash_write = write_q && {1'b1, addr_q} >= {1'b1, HashBase};

  sliced_ram #(.Width(Beat), .Depth(MainDepth)) u_main (
    .clk_i, .we_i(write_q), .waddr_i(MainBits'(addr_q)), .wdata_i(bus_o),
    .re_i(response_read_i), .raddr_i(main_addr), .rdata_o(main_o)
  );
  sliced_ram #(.Width(Beat), .Depth(HashDepth)) u_hash (
    .clk_i, .we_i(hash_write), .waddr_i($clog2(HashDepth)'(addr_q - HashBase)), .wdata_i(bus_o),
    .re_i(hash_read_i), .raddr_i($clog2(HashDepth)'(hash_addr_i - HashBase)), .rdata_o(hash_o)
  );
endmodule
