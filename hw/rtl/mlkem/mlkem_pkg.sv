// The parameter sets of FIPS 203, and the layouts that the units of mlkem share.
package mlkem_pkg;
  // A polynomial moves as a burst: Words words of Lanes coefficients, in consecutive cycles.
  // In plain order, word i holds coefficients 8i to 8i + 7. In folded order, which is that of the
  // transform's outer layer, it holds four from 4i up and then four from 128 + 4i up.
  localparam int Lanes     = 8;
  localparam int Words     = 256 / Lanes;
  localparam int IndexBits = $clog2(Words);

  localparam int BeatBits = 256;  // every field of a key or ciphertext is whole beats
  localparam int AddrBits = 8;
  localparam int SlotBits = 3;    // numbers a polynomial within its memory
  localparam int CodeBits = 6;    // an addend of mlkem_compressor

  function automatic integer eta1(input integer rank);
    eta1 = rank == 2 ? 3 : 2;
  endfunction

  function automatic integer du(input integer rank);
    du = rank == 4 ? 11 : 10;
  endfunction

  function automatic integer dv(input integer rank);
    dv = rank == 4 ? 5 : 4;
  endfunction

  // The fields of mlkem_store, in order: a request to decapsulate, then values of one beat each.
  localparam int FieldS = 0, FieldT = 1, FieldRho = 2, FieldKeyHash = 3, FieldZ = 4, FieldU = 5;
  localparam int FieldV = 6, FieldSecret = 7, FieldMessage = 8, FieldSeed = 9, FieldTextHash = 10;
  localparam int FieldEnd = 11;

  // The first beat of a field. A polynomial of d-bit coefficients takes d beats.
  function automatic logic [AddrBits-1:0] address(input integer rank, input integer field);
    integer sum;
    sum = 0;
    for (int f = FieldS; f < FieldEnd; f++) begin
      if (f < field) begin
        sum = sum + (f <= FieldT ? rank * kyber_pkg::CoeffBits :
                     f == FieldU ? rank * du(rank) : f == FieldV ? dv(rank) : 1);
      end
    end
    address = AddrBits'(sum);
  endfunction

  // What a burst of mlkem_schedule reads. The first three are left factors of mlkem_mac.
  localparam logic [2:0] ReadMatrix = 0, ReadKey = 1, ReadOne = 2, ReadU = 3, ReadV = 4, ReadNothing = 5;

  // What an inverse transform is for.
  localparam logic [1:0] RowNone = 0, RowM = 1, RowV = 2, RowU = 3;

  // The parts of the hashed messages, in mlkem_hash_schedule.
  localparam logic [3:0] PartStart = 0, PartPublicKey = 1, PartCoins = 2, PartMessage = 3, PartKeyHash = 4;
  localparam logic [3:0] PartNoise = 5, PartText = 6, PartSecret = 7, PartTextHash = 8, PartStop = 9;

  // x mod q, within +-q/2.
  function automatic integer centred(input integer x);
    centred = (x % kyber_pkg::Q + kyber_pkg::Q + kyber_pkg::Q / 2) % kyber_pkg::Q - kyber_pkg::Q / 2;
  endfunction

  function automatic integer zeta_to(input integer exponent);
    zeta_to = kyber_pkg::power(kyber_pkg::Zeta, exponent);
  endfunction

  function automatic integer bit_reverse7(input integer x);
    bit_reverse7 = 0;
    for (int i = 0; i < 7; i++) bit_reverse7 = bit_reverse7 * 2 + (x >> i) % 2;
  endfunction

  // Exchanges bits 1 and 2 of the lanes' numbers: between plain order and that of the inner layer.
  function automatic logic [Lanes*kyber_pkg::LazyBits-1:0] crossed(
      input logic [Lanes*kyber_pkg::LazyBits-1:0] word);
    crossed = {word[6*kyber_pkg::LazyBits+:2*kyber_pkg::LazyBits], word[2*kyber_pkg::LazyBits+:2*kyber_pkg::LazyBits],
               word[4*kyber_pkg::LazyBits+:2*kyber_pkg::LazyBits], word[0+:2*kyber_pkg::LazyBits]};
  endfunction
endpackage
