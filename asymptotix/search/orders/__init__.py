"""Search for orders of growth in several parameters."""
