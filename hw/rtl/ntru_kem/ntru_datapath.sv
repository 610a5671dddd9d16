// Runs the steps that move a polynomial: takes each word from its source, adds a slot, perhaps goes
// on mod 3, and offers the result, which is padded with zeros. It also stores and checks that.
// The whole pipeline stalls while ready_i refuses a result. A source's word moves with take_o.
module ntru_datapath #(
  parameter  int unsigned N        = 701,
  parameter  int unsigned Width    = 13,
  parameter  int unsigned Weight   = 0,
  parameter  int unsigned Lanes    = 32,
  localparam int unsigned WordBits = Lanes * Width
) (
  input  logic                    clk_i, rst_ni,
  input  logic                    start_i,
  input  ntru_program_pkg::step_t step_i,
  input  logic                    valid_i,  // of the step's source, or set if it has none
  output logic                    take_o,
  input  logic [WordBits-1:0]     wide_i, product_i,
  input  logic [2*Lanes-1:0]      unpacked_i,
  input  logic [3*Lanes-1:0]      digits_i,
  output logic                    valid_o, last_o,
  input  logic                    ready_i,
  output logic [WordBits-1:0]     data_o,
  output logic                    invalid_o  // r was not ternary, or m has the wrong weight
);
  localparam int unsigned Words = ntru_kem_pkg::divide_up(N, Lanes), AddrWidth = $clog2(Words);
  localparam int unsigned Top   = (N - 1) % Lanes;  // the lane of the last coefficient

  logic [AddrWidth-1:0] read_q, write_q;
  logic                 advance, reading_q, read_last_q, moves_words, unused_step;
  logic                 source_valid_q, source_first_q, source_last_q, sum_valid_q, ternary_due;

  assign advance     = !valid_o || ready_i;
  assign take_o      = reading_q && advance;
  assign moves_words = !(step_i.keys || step_i.secret || step_i.cipher || step_i.digest);
  assign unused_step = ^step_i;

  always_ff @(posedge clk_i) begin
    if (take_o && valid_i) begin
      read_q      <= read_q + 1'b1;
      read_last_q <= read_q == AddrWidth'(Words - 2);
      reading_q   <= !read_last_q;
    end
    if (advance) begin
      {source_first_q, source_last_q} <= {read_q == '0, read_last_q};
      {source_valid_q, sum_valid_q}   <= {reading_q && valid_i, source_valid_q};
      valid_o                         <= step_i.ternary ? ternary_due : source_valid_q;
    end
    if (valid_o && ready_i) begin
      write_q <= write_q + 1'b1;
      last_o  <= write_q == AddrWidth'(Words - 2);
    end
    if (start_i) {read_q, read_last_q, write_q, last_o} <= '0;
    if (start_i) reading_q <= moves_words;
    if (!rst_ni) {reading_q, source_valid_q, sum_valid_q, valid_o} <= '0;
  end

  logic [WordBits-1:0] slot, sum_q;
  logic [4*Lanes-1:0]  ternary;
  logic [Width-1:0]    offset_q, offset;
  logic [Lanes-1:0]    outside_q;

  sliced_ram #(.Width(WordBits), .Depth(4 << AddrWidth)) u_slots (
    .clk_i,
    .we_i(valid_o && step_i.store), .waddr_i({step_i.store_slot, write_q}), .wdata_i(data_o),
    .re_i(advance), .raddr_i({step_i.load_slot, read_q}), .rdata_o(slot)
  );

  assign offset = step_i.offset ? offset_q : '0;

  for (genvar l = 0; l < Lanes; l++) begin : gen_lane
    logic [2:0]       digit;
    logic [Width-1:0] source_q, sum, result;
    logic             one;

    assign digit = step_i.digits ? digits_i[3*l+:3]
                 : step_i.iid || step_i.trits ? 3'(signed'(unpacked_i[2*l+:2])) : '0;
    assign one   = l == 0 && step_i.one;

    digit_adder #(.Width(Width)) u_adder (
      .digit_i({step_i.negate, 1'b0, step_i.load || one}),
      .x_i(one ? Width'(source_first_q) : slot[l*Width+:Width]), .sum_i(source_q), .sum_o(sum)
    );

    assign result                 = sum_q[l*Width+:Width];
    assign data_o[l*Width+:Width] = step_i.ternary ? Width'(signed'(ternary[4*l+:4])) : result;

    always_ff @(posedge clk_i) begin
      if (advance) begin
        source_q <= step_i.wide ? wide_i[l*Width+:Width]
                  : step_i.product ? product_i[l*Width+:Width] : Width'(signed'(digit)) | offset;
        sum_q[l*Width+:Width] <= source_last_q && (l > Top || (l == Top && step_i.trim)) ? '0 : sum;
      end
      outside_q[l] <= result[Width-1:1] != '0 && result != '1;
    end
  end

  logic [1:0] total;
  logic       wrong_weight;

  ntru_ternary #(.N(N), .Width(Width), .Weight(Weight), .Lanes(Lanes)) u_ternary (
    .clk_i, .rst_ni, .start_i, .advance_i(advance), .step_i,
    .valid_i(sum_valid_q && step_i.ternary), .data_i(sum_q),
    .due_o(ternary_due), .data_o(ternary), .total_o(total), .wrong_weight_o(wrong_weight)
  );

  logic checked_q, outside_seen_q;

  always_ff @(posedge clk_i) begin
    if (valid_o && last_o) begin
      offset_q <= -(step_i.total ? Width'(signed'(total)) : data_o[Top*Width+:Width]);
    end
    checked_q      <= rst_ni && valid_o && step_i.check;
    outside_seen_q <= rst_ni && (outside_seen_q || (checked_q && outside_q != '0));
  end

  assign invalid_o = outside_seen_q || wrong_weight;
endmodule
