"""The sections of `logistic_regret.py`. Each module's `state` adds its lemmas, and takes earlier ones by their ids."""

DIMENSION = "d in Integers, d >= 2"
ANYWHERE = {"d": 2, "w": 1}  # frees a constant of the conditions on symbols that it does not have
SUM = "for i from 1 to T; random X(i); S = Sum(X(i), i)"
MEAN_BOUNDS = ("density", "J-bound", "J-circle")  # what bounds the mean of exp(-|<w, x>|) over a random feature
