// The NTRU KEM of round 3: keygen, encaps and decaps, each in a fixed number of cycles.
// Q = 8192 selects HRSS, and a smaller Q selects HPS.
module ntru_kem #(
  parameter  int unsigned N         = 701,
  parameter  int unsigned Q         = 8192,
  parameter  int unsigned Lanes     = 32,  // coefficients in a word
  parameter  int unsigned Rows      = 32,  // of the multiplier, as is Levels
  parameter  int unsigned Levels    = 3,
  parameter  int unsigned SortLanes = 8,
  localparam int unsigned BeatBits  = ntru_kem_pkg::ChunkBits
) (
  input  logic                aclk, aresetn,
  input  logic [BeatBits-1:0] s_axis_tdata,
  input  logic                s_axis_tvalid, s_axis_tlast,
  output logic                s_axis_tready,
  input  logic [7:0]          s_axis_tuser,
  output logic [BeatBits-1:0] m_axis_tdata,
  output logic                m_axis_tvalid, m_axis_tlast,
  input  logic                m_axis_tready,
  output logic [7:0]          m_axis_tuser
);
  localparam int unsigned Width  = $clog2(Q);
  localparam int unsigned Weight = Q == 8192 ? 0 : Q / 8 - 2;  // of g and m; 0 stands for HRSS

  if (Lanes != 16 && Lanes != 32) begin : gen_check_lanes
    $error("ntru_kem: Lanes must be 16 or 32");
  end
  if (N % 8 != 5 || (Q != 2048 && Q != 4096 && Q != 8192)) begin : gen_check_set
    $error("ntru_kem: N and Q must be those of an NTRU set");
  end

  localparam int unsigned SampleBytes = ntru_kem_pkg::sample_bytes(N, Weight == 0);
  localparam int unsigned SeedBytes   = SampleBytes + ntru_kem_pkg::SecretBytes;
  localparam int unsigned WideBytes   = ntru_kem_pkg::wide_bytes(N, Width);
  localparam int unsigned KeyBytes    = ntru_kem_pkg::secret_key_bytes(N, Width);
  localparam int unsigned WideBeats   = kem_pkg::beats(WideBytes, BeatBits);
  localparam int unsigned KeygenBeats = kem_pkg::beats(SeedBytes, BeatBits);
  localparam int unsigned EncapsBeats = WideBeats + kem_pkg::beats(SampleBytes, BeatBits);
  localparam int unsigned DecapsBeats = kem_pkg::beats(KeyBytes, BeatBits) + WideBeats;
  localparam int unsigned Beats       = EncapsBeats > DecapsBeats ? EncapsBeats : DecapsBeats;
  localparam int unsigned IndexBits   = $clog2(Beats + 1);

  kem_pkg::op_e         op;
  logic [IndexBits-1:0] index, last_index;
  logic [BeatBits-1:0]  in_data, out_data;
  logic                 run, in_valid, out_valid, out_ready, out_last;

  kem_port #(
    .Width(BeatBits),
    .KeygenBeats(KeygenBeats), .EncapsBeats(EncapsBeats), .DecapsBeats(DecapsBeats)
  ) u_port (
    .aclk, .aresetn,
    .s_axis_tdata, .s_axis_tvalid, .s_axis_tlast, .s_axis_tready, .s_axis_tuser,
    .m_axis_tdata, .m_axis_tvalid, .m_axis_tlast, .m_axis_tready, .m_axis_tuser,
    .run_o(run), .op_o(op),
    .in_valid_o(in_valid), .in_ready_i(1'b1), .in_data_o(in_data), .index_o(index),
    .refuse_i(1'b0),
    .out_valid_i(out_valid), .out_ready_o(out_ready), .out_data_i(out_data), .out_last_i(out_last)
  );

  assign last_index = op == kem_pkg::Keygen ? IndexBits'(KeygenBeats - 1)
                    : op == kem_pkg::Encaps ? IndexBits'(EncapsBeats - 1)
                                            : IndexBits'(DecapsBeats - 1);

  ntru_engine #(
    .N(N), .Width(Width), .Weight(Weight), .Lanes(Lanes), .Rows(Rows), .Levels(Levels),
    .SortLanes(SortLanes), .Beats(Beats)
  ) u_engine (
    .clk_i(aclk), .rst_ni(run), .op_i(op),
    .valid_i(in_valid), .last_i(index == last_index), .index_i(index), .data_i(in_data),
    .valid_o(out_valid), .last_o(out_last), .ready_i(out_ready), .data_o(out_data)
  );
endmodule
