"""Trusted: terms, conditions, and their text forms."""
