// Turns AXI4-Stream beats of 16-bit coefficients into words of Lanes coefficients, Width bits each.
// A word may take several beats; each polynomial starts a word, and its last is padded with zeros.
// Latency: none if a word is one beat, else 1 cycle after the word's last beat.
module ntru_gather #(
  parameter int unsigned N         = 701,
  parameter int unsigned Width     = 13,
  parameter int unsigned BeatLanes = 2,
  parameter int unsigned Lanes     = 8
) (
  input  logic                    clk_i, rst_ni,
  input  logic                    valid_i,
  output logic                    ready_o,
  input  logic [16*BeatLanes-1:0] data_i,
  output logic                    valid_o,
  input  logic                    ready_i,
  output logic [Lanes*Width-1:0]  data_o
);
  localparam int unsigned Beats    = (N + BeatLanes - 1) / BeatLanes;
  localparam int unsigned Parts    = Lanes / BeatLanes;
  localparam int unsigned PartBits = BeatLanes * Width;

  if (Lanes != BeatLanes << $clog2(Parts)) begin : gen_check_lanes
    $error("ntru_gather: Lanes must be the coefficients of a beat times a power of two");
  end

  logic [PartBits-1:0] part;
  logic                unused_high_bits;

  for (genvar l = 0; l < BeatLanes; l++) begin : gen_lane
    assign part[l*Width+:Width] = data_i[16*l+:Width];
  end
  assign unused_high_bits = ^data_i;

  if (Parts == 1) begin : gen_wires
    logic unused_clock;
    assign unused_clock               = clk_i ^ rst_ni;
    assign {valid_o, ready_o, data_o} = {valid_i, ready_i, part};
  end else begin : gen_register
    localparam int unsigned CountWidth = $clog2(Beats), IndexWidth = $clog2(Parts);

    logic [CountWidth-1:0] beat_q;
    logic [IndexWidth-1:0] index;
    logic                  last;

    assign index   = beat_q[IndexWidth-1:0];
    assign last    = beat_q == CountWidth'(Beats - 1);
    assign ready_o = !valid_o || ready_i;

    always_ff @(posedge clk_i) begin
      if (ready_o) begin
        for (int p = 0; p < Parts; p++) begin
          if (last && p > (Beats - 1) % Parts) data_o[p*PartBits+:PartBits] <= '0;
          else if (index == IndexWidth'(p)) data_o[p*PartBits+:PartBits] <= part;
        end
        valid_o <= valid_i && (last || &index);
        if (valid_i) beat_q <= last ? '0 : beat_q + 1'b1;
      end
      if (!rst_ni) {valid_o, beat_q} <= '0;
    end
  end
endmodule
