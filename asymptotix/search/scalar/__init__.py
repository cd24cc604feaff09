"""Search: proofs, counterexamples and tests of claims. A fault here costs a proof, never the truth."""
