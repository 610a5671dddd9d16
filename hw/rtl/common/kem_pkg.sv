// What the KEM cores share of the core contract.
package kem_pkg;
  // The low bits of the operations' codes, 16 to 18.
  typedef enum logic [1:0] {Keygen, Encaps, Decaps} op_e;

  // The beats of a field, which starts on a new one.
  function automatic integer beats(input integer bytes, input integer width);
    beats = (8 * bytes + width - 1) / width;
  endfunction
endpackage
