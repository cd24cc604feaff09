"""Search for proofs of general claims: those about vectors, unknown functions, sets and random variables."""
