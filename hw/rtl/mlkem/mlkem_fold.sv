// Turns bursts from plain order into folded order, or back if Unfold is set. Back to back.
// Latency: 18 cycles. start_i comes a cycle before word 0, and so does start_o.
module mlkem_fold #(
  parameter  int Width  = 10,  // of a coefficient
  parameter  bit Unfold = 1'b0,
  localparam int Bits   = mlkem_pkg::Lanes * Width
) (
  input  logic            clk_i, rst_ni,
  input  logic            start_i,
  input  logic [Bits-1:0] word_i,
  output logic            start_o,
  output logic [Bits-1:0] word_o
);
  localparam int Top  = mlkem_pkg::IndexBits - 1;
  localparam int Half = Bits / 2;

  logic [Top:0]   in_index, out_index;
  logic [Top-1:0] in_row, out_row;
  logic           in_valid, in_free, in_bank, in_page_q;
  logic           out_start, out_half, out_half_q, out_page_q, unused_valid, unused_free;

  mlkem_burst u_in (.clk_i, .rst_ni, .start_i, .valid_o(in_valid), .free_o(in_free), .index_o(in_index));
  mlkem_burst u_out (
    .clk_i, .rst_ni, .start_i(out_start), .valid_o(unused_valid), .free_o(unused_free), .index_o(out_index)
  );
  delay_line #(.Cycles(2)) u_start (.clk_i, .rst_ni, .en_i(1'b1), .data_i(out_start), .data_o(start_o));

  // A word goes whole into one of two banks, and a half comes out of each.
  assign {in_bank, in_row}   = Unfold ? {in_index[0], in_index[Top:1]} : in_index;
  assign {out_half, out_row} = Unfold ? out_index : {out_index[0], out_index[Top:1]};
  assign out_start           = in_index == {1'b0, {Top{1'b1}}};

  for (genvar bank = 0; bank < 2; bank++) begin : gen_bank
    logic [Bits-1:0] stored;

    kyber_ram #(.Width(Bits), .Depth(mlkem_pkg::Words)) u_ram (
      .clk_i, .we_i(in_valid && in_bank == 1'(bank)), .waddr_i({in_page_q, in_row}), .wdata_i(word_i),
      .raddr_i({out_page_q, out_row}), .rdata_o(stored)
    );

    always_ff @(posedge clk_i) word_o[bank*Half+:Half] <= out_half_q ? stored[Half+:Half] : stored[0+:Half];
  end

  always_ff @(posedge clk_i) begin
    out_half_q <= out_half;
    in_page_q  <= rst_ni && in_page_q != (in_valid && in_free);
    if (out_start) out_page_q <= in_page_q;
  end
endmodule
