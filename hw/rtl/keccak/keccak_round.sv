// One round of Keccak-f[1600], with no register. Lane (x, y) is bits 64·(5y + x) and up, so byte i
// of a block is bits 8i and up. constant_i[j] is bit 2^j - 1 of the round's constant.
module keccak_round (
  input  logic [keccak_pkg::StateBits-1:0] state_i,
  input  logic [6:0]                       constant_i,
  output logic [keccak_pkg::StateBits-1:0] state_o
);
  localparam int unsigned PlaneBits = 5 * 64;

  logic [PlaneBits-1:0]             parity, theta;
  logic [keccak_pkg::StateBits-1:0] moved_state, moved_theta;  // theta's two terms, after rho and pi
  logic [keccak_pkg::StateBits-1:0] mixed;
  logic [63:0]                      iota;

  function automatic logic [63:0] turned(input logic [63:0] lane, input integer bits);
    turned = lane << bits | lane >> (64 - bits);
  endfunction

  assign parity = state_i[0+:PlaneBits] ^ state_i[PlaneBits+:PlaneBits] ^ state_i[2*PlaneBits+:PlaneBits]
                ^ state_i[3*PlaneBits+:PlaneBits] ^ state_i[4*PlaneBits+:PlaneBits];

  for (genvar x = 0; x < 5; x++) begin : gen_x
    assign theta[64*x+:64] = parity[64*((x+4)%5)+:64] ^ turned(parity[64*((x+1)%5)+:64], 1);

    for (genvar y = 0; y < 5; y++) begin : gen_y
      localparam int unsigned Turn = keccak_pkg::rotation(x, y);
      localparam int unsigned To   = 5 * ((2 * x + 3 * y) % 5) + y;

      assign moved_state[64*To+:64] = turned(state_i[64*(5*y+x)+:64], Turn);
      assign moved_theta[64*To+:64] = turned(theta[64*x+:64], Turn);
    end
  end

  for (genvar y = 0; y < 5; y++) begin : gen_plane
    keccak_chi u_chi (
      .a_i(moved_state[y*PlaneBits+:PlaneBits]), .b_i(moved_theta[y*PlaneBits+:PlaneBits]),
      .plane_o(mixed[y*PlaneBits+:PlaneBits])
    );
  end

  for (genvar z = 0; z < 64; z++) begin : gen_iota
    if ((z & (z + 1)) == 0) begin : gen_set
      assign iota[z] = constant_i[$clog2(z+1)];
    end else begin : gen_clear
      assign iota[z] = 1'b0;
    end
  end

  assign state_o = {mixed[keccak_pkg::StateBits-1:64], mixed[63:0] ^ iota};
endmodule
