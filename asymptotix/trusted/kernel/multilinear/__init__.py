"""One normal form for numbers, vectors and matrices, and for their sums and means."""
