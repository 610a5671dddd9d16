// Takes a block of output off keccak_sponge, which may then permute again, and hands it out in words.
//
// words_i comes with the block, and says how many of its words to hand out, at least 1; last_o marks
// the last of them. Latency: 1 cycle; one word a cycle, also from one block to the next.
module keccak_squeezer #(
  parameter  int unsigned Rate      = keccak_pkg::Shake128Rate,
  parameter  int unsigned Width     = 64,
  localparam int unsigned Words     = Rate / Width,
  localparam int unsigned CountBits = $clog2(Words + 1)
) (
  input  logic                 clk_i, rst_ni,
  input  logic                 valid_i,
  output logic                 ready_o,
  input  logic [Rate-1:0]      block_i,
  input  logic [CountBits-1:0] words_i,
  output logic                 valid_o,
  input  logic                 ready_i,
  output logic                 last_o,
  output logic [Width-1:0]     data_o
);
  if (Words * Width != Rate) begin : gen_check_width
    $error("keccak_squeezer: Width must divide Rate");
  end

  logic [Rate-1:0]      block_q;
  logic [CountBits-1:0] index_q, left_q;

  assign ready_o = !valid_o || (ready_i && last_o);

  // A read multiplexer takes a third of the LUTs of a register that shifts.
  word_mux #(.Width(Width), .Words(Words), .IndexBits(CountBits)) u_mux (
    .words_i(block_q), .index_i(index_q), .word_o(data_o)
  );

  always_ff @(posedge clk_i) begin
    if (ready_o) begin
      block_q <= block_i;
      valid_o <= valid_i;
      index_q <= '0;
      left_q  <= words_i;
      last_o  <= words_i == CountBits'(1);
    end else if (ready_i) begin
      index_q <= index_q + 1'b1;
      left_q  <= left_q - 1'b1;
      last_o  <= 32'(left_q) == 2;
    end
    if (!rst_ni) valid_o <= 1'b0;
  end
endmodule
