"""Sums, products and extremes over an index: their normal form, bounds on their terms, and induction."""
