// Turns requests into products. It steers each polynomial to a slot of the secret or the wide
// memory, and queues one product for each wide one: one loads while the one before it runs.
//   mul, dot: secret and wide take turns; the sum goes out at the end.
//   matvec:   Rank secrets, then the matrix; a sum goes out at the end of each row.
// A product that starts a sum runs from its first beat on. A gap in its beats drops run_o until the
// last has come, so the filter starts again and needs no enable.
module saber_request #(
  parameter  int unsigned Beats    = 16,  // in a polynomial
  parameter  int unsigned Rank     = 3,
  localparam int unsigned BeatBits = $clog2(Beats),
  localparam int unsigned SlotBits = $clog2(saber_pkg::MaxRank)
) (
  input  logic                clk_i, rst_ni,
  input  logic                valid_i, last_i, matvec_i,
  output logic                ready_o,
  // Where the beat on offer goes.
  output logic                write_secret_o, write_wide_o,
  output logic [SlotBits-1:0] write_secret_slot_o,
  output logic                write_wide_slot_o,
  output logic [BeatBits-1:0] write_beat_o,
  // The product at the head of the queue.
  output logic                run_o, first_o, emit_o, last_o,
  output logic [SlotBits-1:0] secret_slot_o,
  output logic                wide_slot_o,
  input  logic                done_i
);
  logic                wide_q;    // the polynomial on offer is a wide one
  logic [SlotBits-1:0] column_q;  // its place in the vector or row
  logic [SlotBits-1:0] base_q;    // the slot of this request's first secret
  logic [1:0]          queued_q;  // products that are loaded and not done: at most 2
  logic                unbroken_q;
  logic [SlotBits+2:0] even_product_q, odd_product_q, product;
  logic                last_beat, last_column, secret_in_use, loaded;

  assign last_beat           = &write_beat_o;
  assign last_column         = column_q == SlotBits'(Rank - 1);
  assign write_secret_slot_o = base_q + column_q;
  assign secret_in_use       = queued_q != '0 && secret_slot_o == write_secret_slot_o;

  assign ready_o        = !queued_q[1] && (wide_q || !secret_in_use);
  assign write_secret_o = valid_i && ready_o && !wide_q;
  assign write_wide_o   = valid_i && ready_o && wide_q;
  assign loaded         = write_wide_o && last_beat;

  assign product = {column_q == '0, last_i || last_column, last_i, write_secret_slot_o};
  assign run_o   = queued_q != '0 || unbroken_q;
  assign {first_o, emit_o, last_o, secret_slot_o} = wide_slot_o ? odd_product_q : even_product_q;

  always_ff @(posedge clk_i) begin
    unbroken_q <= write_wide_o && (write_beat_o == '0 ? column_q == '0 : unbroken_q);
    if (write_wide_o && write_wide_slot_o) odd_product_q <= product;
    if (write_wide_o && !write_wide_slot_o) even_product_q <= product;

    if (valid_i && ready_o) begin
      write_beat_o <= write_beat_o + 1'b1;
      if (last_beat) begin
        wide_q <= wide_q ? matvec_i && !last_i : !matvec_i || last_column;
        if (wide_q || matvec_i) column_q <= last_i || last_column ? '0 : column_q + 1'b1;
        if (last_i) base_q <= write_secret_slot_o + 1'b1;
      end
    end

    queued_q <= queued_q + 2'(loaded) - 2'(done_i);
    if (loaded) write_wide_slot_o <= !write_wide_slot_o;
    if (done_i) wide_slot_o <= !wide_slot_o;

    if (!rst_ni) begin
      {wide_q, column_q, base_q, queued_q, unbroken_q} <= '0;
      {write_beat_o, write_wide_slot_o, wide_slot_o}   <= '0;
    end
  end
endmodule
