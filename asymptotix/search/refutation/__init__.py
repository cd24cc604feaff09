"""Counterexamples to claims about numbers, and the numerical trials of those that stay open."""
