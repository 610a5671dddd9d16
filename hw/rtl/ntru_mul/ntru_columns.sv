// Holds the polynomial b, and reads it a word a cycle, skewed as toeplitz_kernel wants it. Each
// stage has a memory of its own, so that the address is delayed instead of the data.
// Latency: slice s of word word_i comes 2 + s cycles later. The user registers it.
module ntru_columns #(
  parameter  int unsigned Width     = 416,
  parameter  int unsigned Words     = 22,
  parameter  int unsigned Stages    = 8,
  localparam int unsigned AddrWidth = $clog2(Words)
) (
  input  logic                 clk_i,
  input  logic                 load_i,
  input  logic [AddrWidth-1:0] word_i,  // is read, and written if load_i is set
  input  logic [Width-1:0]     data_i,
  output logic [Width-1:0]     data_o
);
  localparam int unsigned SliceWidth = Width / Stages;
  // Narrow banks map to LUT RAM where a device has it, which is smaller and faster than block RAM.
  localparam int unsigned BankWidth  = 12;

  logic [(Stages+1)*AddrWidth-1:0] addresses_q;

  always_ff @(posedge clk_i) addresses_q <= {addresses_q[Stages*AddrWidth-1:0], word_i};

  for (genvar s = 0; s < Stages; s++) begin : gen_stage
    logic [AddrWidth-1:0] address;
    assign address = addresses_q[(s+1)*AddrWidth+:AddrWidth];

    for (genvar b = 0; b < SliceWidth; b += BankWidth) begin : gen_bank
      localparam int unsigned Low  = s * SliceWidth + b;
      localparam int unsigned Bits = SliceWidth - b < BankWidth ? SliceWidth - b : BankWidth;

      (* no_rw_check *) logic [Bits-1:0] bank[Words];

      always_ff @(posedge clk_i) if (load_i) bank[word_i] <= data_i[Low+:Bits];
      assign data_o[Low+:Bits] = bank[address];
    end
  end
endmodule
