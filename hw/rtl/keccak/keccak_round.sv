// One round of Keccak-f[1600], with no register. Lane (x, y) is bits 64·(5y + x) and up, so byte i
// of a block is bits 8i and up. constant_i[j] is bit 2^j - 1 of the round's constant.
module keccak_round (
  input  logic [keccak_pkg::StateBits-1:0] state_i,
  input  logic [6:0]                       constant_i,
  output logic [keccak_pkg::StateBits-1:0] state_o
);
  logic [5*64-1:0]                  parity, theta;
  logic [keccak_pkg::StateBits-1:0] moved;  // after theta, rho and pi
  logic [63:0]                      iota;

  assign parity = state_i[0+:320] ^ state_i[320+:320] ^ state_i[640+:320] ^ state_i[960+:320] ^ state_i[1280+:320];

  for (genvar z = 0; z < 64; z++) begin : gen_iota
    if ((z & (z + 1)) == 0) begin : gen_set
      assign iota[z] = constant_i[$clog2(z+1)];
    end else begin : gen_clear
      assign iota[z] = 1'b0;
    end
  end

  for (genvar x = 0; x < 5; x++) begin : gen_x
    assign theta[64*x+:64] = parity[64*((x+4)%5)+:64] ^ {parity[64*((x+1)%5)+:63], parity[64*((x+1)%5)+63]};

    for (genvar y = 0; y < 5; y++) begin : gen_y
      localparam int unsigned Turn = keccak_pkg::rotation(x, y);
      logic [63:0] lane;

      assign lane = state_i[64*(5*y+x)+:64] ^ theta[64*x+:64];
      assign moved[64*(5*((2*x+3*y)%5)+y)+:64] = lane << Turn | lane >> (64 - Turn);
      assign state_o[64*(5*y+x)+:64] = moved[64*(5*y+x)+:64] ^ (x + y == 0 ? iota : '0)
          ^ (~moved[64*(5*y+(x+1)%5)+:64] & moved[64*(5*y+(x+2)%5)+:64]);
    end
  end
endmodule
