"""Derivations: lemmas, the graph that they form, and the checking of both."""
