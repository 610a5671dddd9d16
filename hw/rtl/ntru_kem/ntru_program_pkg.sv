// The three operations, as programs. A step moves one polynomial, or one string of bytes, from a
// source to its sinks. The multiplier, the inverter, the sorter and the hash work on meanwhile, and
// a step that needs one of them waits for it.
package ntru_program_pkg;
  typedef struct packed {
    logic [3:0] field;
    logic [1:0] store_slot, load_slot;
    logic       last, close, hash, pack_trits, pack_wide, push, binary, invert, multiply, store;
    logic       check, tally, total, scale, difference, prefix, plus, ternary;
    logic       trim, one, negate, load;
    logic       offset, digits, product, digest, cipher, secret, keys, trits, iid, wide;
  } step_t;

  localparam int unsigned StepBits = 40;

  // The flags of step_t, from its lowest bit up. First the sources; a step has at most one.
  localparam logic [StepBits-1:0]
    Wide       = 1,                // from the request: packed coefficients, which sum to zero
    Iid        = Wide << 1,        // ... a digit from each byte
    Trits      = Iid << 1,         // ... five digits from each byte
    Keys       = Trits << 1,       // ... keys, which go to the sorter
    Secret     = Keys << 1,        // ... the bytes of z
    Cipher     = Secret << 1,      // ... the bytes of the ciphertext
    Digest     = Cipher << 1,      // the shared secret
    Product    = Digest << 1,      // the oldest product
    Digits     = Product << 1,     // the result of the inverter, of the sorter or of Push
    Offset     = Digits << 1,      // minus the last coefficient of the step before, in all places
    // What is done to it, in this order.
    Load       = Offset << 1,      // add a slot
    Negate     = Load << 1,        // ... or subtract it
    One        = Negate << 1,      // add the polynomial 1
    Trim       = One << 1,         // clear the last coefficient
    Ternary    = Trim << 1,        // take it mod 3; the next six flags need this one
    Plus       = Ternary << 1,     // negate the even places if the last tally was negative
    Prefix     = Plus << 1,        // divide by x - 1 mod 3
    Difference = Prefix << 1,      // multiply by x - 1
    Scale      = Difference << 1,  // multiply by -3
    Total      = Scale << 1,       // the next Offset is the sum of the digits instead
    Tally      = Total << 1,       // HPS: count the weight. HRSS: correlate neighbours
    Check      = Tally << 1,       // reject unless it is ternary
    // The sinks. One that can stall, Multiply or a Pack, goes with no other but Store.
    Store      = Check << 1,
    Multiply   = Store << 1,       // every second operand starts a product
    Invert     = Multiply << 1,    // mod 3
    Binary     = Invert << 1,      // ... or mod 2
    Push       = Binary << 1,
    PackWide   = Push << 1,
    PackTrits  = PackWide << 1,
    Hash       = PackTrits << 1,   // the bytes go to the hash, and not to the response
    Close      = Hash << 1,        // they end a message or a result
    Last       = Close << 1;

  // Where a source lies in the request, unless it is at the start.
  localparam logic [3:0] FieldG = 1, FieldSeed = 2, FieldR = 3, FieldM = 4, FieldInverse3 = 5,
                         FieldInverseQ = 6, FieldSecret = 7, FieldCipher = 8;

  // The four slots, as key generation uses them and as the other operations do.
  localparam logic [1:0] A = 0, V = 1, F = 2, G = 3;
  localparam logic [1:0] C = 0, H = 1, M = 2, R = 3;

  function automatic logic [StepBits-1:0] at(logic [3:0] field);
    at = {field, 36'd0};
  endfunction

  function automatic logic [StepBits-1:0] load(logic [1:0] slot);
    load = Load | {6'd0, slot, 32'd0};
  endfunction

  function automatic logic [StepBits-1:0] store(logic [1:0] slot);
    store = Store | {4'd0, slot, 34'd0};
  endfunction

  localparam logic [StepBits-1:0] Sample  = Iid | Trim | Ternary;
  localparam logic [StepBits-1:0] SampleF = Sample | Plus;  // HPS ignores Plus
  localparam logic [StepBits-1:0] Lift    = Offset | load(M) | Ternary | Prefix | Difference;
  localparam logic [StepBits-1:0] ReduceM = Offset | load(M) | Ternary | store(M);

  // Key generation needs a = -G f, its inverse v mod 2, and the squares of f and G, which are made
  // while the sorter or the inverter works. f is inverted mod 3 during Newton's rounds.
  localparam InvertA = {
    load(G) | Multiply,
    Product | store(A) | Invert | Binary,
    load(G) | Multiply
  };
  localparam FirstRound = {
    Digits | store(V) | Multiply,
    SampleF | Invert
  };
  localparam HpsStart = {
    Keys | at(FieldG),
    {3{SampleF | Multiply}},
    Product | store(F),
    Digits | Ternary | Scale | store(G) | Multiply,
    InvertA,
    load(A) | Multiply,
    Product | store(G),
    FirstRound
  };
  localparam HrssStart = {
    Sample | Tally,
    SampleF | Multiply,
    Sample | at(FieldG) | Tally,
    Sample | at(FieldG) | Plus | Difference | Scale | store(G) | Multiply,
    Sample | Tally,
    InvertA,
    SampleF | Multiply,
    Product | store(G),
    SampleF | Multiply,
    load(A) | Multiply,
    Product | store(F),
    FirstRound
  };

  // A round begins while the product a v is made. With e = 1 + a v it starts v e, or v (e + e e).
  // Adding that to v doubles, or triples, the bits in which v is -1 / a.
  localparam Double = {
    load(V) | Multiply,
    Product | One | Multiply
  };
  localparam Triple = {
    Product | One | store(A) | Multiply,
    load(A) | Multiply,
    load(V) | Multiply,
    Product | load(A) | Multiply
  };
  localparam NextRound = {
    load(A) | Multiply,
    Product | load(V) | store(V) | Multiply
  };

  // h = v G G waits in a slot, so that a slow reader cannot make the queue of products overflow.
  localparam KeyPair = {
    load(G) | Multiply,
    Product | load(V) | store(V) | Multiply,
    load(F) | Multiply,
    load(V) | Multiply,
    Product | store(A),
    load(A) | Trim | PackWide | Close,
    SampleF | PackTrits,
    Digits | PackTrits,
    Product | store(V),
    Offset | load(V) | PackWide,
    Secret | at(FieldSeed) | Close | Last
  };

  localparam HpsKeygen  = {HpsStart, {2{Double, NextRound}}, Triple, KeyPair};
  localparam HrssKeygen = {HrssStart, {3{Double, NextRound}}, Double, KeyPair};

  localparam Ciphertext = {
    Product | load(M) | Trim | PackWide | Close,
    Digest | Close | Last
  };
  localparam HpsEncaps = {
    Wide | Multiply,
    Keys | at(FieldM),
    Iid | at(FieldR) | Trim | Multiply,
    Iid | at(FieldR) | Trim | PackTrits | Hash,
    Digits | store(M) | PackTrits | Hash | Close,
    Ciphertext
  };
  localparam HrssEncaps = {
    Wide | Multiply,
    Iid | at(FieldR) | Trim | Multiply,
    Iid | at(FieldR) | Trim | PackTrits | Hash,
    Sample | at(FieldM) | Total | store(M) | PackTrits | Hash | Close,
    Lift | store(M),
    Ciphertext
  };

  // Decapsulation starts m = (c f mod 3) (1 / f), and then r = (Lift(m) - c) (-1 / h).
  localparam Message = {
    Trits | Trim | Multiply,
    Wide | at(FieldCipher) | store(C) | Multiply,
    Secret | at(FieldSecret) | Hash,
    Cipher | at(FieldCipher) | Hash | Close,
    Trits | at(FieldInverse3) | Trim | Multiply,
    Product | Ternary | Multiply,
    Wide | at(FieldInverseQ) | Trim | store(H),
    load(H) | Negate | Multiply
  };
  localparam SharedSecret = {
    Product | store(R),
    Offset | load(R) | Check | PackTrits | Hash,
    load(M) | PackTrits | Hash | Close,
    Digest | Close | Last
  };
  localparam HpsDecaps = {
    Message,
    Product | Ternary | store(M),
    ReduceM | Tally | Push,
    Digits | load(C) | Negate | Multiply,
    SharedSecret
  };
  localparam HrssDecaps = {
    Message,
    Product | Ternary | Total | store(M),
    Lift | Push,
    Digits | load(C) | Negate | Multiply,
    load(M),
    ReduceM,
    SharedSecret
  };

  // A program's first step is its highest.
  localparam HpsPrograms  = {HpsKeygen, HpsEncaps, HpsDecaps};
  localparam HrssPrograms = {HrssKeygen, HrssEncaps, HrssDecaps};
endpackage
