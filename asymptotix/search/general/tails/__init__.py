"""Tail bounds, moments and maxima of random variables. `offers.py` describes the two layers of the search."""
