"""Entropy, mutual information and divergences."""
