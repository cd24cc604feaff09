"""Steps about matrices of any size: their order, their spectra, their determinants and their entries."""
