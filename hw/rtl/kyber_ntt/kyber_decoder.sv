// Turns a place in the schedule into the controls and addresses of one step of all lanes.
// Latency: 1 cycle; the outputs are registers, which keep their values while advance_i is low.
module kyber_decoder #(
  parameter  int Lanes      = 16,
  parameter  int RegionBits = 3,
  localparam int StepBits   = kyber_pkg::LogN - 1 - $clog2(Lanes),
  localparam int AddrBits   = RegionBits + StepBits
) (
  input  logic                  clk_i, rst_ni,
  input  logic                  advance_i,
  input  logic                  issue_i, last_i, ended_i,
  input  kyber_ntt_pkg::state_t state_i,
  input  logic [StepBits:0]     count_i,
  output kyber_ntt_pkg::step_t  step_o,
  output logic [StepBits:0]     index_o,  // into the held factor, and without its top bit into a row
  output logic [4*AddrBits-1:0] raddr_o,  // for bank 0's even and odd lanes, then bank 1's
  output logic [2*AddrBits-1:0] waddr_o   // for each bank
);
  localparam logic [2:0] M = 3'($clog2(Lanes));

  kyber_ntt_pkg::step_t step;
  logic [StepBits:0]    index, span;
  logic [StepBits-1:0]  position, below, first_offset, second_offset;
  logic [2:0]           home, first_region, second_region, write_region;
  logic [AddrBits-1:0]  first_read, second_read, odd_read, first_write, second_write;
  logic                 upper, odd, parity;
  logic                 swap;       // the first word is in bank 1
  logic                 butterfly;  // the step makes two words; a flat step makes one
  logic                 bank;       // where the sum goes; a butterfly's difference goes to the other

  assign {upper, position} = count_i;
  assign odd               = count_i[0];
  assign parity            = ^position;

  // Where the first operand is kept.
  assign home = state_i.matvec ? kyber_ntt_pkg::RegionVector | 3'(state_i.term) :
                state_i.ntt || state_i.intt ? kyber_ntt_pkg::RegionSum : kyber_ntt_pkg::RegionA;

  // The words of b lie in the opposite banks to those of a and of the sum, which are read beside them.
  always_comb begin
    step          = '0;
    step.row      = kyber_ntt_pkg::RowOne;
    index         = count_i;
    butterfly     = 1'b0;
    swap          = odd;
    bank          = odd;
    first_region  = kyber_ntt_pkg::RegionSum;
    second_region = kyber_ntt_pkg::RegionSum;
    write_region  = kyber_ntt_pkg::RegionSum;

    case (state_i.pass)
      kyber_ntt_pkg::Store, kyber_ntt_pkg::Forward: begin
        butterfly     = 1'b1;
        step.take     = state_i.layer == 7;
        step.clear    = state_i.pass == kyber_ntt_pkg::Store;
        step.route    = state_i.layer < M ? kyber_ntt_pkg::RouteLeft : kyber_ntt_pkg::RouteStraight;
        swap          = state_i.layer >= M && parity;
        bank          = state_i.layer > M ? parity : state_i.layer == 1 && upper;
        first_region  = (step.take ? state_i.second : upper) ? kyber_ntt_pkg::RegionB : home;
        second_region = first_region;
        write_region  = first_region;
        if (!step.clear) step.row = kyber_ntt_pkg::RowForward | 5'(state_i.layer);
      end
      kyber_ntt_pkg::Inverse: begin
        butterfly = 1'b1;
        step.row  = kyber_ntt_pkg::RowInverse | 5'(state_i.layer);
        swap      = state_i.layer > M && parity;
        bank      = state_i.layer >= M && parity;
        if (state_i.layer <= M && !(state_i.layer == 1 && state_i.product)) begin
          step.route = kyber_ntt_pkg::RouteRight;
        end
      end
      kyber_ntt_pkg::Copy: begin
        step.take    = 1'b1;
        step.clear   = 1'b1;
        bank         = odd ^ state_i.second;
        write_region = state_i.second ? kyber_ntt_pkg::RegionB : home;
        if (state_i.intt) step.row = kyber_ntt_pkg::RowOverR;  // as the twist expects of a product
      end
      kyber_ntt_pkg::Gamma: begin
        step.hold     = 1'b1;
        step.clear    = 1'b1;
        bank          = !odd;
        first_region  = home;
        second_region = kyber_ntt_pkg::RegionB;
        write_region  = kyber_ntt_pkg::RegionA;
        step.row      = upper ? kyber_ntt_pkg::RowGammaHigh : kyber_ntt_pkg::RowGammaLow;
        if (state_i.product) begin
          // In the layout of layer 1, gamma is that layer's twiddle, with a sign for each bank.
          step.row    = kyber_ntt_pkg::RowForward + 1'b1;
          step.negate = {2{odd}};
          index       = {odd, count_i[StepBits:1]};
        end
      end
      kyber_ntt_pkg::MacEven, kyber_ntt_pkg::MacOdd: begin
        step.use_held = 1'b1;
        step.use_odd  = state_i.pass == kyber_ntt_pkg::MacOdd;
        step.clear    = !step.use_odd && !state_i.summing;
        second_region = kyber_ntt_pkg::RegionB;
        if (step.use_odd) step.source = kyber_ntt_pkg::FromNeighbour;
        if (state_i.product) index = {odd, count_i[StepBits:1]};
      end
      default: begin  // Unrotate and Emit
        step.clear = 1'b1;
        step.emit  = state_i.pass == kyber_ntt_pkg::Emit;
        step.last  = last_i && ended_i;
        if (state_i.ntt || (state_i.matvec && !step.emit)) begin
          step.route    = kyber_ntt_pkg::RouteLeft;
          step.source   = odd ? kyber_ntt_pkg::FromSecond : kyber_ntt_pkg::FromFirst;
          swap          = 1'b0;
          first_region  = home;
          second_region = home;
          write_region  = home;
        end else if (state_i.basemul) begin
          step.row = kyber_ntt_pkg::RowTimesR;
          swap     = !odd;
        end else begin
          step.row = upper ? kyber_ntt_pkg::RowTwistHigh : kyber_ntt_pkg::RowTwistLow;
          swap     = !(parity ^ upper);
        end
      end
    endcase

    if (swap) step.route = kyber_ntt_pkg::RouteSwapped;
    if (step.take) step.source = kyber_ntt_pkg::FromInput;
    if (butterfly) step.negate = {!bank, bank};
    step.write = butterfly ? 2'b11 : {bank, !bank};
    if (step.emit) step.write = '0;
    if (!issue_i) {step.write, step.hold, step.take, step.emit} = '0;
  end

  // A butterfly's words differ in the bit `span` of their place; `position` gives the other bits.
  assign span          = state_i.layer > M ? 1 << (state_i.layer - M) : 1;
  assign below         = StepBits'(span - 1'b1);
  assign first_offset  = butterfly ? (position & below) >> 1 | (position & ~below) : count_i[StepBits:1];
  assign second_offset = butterfly ? first_offset | span[StepBits:1] : first_offset;

  assign first_read   = AddrBits'({first_region, first_offset});
  assign second_read  = AddrBits'({second_region, second_offset});
  assign odd_read     = step.use_odd ? AddrBits'({kyber_ntt_pkg::RegionA, second_offset}) : second_read;
  assign first_write  = AddrBits'({write_region, first_offset});
  assign second_write = AddrBits'({write_region, second_offset});

  always_ff @(posedge clk_i) begin
    if (advance_i) begin
      step_o  <= step;
      index_o <= index;
      raddr_o <= swap ? {{2{first_read}}, odd_read, second_read} : {odd_read, second_read, {2{first_read}}};
      waddr_o <= swap ? {first_write, second_write} : {second_write, first_write};
    end
    if (!rst_ni) {step_o.take, step_o.emit} <= '0;
  end
endmodule
