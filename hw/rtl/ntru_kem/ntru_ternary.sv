// What a step does to a polynomial mod 3: the flags from Ternary to Tally of ntru_program_pkg.
// The pipeline moves with advance_i. due_o says that a word reaches data_o with the next move.
// Ranges:  data_i is two's complement, and data_o four bits of it a lane.
module ntru_ternary #(
  parameter int unsigned N      = 701,
  parameter int unsigned Width  = 13,
  parameter int unsigned Weight = 0,
  parameter int unsigned Lanes  = 32
) (
  input  logic                    clk_i, rst_ni,
  input  logic                    start_i, advance_i,
  input  ntru_program_pkg::step_t step_i,
  input  logic                    valid_i,
  input  logic [Lanes*Width-1:0]  data_i,
  output logic                    due_o,
  output logic [4*Lanes-1:0]      data_o,
  output logic [1:0]              total_o,
  output logic                    wrong_weight_o
);
  localparam bit          Hrss      = Weight == 0;
  localparam int unsigned CountBits = $clog2(N);

  logic [2*Lanes-1:0]   residues_q, digits, lower;  // lower is digits, a place up
  logic [Lanes-1:0]     ups, downs;
  logic [CountBits-1:0] up_count, down_count;
  logic                 valid_q, unused_step;

  assign unused_step = ^step_i;

  always_ff @(posedge clk_i) begin
    if (advance_i) begin
      for (int l = 0; l < Lanes; l++) begin
        residues_q[2*l+:2] <= ntru_kem_pkg::residue(13'(signed'(data_i[l*Width+:Width])));
      end
      valid_q <= valid_i;
    end
    if (!rst_ni) valid_q <= 1'b0;
  end

  if (Hrss) begin : gen_hrss
    logic [2*Lanes-1:0] signed_q, quotient;
    logic [2*Lanes+1:0] digits_q;  // with the last digit of the word before
    logic [1:0]         later_q;
    logic               negative_q;

    ntru_prefix #(.Lanes(Lanes)) u_prefix (
      .clk_i, .clear_i(start_i), .enter_i(advance_i), .leave_i(advance_i && later_q[0]),
      .digits_i(residues_q), .quotient_o(quotient), .total_o
    );

    always_ff @(posedge clk_i) begin
      negative_q <= up_count < down_count;
      if (advance_i) begin
        later_q  <= {later_q[0], valid_q};
        signed_q <= residues_q;
        if (step_i.plus && negative_q) begin
          for (int l = 0; l < Lanes; l += 2) begin
            signed_q[2*l+:2] <= ntru_kem_pkg::negate(residues_q[2*l+:2]);
          end
        end
        if (later_q[0]) digits_q <= {step_i.prefix ? quotient : signed_q, digits_q[2*Lanes+:2]};
      end
      if (start_i) digits_q[2*Lanes+:2] <= '0;
      if (!rst_ni) later_q <= '0;
    end

    assign {due_o, digits, lower} = {later_q[1], digits_q[2+:2*Lanes], digits_q[0+:2*Lanes]};
    assign wrong_weight_o         = 1'b0;
  end else begin : gen_hps
    // The tally is of each digit times the one in lower, so ones there make it the weight.
    assign {due_o, digits, lower} = {valid_q, residues_q, {Lanes{2'b01}}};
    assign total_o                = '0;

    always_ff @(posedge clk_i) begin
      wrong_weight_o <= {up_count, down_count} != {2{CountBits'(Weight / 2)}};
    end
  end

  // A table by {scale, difference, lower, digit}, as even small adders cost carry chains.
  function automatic logic [4*64-1:0] result_table(integer factor);
    integer i, own, other;
    for (i = 0; i < 64; i = i + 1) begin
      own                  = i % 2 - (i & 2);
      other                = i / 4 % 2 - (i / 4 & 2);
      result_table[4*i+:4] = 4'((i[5] ? factor : 1) * (i[4] ? other - own : own));
    end
  endfunction

  localparam logic [4*64-1:0] Results = result_table(-3);

  for (genvar l = 0; l < Lanes; l++) begin : gen_lane
    logic [1:0] own, other;

    assign {own, other} = {digits[2*l+:2], lower[2*l+:2]};
    assign ups[l]       = own[0] && other[0] && own[1] == other[1];
    assign downs[l]     = own[0] && other[0] && own[1] != other[1];

    always_ff @(posedge clk_i) begin
      if (advance_i) begin
        data_o[4*l+:4] <= Results[{step_i.scale, Hrss && step_i.difference, other, own, 2'b00}+:4];
      end
    end
  end

  logic clear, counted;

  assign clear   = step_i.tally && start_i;
  assign counted = step_i.tally && due_o && advance_i;

  ntru_tally #(.Lanes(Lanes), .CountBits(CountBits)) u_ups (
    .clk_i, .clear_i(clear), .valid_i(counted), .bits_i(ups), .count_o(up_count)
  );

  ntru_tally #(.Lanes(Lanes), .CountBits(CountBits)) u_downs (
    .clk_i, .clear_i(clear), .valid_i(counted), .bits_i(downs), .count_o(down_count)
  );
endmodule
