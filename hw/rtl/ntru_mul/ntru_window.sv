// Holds the polynomial a, and shows one block of its circulant matrix a step: the Rows + Lanes - 1
// diagonals from a[base - Lanes + 1] up, with indices mod N.
//
// base starts at Rows with nothing in view, and each step lowers it by Lanes. The step after the
// last of a pass instead sets it to the next multiple of Rows. As N is prime, both need care:
//   - below index 0, a word of the window straddles two words of the memory;
//   - the first block of a pass was in view near the end of the one before, Pad places off, so a
//     longer register remembers it and no cycle is lost in fetching it again.
// Latency: 2 cycles from step_i.
module ntru_window #(
  parameter  int unsigned N         = 701,
  parameter  int unsigned Bits      = 2,
  parameter  int unsigned Lanes     = 32,
  parameter  int unsigned Rows      = 32,
  parameter  int unsigned Banks     = 2,  // with 2, the next a may be loaded during the steps
  localparam int unsigned Words     = (N + Lanes - 1) / Lanes,
  localparam int unsigned AddrWidth = $clog2(Words)
) (
  input  logic                           clk_i, rst_ni,
  input  logic                           load_i,
  input  logic [AddrWidth-1:0]           word_i,
  input  logic [Lanes*Bits-1:0]          data_i,
  input  logic                           idle_i,  // starts over, on the a that was loaded last
  input  logic                           step_i, last_i,
  output logic [(Rows+Lanes-1)*Bits-1:0] diagonals_o
);
  localparam int unsigned Pad       = Words * Lanes - N;
  localparam int unsigned PassWords = Rows / Lanes;
  localparam int unsigned LowBits   = (Lanes - Pad) * Bits, HighBits = Pad * Bits;
  localparam int unsigned Length    = 2 * Rows + Pad;

  logic [AddrWidth-1:0] low_addr_q, high_addr_q, next_pass_q;
  logic                 wrapped_q, wrapped_q2, jump_q, jump_q2, step_q;

  always_ff @(posedge clk_i) begin
    if (idle_i) begin
      {low_addr_q, high_addr_q} <= {2{AddrWidth'(PassWords - 1)}};
      next_pass_q               <= AddrWidth'(PassWords - 1);
      {wrapped_q, jump_q}       <= '0;
    end else if (step_i) begin
      jump_q <= last_i;
      if (last_i) begin
        {low_addr_q, high_addr_q} <= {2{next_pass_q}};
        next_pass_q               <= next_pass_q + AddrWidth'(PassWords);
        wrapped_q                 <= 1'b0;
      end else if (low_addr_q == '0) begin
        {low_addr_q, high_addr_q} <= {AddrWidth'(Words - 1), AddrWidth'(Words - 2)};
        wrapped_q                 <= 1'b1;
      end else begin
        // What lies below -N only meets the padding of b, but must still be a word of a.
        low_addr_q <= low_addr_q - 1'b1;
        if (high_addr_q != '0) high_addr_q <= high_addr_q - 1'b1;
      end
    end
    {wrapped_q2, jump_q2, step_q} <= {wrapped_q, jump_q, step_i};
  end

  localparam int unsigned Depth = Banks * Words, BankedWidth = $clog2(Depth);

  logic                write_bank_q, read_bank_q;
  logic [LowBits-1:0]  low;
  logic [HighBits-1:0] high;

  // Loads go to the other bank from the first step on.
  always_ff @(posedge clk_i) begin
    if (idle_i) read_bank_q <= write_bank_q;
    else write_bank_q <= !read_bank_q;
    if (!rst_ni) write_bank_q <= 1'b0;
  end

  function automatic logic [BankedWidth-1:0] address(logic [AddrWidth-1:0] word, logic bank);
    address = BankedWidth'(Banks == 2 ? {word, bank} : {1'b0, word});
  endfunction

  sliced_ram #(.Width(LowBits), .Depth(Depth)) u_low (
    .clk_i,
    .we_i(load_i), .waddr_i(address(word_i, write_bank_q)), .wdata_i(data_i[LowBits-1:0]),
    .re_i(1'b1), .raddr_i(address(low_addr_q, read_bank_q)), .rdata_o(low)
  );

  sliced_ram #(.Width(HighBits), .Depth(Depth)) u_high (
    .clk_i,
    .we_i(load_i), .waddr_i(address(word_i, write_bank_q)), .wdata_i(data_i[LowBits+:HighBits]),
    .re_i(1'b1), .raddr_i(address(high_addr_q, read_bank_q)), .rdata_o(high)
  );

  localparam int unsigned ViewBits = (Rows + Lanes) * Bits;

  logic [Length*Bits-1:0] seen_q;  // from a[base - Lanes] up

  always_ff @(posedge clk_i) begin
    if (step_q) begin
      seen_q <= {seen_q[(Length-Lanes)*Bits-1:0], wrapped_q2 ? {low, high} : {high, low}};
      if (jump_q2) seen_q[ViewBits-1:0] <= seen_q[Length*Bits-1-:ViewBits];
    end
  end

  assign diagonals_o = seen_q[ViewBits-1:Bits];
endmodule
