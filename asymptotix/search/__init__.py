"""The search for proofs and counterexamples. A fault here costs a proof, never the truth."""
