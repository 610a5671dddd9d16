// Packs the words of a ternary polynomial, five digits to a byte and Bytes bytes to a chunk.
// count_o says how many bytes of a chunk belong to the packed form; the last may have none.
module ntru_pack_digits #(
  parameter  int unsigned N         = 701,
  parameter  int unsigned Lanes     = 32,
  parameter  int unsigned Bytes     = 4,  // a power of two
  localparam int unsigned CountBits = $clog2(Bytes + 1)
) (
  input  logic                 clk_i, rst_ni,
  input  logic                 valid_i, last_i,
  output logic                 ready_o,
  input  logic [2*Lanes-1:0]   data_i,
  output logic                 valid_o, last_o,
  input  logic                 ready_i,
  output logic [8*Bytes-1:0]   data_o,
  output logic [CountBits-1:0] count_o
);
  localparam int unsigned Total = ntru_kem_pkg::trit_bytes(N), LeftBits = $clog2(Total + 1);

  // What each three digits are worth, if the first weighs power.
  function automatic logic [8*64-1:0] worth_table(int unsigned power);
    int unsigned worth;
    for (int unsigned i = 0; i < 64; i++) begin
      worth = 0;
      for (int unsigned j = 0; j < 3; j++) worth = worth + 3 ** j * (i[2*j+1] ? 2 : i[2*j] ? 1 : 0);
      worth_table[8*i+:8] = 8'(power * worth);
    end
  endfunction

  localparam logic [8*64-1:0] Low = worth_table(1), High = worth_table(27);

  logic [10*Bytes-1:0] digits;
  logic [LeftBits-1:0] left_q;
  logic                valid, last, whole;

  gearbox #(.InWidth(2 * Lanes), .OutWidth(10 * Bytes)) u_chunks (
    .clk_i, .rst_ni, .valid_i, .ready_o, .data_i, .last_i,
    .valid_o(valid), .ready_i, .data_o(digits), .last_o(last)
  );

  for (genvar b = 0; b < Bytes; b++) begin : gen_byte
    logic [7:0] low_q, high_q;

    always_ff @(posedge clk_i) begin
      if (ready_i) begin
        low_q  <= Low[{digits[10*b+:6], 3'd0}+:8];
        high_q <= High[{2'd0, digits[10*b+6+:4], 3'd0}+:8];
      end
    end

    assign data_o[8*b+:8] = low_q + high_q;
  end

  assign whole = left_q[LeftBits-1:CountBits-1] != '0;

  always_ff @(posedge clk_i) begin
    if (ready_i) begin
      {valid_o, last_o} <= {valid, last};
      count_o           <= whole ? CountBits'(Bytes) : CountBits'(left_q);
      if (valid) left_q <= last ? LeftBits'(Total) : whole ? left_q - LeftBits'(Bytes) : '0;
    end
    if (!rst_ni) {valid_o, left_q} <= {1'b0, LeftBits'(Total)};
  end
endmodule
