// The C library ships this header for the double-float ABI only, and firmware is soft-float.
