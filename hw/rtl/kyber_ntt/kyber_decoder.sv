// Turns a place in the schedule into the controls and addresses of one step of all lanes.
// present_o and waddr_o are registers. The other outputs tell the next cycle's step, so that the
// lanes can register their own copies. While advance_i is low, the next step is the present one.
module kyber_decoder #(
  parameter  int Lanes      = 16,
  parameter  int RegionBits = 3,
  localparam int StepBits   = kyber_pkg::LogN - 1 - $clog2(Lanes),
  localparam int AddrBits   = RegionBits + StepBits
) (
  input  logic                  clk_i, rst_ni,
  input  logic                  advance_i,
  input  logic                  issue_i, last_i,  // there is a step; it ends the response
  input  kyber_ntt_pkg::state_t state_i,
  input  logic [StepBits:0]     count_i,
  output kyber_ntt_pkg::step_t  present_o, next_o,
  output logic [StepBits:0]     index_o,  // into the held factor; without its top bit, into a row
  output logic [4*AddrBits-1:0] raddr_o,  // for bank 0's even and odd lanes, then bank 1's
  output logic [2*AddrBits-1:0] waddr_o   // for each bank
);
  localparam logic [2:0] M = 3'($clog2(Lanes));

  kyber_ntt_pkg::pass_t pass;
  kyber_ntt_pkg::op_t   op;
  kyber_ntt_pkg::step_t step;
  logic [2:0]           layer;

  // A step of a layer makes two words in each lane; `position` numbers it, and `upper` picks a or
  // b. A step of any other pass makes one word, which in the plain layout is in bank `odd`.
  logic [StepBits-1:0] position;
  logic                upper, odd, parity;
  logic                taking, forward, layered, mac, basic_product, unrotating, twisting;

  assign pass              = state_i.pass;
  assign op                = state_i.op;
  assign layer             = state_i.layer;
  assign {upper, position} = count_i;
  assign odd               = count_i[0];
  assign parity            = ^position;

  assign taking        = pass.store || pass.load || pass.copy;
  assign forward       = pass.store || pass.load || pass.forward;
  assign layered       = forward || pass.inverse;
  assign mac           = pass.mac_even || pass.mac_odd;
  assign basic_product = pass.gamma || mac;
  assign unrotating    = pass.unrotate || (pass.emit && op.ntt);
  assign twisting      = pass.emit && !op.ntt && !op.basemul;

  // The words of b are in the other bank than those of a and of the sum, which are read with them.
  logic swap;  // the first word is in bank 1
  logic bank;  // where the sum goes; the difference of a butterfly goes to the other bank

  assign swap = forward && layer >= M && parity || pass.inverse && layer > M && parity ||
                basic_product && odd || pass.emit && op.basemul && !odd ||
                twisting && parity == upper;
  assign bank = forward ? (layer > M ? parity : layer == 1 && upper) :
                pass.inverse ? layer >= M && parity :
                odd ^ (pass.gamma || pass.copy && state_i.second);

  // The products of mul and dot stay in the layout of layer 1, where gamma is that layer's twiddle
  // with a sign for each bank. All other transforms come and go in the plain layout.
  logic left, right, rotated_gamma;

  assign left          = pass.forward && layer < M || unrotating;
  assign right         = pass.inverse && layer <= M && !(layer == 1 && op.product);
  assign rotated_gamma = pass.gamma && op.product;

  always_comb begin
    step.take     = issue_i && taking;
    step.emit     = issue_i && pass.emit;
    step.last     = last_i;
    step.hold     = issue_i && pass.gamma;
    step.clear    = !(pass.load || pass.forward || pass.inverse || pass.mac_odd ||
                      pass.mac_even && state_i.summing);
    step.negate   = bank ^ (rotated_gamma && odd);
    step.write    = !issue_i || pass.emit ? 2'b00 : layered ? 2'b11 : {bank, !bank};

    step.route = left ? kyber_ntt_pkg::RouteLeft :
                 right ? kyber_ntt_pkg::RouteRight :
                 swap ? kyber_ntt_pkg::RouteSwapped : kyber_ntt_pkg::RouteStraight;

    step.source.stream    = taking;
    step.source.neighbour = pass.mac_odd;
    step.source.first     = unrotating && !odd;

    if (mac) step.by = pass.mac_odd ? kyber_ntt_pkg::ByHeldOdd : kyber_ntt_pkg::ByHeldEven;
    else if (pass.forward || pass.inverse && layer != 1 || pass.gamma || twisting) begin
      step.by = kyber_ntt_pkg::ByTwiddle;
    end else step.by = kyber_ntt_pkg::ByConstant;

    // A product has lost a factor R, which the twist gives back: so intt must lose it too.
    if (pass.forward) step.row = kyber_ntt_pkg::RowForward | 4'(layer);
    else if (pass.inverse) step.row = kyber_ntt_pkg::RowInverse | 4'(layer);
    else if (twisting) step.row = upper ? kyber_ntt_pkg::RowTwistHigh : kyber_ntt_pkg::RowTwistLow;
    else if (rotated_gamma) step.row = kyber_ntt_pkg::RowForward | 4'd1;
    else if (pass.gamma && upper) step.row = kyber_ntt_pkg::RowGammaHigh;
    else if (pass.gamma) step.row = kyber_ntt_pkg::RowGammaLow;
    else if (pass.load) step.row = 4'(kyber_ntt_pkg::ConstantRoot);
    else if (pass.copy && op.intt) step.row = 4'(kyber_ntt_pkg::ConstantOverR);
    else if (pass.emit && op.basemul) step.row = 4'(kyber_ntt_pkg::ConstantTimesR);
    else step.row = 4'(kyber_ntt_pkg::ConstantOne);
  end

  // `home` keeps the first operand; `own` is the region that the pass writes, and mostly reads.
  logic [2:0]            home, own;
  logic [4*AddrBits-1:0] raddr, raddr_q;
  logic [2*AddrBits-1:0] waddr;
  logic [StepBits:0]     index, index_q;

  assign home = op.matvec ? kyber_ntt_pkg::RegionVector | 3'(state_i.term) :
                op.ntt || op.intt ? kyber_ntt_pkg::RegionSum : kyber_ntt_pkg::RegionA;
  assign own  = pass.inverse || pass.emit || mac ? kyber_ntt_pkg::RegionSum :
                pass.gamma ? kyber_ntt_pkg::RegionA :
                (pass.forward ? upper : state_i.second) ? kyber_ntt_pkg::RegionB : home;

  for (genvar b = 0; b < 2; b++) begin : gen_bank
    logic [StepBits-1:0] offset;
    logic [2:0]          even_region, odd_region;
    logic                reads_b;

    // The layer's own bit goes into `position`, and the bit that comes out below is the bank's.
    for (genvar i = 0; i < StepBits; i++) begin : gen_offset
      localparam logic [7:0] Own = 8'd2 << (M + i), Higher = 8'hfc << (M + i);  // sets of layers
      assign offset[i] = !layered ? count_i[i+1] :
                         Own[layer] ? parity ^ b[0] : Higher[layer] ? count_i[i+1] : count_i[i];
    end

    assign reads_b     = basic_product && odd != b[0];
    assign even_region = reads_b ? kyber_ntt_pkg::RegionB : pass.gamma ? home : own;
    assign odd_region  = reads_b && pass.mac_odd ? kyber_ntt_pkg::RegionA : even_region;

    assign raddr[2*b*AddrBits+:AddrBits]     = AddrBits'({even_region, offset});
    assign raddr[(2*b+1)*AddrBits+:AddrBits] = AddrBits'({odd_region, offset});
    assign waddr[b*AddrBits+:AddrBits]       = AddrBits'({own, offset});
  end

  assign index = op.product && basic_product ? {odd, count_i[StepBits:1]} : count_i;

  assign next_o  = advance_i ? step : present_o;
  assign index_o = advance_i ? index : index_q;
  assign raddr_o = advance_i ? raddr : raddr_q;

  // Merged with the held RAM's address register, this one would keep that RAM out of block RAM.
  kyber_local_reg #(.Width(StepBits + 1)) u_index (.clk_i, .d_i(index_o), .q_o(index_q));

  always_ff @(posedge clk_i) begin
    {present_o, raddr_q} <= {next_o, raddr_o};
    if (advance_i) waddr_o <= waddr;
    if (!rst_ni) {present_o.take, present_o.emit} <= '0;
  end

  logic unused_idle;
  assign unused_idle = pass.idle;
endmodule
