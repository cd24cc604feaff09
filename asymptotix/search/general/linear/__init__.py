"""Steps about vectors, matrices and means, through their normal form."""
