// Counts the set bits of the words since clear_i. Latency: 4 cycles.
module ntru_tally #(
  parameter int unsigned Lanes     = 32,
  parameter int unsigned CountBits = 10
) (
  input  logic                 clk_i, clear_i,
  input  logic                 valid_i,
  input  logic [Lanes-1:0]     bits_i,
  output logic [CountBits-1:0] count_o
);
  localparam int unsigned Groups = 4, Group = Lanes / Groups;
  localparam int unsigned GroupBits = $clog2(Group + 1), WordBits = $clog2(Lanes + 1);

  logic [Lanes-1:0]            bits_q;
  logic [Groups*GroupBits-1:0] groups_q;
  logic [WordBits-1:0]         word_d, word_q;

  function automatic logic [GroupBits-1:0] ones(logic [Group-1:0] bits);
    ones = '0;
    for (int i = 0; i < Group; i++) ones = ones + GroupBits'(bits[i]);
  endfunction

  always_comb begin
    word_d = '0;
    for (int g = 0; g < Groups; g++) word_d = word_d + WordBits'(groups_q[g*GroupBits+:GroupBits]);
  end

  always_ff @(posedge clk_i) begin
    bits_q <= valid_i ? bits_i : '0;
    for (int g = 0; g < Groups; g++) begin
      groups_q[g*GroupBits+:GroupBits] <= ones(bits_q[g*Group+:Group]);
    end
    word_q  <= word_d;
    count_o <= clear_i ? '0 : count_o + CountBits'(word_q);
  end
endmodule
