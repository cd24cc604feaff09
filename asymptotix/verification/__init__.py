"""The stored form of verdicts, and the checking of it."""
