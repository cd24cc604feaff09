"""Terms, statements and proofs, for people to read: as plain text and as LaTeX."""
