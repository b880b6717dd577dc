"""Running the rules compiled: packing records, the compile cache, and the Numba patch."""
