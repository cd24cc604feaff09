"""Conditional means, what a σ-algebra knows, and what holds almost surely."""
