// ML-KEM (FIPS 203) of the given rank, or Kyber of round 3: keygen, encaps and decaps.
// docs/cores/mlkem.md has the schedule of each operation.
module mlkem #(
  parameter  int Rank   = 3,
  parameter  int Round3 = 0,
  localparam int Width  = mlkem_pkg::BeatBits
) (
  input  logic             aclk, aresetn,
  input  logic [Width-1:0] s_axis_tdata,
  input  logic             s_axis_tvalid, s_axis_tlast,
  output logic             s_axis_tready,
  input  logic [7:0]       s_axis_tuser,
  output logic [Width-1:0] m_axis_tdata,
  output logic             m_axis_tvalid, m_axis_tlast,
  input  logic             m_axis_tready,
  output logic [7:0]       m_axis_tuser
);
  if (Rank < 2 || Rank > 4) begin : gen_check_rank
    $error("mlkem: Rank must be 2, 3 or 4");
  end

  localparam int AddrBits    = mlkem_pkg::AddrBits;
  localparam int EncapsBeats = Rank * kyber_pkg::CoeffBits + 2;
  localparam int DecapsBeats = 32'(mlkem_pkg::address(Rank, mlkem_pkg::FieldSecret));
  localparam bit IsRound3    = Round3 != 0;

  kem_pkg::op_e                        op;
  logic [$clog2(DecapsBeats + 1)-1:0]  request_index;
  logic [Width-1:0]                    request, packed_beat, bus, main_beat, hash_beat;
  logic [AddrBits-1:0]                 packed_addr, digest_addr, burst_addr, response_addr, hash_addr, mark;
  logic [keccak_pkg::Shake256Rate-1:0] hashed;

  logic run, request_valid, packed_valid, digest_valid, upper, finished, rho_valid, message_valid;
  logic whole, has_message, compared, differs, burst_read, response_read, hash_read;
  logic prf_valid, prf_squeeze, prf_taken, wrong_hash, unreduced, out_valid, out_ready, out_last;

  kem_port #(.Width(Width), .KeygenBeats(2), .EncapsBeats(EncapsBeats), .DecapsBeats(DecapsBeats)) u_port (
    .aclk, .aresetn, .s_axis_tdata, .s_axis_tvalid, .s_axis_tlast, .s_axis_tready, .s_axis_tuser,
    .m_axis_tdata, .m_axis_tvalid, .m_axis_tlast, .m_axis_tready, .m_axis_tuser,
    .run_o(run), .op_o(op), .in_valid_o(request_valid), .in_ready_i(1'b1), .in_data_o(request),
    .index_o(request_index), .refuse_i(wrong_hash || unreduced),
    .out_valid_i(out_valid), .out_ready_o(out_ready), .out_data_i(main_beat), .out_last_i(out_last)
  );

  mlkem_store #(.Rank(Rank), .Round3(IsRound3)) u_store (
    .clk_i(aclk), .rst_ni(run), .op_i(op),
    .request_valid_i(request_valid), .request_index_i(AddrBits'(request_index)), .request_i(request),
    .packed_valid_i(packed_valid), .packed_addr_i(packed_addr), .packed_i(packed_beat),
    .digest_valid_i(digest_valid), .digest_addr_i(digest_addr), .digests_i(hashed[2*Width-1:0]), .upper_i(upper),
    .finished_i(finished), .rho_valid_o(rho_valid), .message_valid_o(message_valid), .bus_o(bus),
    .mark_o(mark), .whole_o(whole), .has_message_o(has_message), .compared_o(compared), .differs_o(differs),
    .burst_valid_i(burst_read), .burst_addr_i(burst_addr),
    .response_read_i(response_read), .response_addr_i(response_addr), .main_o(main_beat),
    .hash_read_i(hash_read), .hash_addr_i(hash_addr), .hash_o(hash_beat)
  );

  mlkem_hash #(.Rank(Rank), .Round3(IsRound3)) u_hash (
    .clk_i(aclk), .rst_ni(run), .op_i(op), .mark_i(mark), .whole_i(whole), .has_message_i(has_message),
    .compared_i(compared), .differs_i(differs), .read_o(hash_read), .addr_o(hash_addr), .beat_i(hash_beat),
    .digest_valid_o(digest_valid), .digest_addr_o(digest_addr), .upper_o(upper), .finished_o(finished),
    .noise_valid_o(prf_valid), .state_o(hashed), .noise_squeeze_i(prf_squeeze), .noise_taken_i(prf_taken),
    .refuse_o(wrong_hash)
  );

  mlkem_arithmetic #(.Rank(Rank), .Round3(IsRound3)) u_arithmetic (
    .clk_i(aclk), .rst_ni(run), .op_i(op), .mark_i(mark), .whole_i(whole),
    .rho_valid_i(rho_valid), .message_valid_i(message_valid), .bus_i(bus),
    .read_o(burst_read), .addr_o(burst_addr), .beat_i(main_beat),
    .prf_valid_i(prf_valid), .prf_i(hashed), .prf_squeeze_o(prf_squeeze), .prf_taken_o(prf_taken),
    .packed_valid_o(packed_valid), .packed_addr_o(packed_addr), .packed_o(packed_beat), .refuse_o(unreduced)
  );

  mlkem_response #(.Rank(Rank)) u_response (
    .clk_i(aclk), .rst_ni(run), .op_i(op), .mark_i(mark), .read_o(response_read), .addr_o(response_addr),
    .valid_o(out_valid), .last_o(out_last), .ready_i(out_ready)
  );
endmodule
