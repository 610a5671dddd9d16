// Routes each beat of a request to the units that need its field. loaded_o rises behind the last.
// Only the three unpackers can make a beat wait, and none of them waits for anything else.
module saber_kem_request #(
  parameter int unsigned Rank      = 3,
  parameter int unsigned TailBits  = 4,
  parameter int unsigned IndexBits = 7
) (
  input  logic                 clk_i, rst_ni,
  input  kem_pkg::op_e         op_i,
  input  logic                 valid_i,
  output logic                 ready_o,
  input  logic [IndexBits-1:0] index_i,
  output logic                 secret_valid_o, vector_valid_o, tail_valid_o,
  input  logic                 secret_ready_i, vector_ready_i, tail_ready_i,
  output logic                 rho_o, seed_o, store_o,
  output logic                 loaded_o
);
  localparam int unsigned SecretBeats = Rank * saber_pkg::CoeffBits;
  localparam int unsigned VectorBeats = Rank * saber_kem_pkg::RoundedBits;
  localparam int unsigned RhoBeat     = SecretBeats + VectorBeats;  // in a secret key

  localparam logic [6:0] Secret = 7'd1, Vector = 7'd2, Tail = 7'd4, Rho = 7'd8, Seed = 7'd16, Store = 7'd32;
  localparam logic [6:0] Last = 7'd64;

  logic [2:0]           field_q;
  logic [6:0]           route;
  logic [IndexBits-1:0] last_beat;
  logic                 take;

  always_comb begin
    case ({op_i, field_q})
      {kem_pkg::Keygen, 3'd0}: {route, last_beat} = {Seed, IndexBits'(0)};
      {kem_pkg::Keygen, 3'd1}: {route, last_beat} = {Store | Last, IndexBits'(2)};  // sigma, z

      {kem_pkg::Encaps, 3'd0}: {route, last_beat} = {Vector | Store, IndexBits'(VectorBeats - 1)};
      {kem_pkg::Encaps, 3'd1}: {route, last_beat} = {Rho | Store, IndexBits'(VectorBeats)};
      {kem_pkg::Encaps, 3'd2}: {route, last_beat} = {Seed | Last, IndexBits'(VectorBeats + 1)};

      {kem_pkg::Decaps, 3'd0}: {route, last_beat} = {Secret, IndexBits'(SecretBeats - 1)};
      {kem_pkg::Decaps, 3'd1}: {route, last_beat} = {Vector, IndexBits'(RhoBeat - 1)};
      {kem_pkg::Decaps, 3'd2}: {route, last_beat} = {Seed, IndexBits'(RhoBeat)};
      {kem_pkg::Decaps, 3'd3}: {route, last_beat} = {Store, IndexBits'(RhoBeat + 2)};  // H(pk), z
      {kem_pkg::Decaps, 3'd4}: {route, last_beat} = {Vector | Store, IndexBits'(RhoBeat + 2 + VectorBeats)};
      default: {route, last_beat} = {Tail | Store | Last, IndexBits'(RhoBeat + 2 + VectorBeats + TailBits)};
    endcase
  end

  assign ready_o = (route[2:0] & ~{tail_ready_i, vector_ready_i, secret_ready_i}) == '0;
  assign take    = valid_i && ready_o;
  assign store_o = take && (route & Store) != '0;

  assign {seed_o, rho_o, tail_valid_o, vector_valid_o, secret_valid_o} = valid_i ? route[4:0] : '0;

  always_ff @(posedge clk_i) begin
    if (take && index_i == last_beat) begin
      field_q  <= field_q + 1'b1;
      loaded_o <= (route & Last) != '0;
    end
    if (!rst_ni) begin
      field_q  <= '0;
      loaded_o <= 1'b0;
    end
  end
endmodule
