// The reverse of ntru_gather: words of Lanes coefficients become beats of 16-bit coefficients.
// last_i marks a polynomial's last word, whose beats of padding are dropped. No latency.
module ntru_scatter #(
  parameter int unsigned N         = 701,
  parameter int unsigned Width     = 13,
  parameter int unsigned BeatLanes = 2,
  parameter int unsigned Lanes     = 8
) (
  input  logic                    clk_i, rst_ni,
  input  logic                    valid_i, last_i,
  output logic                    ready_o,
  input  logic [Lanes*Width-1:0]  data_i,
  output logic                    valid_o, last_o,
  input  logic                    ready_i,
  output logic [16*BeatLanes-1:0] data_o
);
  localparam int unsigned Beats    = (N + BeatLanes - 1) / BeatLanes;
  localparam int unsigned Parts    = Lanes / BeatLanes;
  localparam int unsigned PartBits = BeatLanes * Width;

  logic [PartBits-1:0] part;

  if (Parts == 1) begin : gen_wires
    logic unused_clock;
    assign unused_clock            = clk_i ^ rst_ni;
    assign {last_o, ready_o, part} = {last_i, ready_i, data_i};
  end else begin : gen_select
    localparam int unsigned IndexWidth = $clog2(Parts);

    logic [IndexWidth-1:0] index_q;

    assign last_o  = last_i && index_q == IndexWidth'((Beats - 1) % Parts);
    assign ready_o = ready_i && (last_o || &index_q);

    always_comb begin
      part = '0;
      for (int p = 0; p < Parts; p++) begin
        if (index_q == IndexWidth'(p)) part = data_i[p*PartBits+:PartBits];
      end
    end

    always_ff @(posedge clk_i) begin
      if (valid_i && ready_i) index_q <= last_o ? '0 : index_q + 1'b1;
      if (!rst_ni) index_q <= '0;
    end
  end

  assign valid_o = valid_i;

  for (genvar l = 0; l < BeatLanes; l++) begin : gen_lane
    assign data_o[16*l+:16] = 16'(part[l*Width+:Width]);
  end
endmodule
