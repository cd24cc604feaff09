"""Hundreds of instances of a claim at once, in floating point. They steer the search and conclude nothing."""
