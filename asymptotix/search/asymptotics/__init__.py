"""Search: Mellin transforms, residues, integrals, sums and expansions. A fault here costs a proof, never the truth."""
