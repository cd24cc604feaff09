"""Files, arrays, cores and compilation, for the prover and the evaluators alike."""
