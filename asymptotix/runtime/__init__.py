"""A separate process for every symbolic call, so that a time limit holds even inside FLINT or Z3."""
