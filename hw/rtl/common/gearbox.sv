// Recuts a stream of bits, low bit first, from words of InWidth into words of OutWidth.
//
// A word with last_i ends a packet: its last output word is filled with zeros and has last_o.
// Latency: 1 cycle; the narrower side moves a word each cycle within a packet. ready_o depends on
// ready_i. The logic grows with InWidth over the greatest common divisor of the two widths.
module gearbox #(
  parameter int unsigned InWidth  = 64,
  parameter int unsigned OutWidth = 40
) (
  input  logic                clk_i, rst_ni,
  input  logic                valid_i,
  output logic                ready_o,
  input  logic [InWidth-1:0]  data_i,
  input  logic                last_i,
  output logic                valid_o,
  input  logic                ready_i,
  output logic [OutWidth-1:0] data_o,
  output logic                last_o
);
  function automatic integer common_divisor(input integer a, input integer b);
    integer d;
    common_divisor = 1;
    for (d = 2; d <= a; d = d + 1) if (a % d == 0 && b % d == 0) common_divisor = d;
  endfunction

  // Amounts are in units of Grain bits.
  localparam int unsigned Grain     = common_divisor(InWidth, OutWidth);
  localparam int unsigned In        = InWidth / Grain;
  localparam int unsigned Out       = OutWidth / Grain;
  localparam int unsigned Bits      = InWidth + OutWidth - Grain;
  localparam int unsigned CountBits = $clog2(In + Out + 1);

  logic [Bits-1:0]      window_q;  // the latest input, newest on top
  logic [CountBits-1:0] spent_q;   // units at its bottom that are sent or were never filled
  logic [CountBits-1:0] spent_d;
  logic                 spends_all_q;  // sending a word leaves less than a word
  logic                 ending_q, padded_q;
  logic                 pop, has_room, push, pad;

  assign pop      = valid_o && ready_i;
  assign has_room = !valid_o || (ready_i && spends_all_q);
  assign ready_o  = has_room && !ending_q;
  assign push     = valid_i && ready_o;
  assign pad      = ending_q && !valid_o;
  assign last_o   = ending_q && (padded_q || spent_q == CountBits'(In - 1));
  assign spent_d  = pop ? (push ? spent_q + CountBits'(Out - In) : spent_q + CountBits'(Out))
                        : (push || pad ? spent_q - CountBits'(In) : spent_q);

  word_mux #(.Width(OutWidth), .Words(In), .Stride(Grain), .IndexBits(CountBits)) u_mux (
    .words_i(window_q), .index_i(spent_q), .word_o(data_o)
  );

  // Whether spent_q + change < limit, as a table of spent_q, which keeps the adder off the flags' path.
  function automatic logic below(input logic [CountBits-1:0] spent, input integer change, input integer limit);
    below = limit - change > 0 && 32'(spent) < limit - change;
  endfunction

  function automatic logic next_below(input logic [CountBits-1:0] spent, input logic sent, input logic filled,
                                      input integer limit);
    next_below = sent ? (filled ? below(spent, Out - In, limit) : below(spent, Out, limit))
                      : (filled ? below(spent, -In, limit) : below(spent, 0, limit));
  endfunction

  always_ff @(posedge clk_i) begin
    if (push || pad) window_q <= Bits'({ending_q ? InWidth'(0) : data_i, window_q} >> InWidth);
    spent_q      <= spent_d;
    valid_o      <= next_below(spent_q, pop, push || pad, In);
    spends_all_q <= !next_below(spent_q, pop, push || pad, In - Out);
    if (push && last_i) ending_q <= 1'b1;
    if (pad) padded_q <= 1'b1;
    if (!rst_ni || (pop && last_o)) begin
      spent_q  <= CountBits'(In + Out - 1);
      valid_o  <= 1'b0;
      ending_q <= 1'b0;
      padded_q <= 1'b0;
    end
  end
endmodule
