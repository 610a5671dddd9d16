// What the schedule of kyber_ntt tells its datapath.
//
// With 2^m lanes, coefficient i of a polynomial is at first in lane i mod 2^m. The other bits of i
// give its place in that lane: a bank (0 or 1), and an offset within one region of the bank.
//   plain:   the bank is bit m of i, and the offset the bits above it.
//   skewed:  the bank is the parity of bits m to 7, so a butterfly on any of them spans the banks.
//   rotated: as plain, but bits m to 1 are rotated until the layer's own bit picks the bank.
package kyber_ntt_pkg;
  localparam int Loop = 5;  // cycles from a step until a step that may read what it wrote

  // The passes over a polynomial; one is set at a time.
  typedef struct packed {
    logic idle;
    logic store;     // take the first half of an operand
    logic load;      // take its second half, which is layer 7 of the NTT
    logic forward;   // one of the layers 6 to 1
    logic unrotate;  // put a transform into the plain layout
    logic copy;      // take an operand that is in the NTT domain
    logic gamma;     // multiply b by the roots of the base product, and hold a as a factor
    logic mac_even;  // sum += a0 * (b0, b1)
    logic mac_odd;   // sum += a1 * (gamma * b1, b0)
    logic inverse;   // one of the layers 1 to 7 of the inverse NTT
    logic emit;      // scale the result and send it
  } pass_t;

  // mul and dot are both `product`, and rowvec is `matvec`.
  typedef struct packed {logic product, ntt, intt, basemul, matvec;} op_t;

  typedef struct packed {
    pass_t      pass;
    op_t        op;
    logic [2:0] layer;    // the bit of the index that a butterfly spans
    logic [1:0] term;     // of a row of matvec
    logic       second;   // the operand being taken is b
    logic       summing;  // an earlier term is in the sum
  } state_t;

  // Regions of the banks. gamma * b overwrites a. The vector of matvec starts at RegionVector.
  localparam logic [2:0] RegionA = 0, RegionB = 1, RegionSum = 2, RegionVector = 4;

  // What the lanes multiply by.
  localparam logic [1:0] ByTwiddle = 0, ByConstant = 1, ByHeldEven = 2, ByHeldOdd = 3;

  // Rows of twiddles: forward layers 1 to 6 and inverse layers 2 to 7 add their number, and the
  // rows left over hold the two halves of the twist and of gamma.
  localparam logic [3:0] RowForward = 0, RowInverse = 8;
  localparam logic [3:0] RowTwistLow = 0, RowTwistHigh = 8, RowGammaLow = 7, RowGammaHigh = 9;

  // Constants, named by the low bits of the row. The root of -1 is the twiddle of layer 7.
  localparam logic [1:0] ConstantOverR = 0, ConstantOne = 1, ConstantTimesR = 2, ConstantRoot = 3;

  // Which words of the banks a lane gets: its own two, or two of other lanes.
  localparam logic [1:0] RouteStraight = 0, RouteSwapped = 1, RouteLeft = 2, RouteRight = 3;

  // What is multiplied, if not the lane's second word.
  typedef struct packed {logic stream, neighbour, first;} source_t;

  // One step of all lanes, but for its addresses.
  typedef struct packed {
    logic [1:0] route;
    source_t    source;
    logic [1:0] by;
    logic [3:0] row;
    logic       hold;               // the first word becomes the held factor
    logic       clear;              // add to zero, not to the first word
    logic       negate;             // bank 0 gets the difference, and bank 1 the sum
    logic [1:0] write;              // for each bank
    logic       take, emit, last;   // the step takes input; gives output; ends the response
  } step_t;
endpackage
