"""Instances of general claims: counterexamples, examples of their conditions, and contradictions among those."""
