"""Trusted: balls, intervals, rational functions, and series with remainders."""
