// Turns the chunks of a packed polynomial into words. The last coefficient, which is not packed,
// becomes minus the sum of the others; the lanes behind it are zero.
// spare_o marks a last chunk whose spare bits are not all zero.
module ntru_unpack_wide #(
  parameter  int unsigned N          = 701,
  parameter  int unsigned Width      = 13,
  parameter  int unsigned Lanes      = 32,
  localparam int unsigned ChunkLanes = ntru_kem_pkg::ChunkLanes,
  localparam int unsigned ChunkBits  = ChunkLanes * Width
) (
  input  logic                   clk_i, rst_ni,
  input  logic                   valid_i, last_i,
  output logic                   ready_o,
  input  logic [ChunkBits-1:0]   data_i,
  output logic                   spare_o,
  output logic                   valid_o,
  input  logic                   ready_i,
  output logic [Lanes*Width-1:0] data_o
);
  localparam int unsigned TailBits = (N - 1) % ChunkLanes * Width;
  localparam int unsigned TailEnd  = 8 * ntru_kem_pkg::divide_up(TailBits, 8);

  localparam logic [ChunkBits-1:0] SpareMask = (1 << TailEnd) - (1 << TailBits);

  logic [ChunkBits-1:0] chunk_q, chunk_q2, chunk_q3, completed;
  logic [2*Width-1:0]   halves_q;
  logic [Width-1:0]     balance_q;
  logic [2:0]           valid_q, last_q;
  logic                 unused_last;

  function automatic logic [Width-1:0] sum(logic [4*Width-1:0] four);
    sum = four[0+:Width] + four[Width+:Width] + four[2*Width+:Width] + four[3*Width+:Width];
  endfunction

  always_ff @(posedge clk_i) begin
    spare_o <= rst_ni && valid_i && last_i && (data_i & SpareMask) != '0;
    if (ready_o) begin
      valid_q  <= {valid_q[1:0], valid_i};
      last_q   <= {last_q[1:0], valid_i && last_i};
      chunk_q  <= last_i ? ChunkBits'(data_i[TailBits-1:0]) : data_i;
      chunk_q2 <= chunk_q;
      chunk_q3 <= chunk_q2;
      halves_q <= {sum(chunk_q[4*Width+:4*Width]), sum(chunk_q[0+:4*Width])};
      if (valid_q[1]) balance_q <= balance_q - halves_q[0+:Width] - halves_q[Width+:Width];
      if (last_q[2]) balance_q <= '0;
    end
    if (!rst_ni) {valid_q, balance_q} <= '0;
  end

  always_comb begin
    completed = chunk_q3;
    if (last_q[2]) completed[TailBits+:Width] = balance_q;
  end

  gearbox #(.InWidth(ChunkBits), .OutWidth(Lanes * Width)) u_words (
    .clk_i, .rst_ni, .valid_i(valid_q[2]), .ready_o, .data_i(completed), .last_i(last_q[2]),
    .valid_o, .ready_i, .data_o, .last_o(unused_last)
  );
endmodule
