"""Whole runs, for people and for CI: reports, findings and annotations."""
