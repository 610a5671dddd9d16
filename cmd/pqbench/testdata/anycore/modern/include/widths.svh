`define LOW_BITS (`ALL_BITS - 5)
