// Packs the results of the arithmetic into beats, and gives each its place in the store. They come
// in a fixed order: s and t by turns in keygen; otherwise m if decrypting, then v, then u.
// Ranges: key_i within +-(q - 1). Latency: 2 cycles from a key's word, and 1 from the others.
module mlkem_packer #(
  parameter  int Rank     = 3,
  localparam int Lanes    = mlkem_pkg::Lanes,
  localparam int Lazy     = kyber_pkg::LazyBits,
  localparam int Du       = mlkem_pkg::du(Rank),
  localparam int AddrBits = mlkem_pkg::AddrBits,
  localparam int Beat     = mlkem_pkg::BeatBits
) (
  input  logic                  clk_i, rst_ni,
  input  kem_pkg::op_e          op_i,
  input  logic                  key_valid_i,
  input  logic [Lanes*Lazy-1:0] key_i,
  input  logic                  m_valid_i, v_valid_i, u_valid_i,
  input  logic [Lanes*Du-1:0]   compressed_i,
  output logic                  valid_o,
  output logic [AddrBits-1:0]   addr_o,
  output logic [Beat-1:0]       beat_o
);
  localparam int Coeff = kyber_pkg::CoeffBits;
  localparam int Half  = Beat / 2;  // gearboxes that make half beats need half the multiplexers

  localparam logic [AddrBits-1:0] S       = mlkem_pkg::address(Rank, mlkem_pkg::FieldS);
  localparam logic [AddrBits-1:0] T       = mlkem_pkg::address(Rank, mlkem_pkg::FieldT);
  localparam logic [AddrBits-1:0] U       = mlkem_pkg::address(Rank, mlkem_pkg::FieldU);
  localparam logic [AddrBits-1:0] V       = mlkem_pkg::address(Rank, mlkem_pkg::FieldV);
  localparam logic [AddrBits-1:0] Secret  = mlkem_pkg::address(Rank, mlkem_pkg::FieldSecret);
  localparam logic [AddrBits-1:0] Message = mlkem_pkg::address(Rank, mlkem_pkg::FieldMessage);

  function automatic logic [AddrBits-1:0] after(input logic [AddrBits-1:0] addr);
    after = addr == Message ? V : addr == Secret - 1'b1 ? U : addr + 1'b1;
    for (int i = 1; i <= Rank; i++) begin
      if (addr == S + AddrBits'(Coeff * i - 1)) after = T + AddrBits'(Coeff * (i - 1));
      if (addr == T + AddrBits'(Coeff * i - 1)) after = S + AddrBits'(Coeff * i);
    end
  endfunction

  logic [Lanes*Coeff-1:0] key_q;
  logic [Half-1:0]        newest, lower_q;
  logic [3:0]             offered, full;
  logic                   key_valid_q, begun_q, has_lower_q;

  for (genvar lane = 0; lane < Lanes; lane++) begin : gen_reduce
    always_ff @(posedge clk_i) begin
      key_q[lane*Coeff+:Coeff] <= key_i[lane*Lazy+:Coeff] + (key_i[lane*Lazy+Coeff] ? Coeff'(kyber_pkg::Q) : '0);
    end
  end

  assign offered = {u_valid_i, v_valid_i, m_valid_i, key_valid_q};

  for (genvar kind = 0; kind < 4; kind++) begin : gen_kind
    localparam int Width = kind == 0 ? Coeff : kind == 1 ? 1 : kind == 2 ? mlkem_pkg::dv(Rank) : Du;

    logic [Lanes*Width-1:0] word;
    logic [Half-1:0]        half;
    logic                   unused_ready, unused_last;

    if (kind == 0) begin : gen_key
      assign word = key_q;
    end else begin : gen_compressed
      for (genvar lane = 0; lane < Lanes; lane++) begin : gen_lane
        assign word[lane*Width+:Width] = compressed_i[lane*Du+:Width];
      end
    end

    gearbox #(.InWidth(Lanes * Width), .OutWidth(Half)) u_gearbox (
      .clk_i, .rst_ni, .valid_i(offered[kind]), .ready_o(unused_ready), .data_i(word), .last_i(1'b0),
      .valid_o(full[kind]), .ready_i(1'b1), .data_o(half), .last_o(unused_last)
    );
  end

  mlkem_mux4 #(.Width(Half)) u_newest (
    .words_i({gen_kind[3].half, gen_kind[2].half, gen_kind[1].half, gen_kind[0].half}),
    .index_i({full[3] || full[2], full[3] || full[1]}), .word_o(newest)
  );

  assign valid_o = |full && has_lower_q;
  assign beat_o  = {newest, lower_q};

  always_ff @(posedge clk_i) begin
    key_valid_q <= rst_ni && key_valid_i;
    begun_q     <= rst_ni;
    has_lower_q <= rst_ni && has_lower_q != |full;
    if (|full) lower_q <= newest;
    if (!begun_q) addr_o <= op_i == kem_pkg::Keygen ? S : op_i == kem_pkg::Encaps ? V : Message;
    else if (valid_o) addr_o <= after(addr_o);
  end
endmodule
