"""Trusted: the table of functions, and a term's derivative, normal form, sign, enclosure and series."""
