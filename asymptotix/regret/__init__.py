"""Fast floating-point evaluators for the means that govern the regret of logistic regression."""

from asymptotix.regret.sphere_means import mean_exponential, mean_sigmoid, mean_softplus

__all__ = ["mean_exponential", "mean_sigmoid", "mean_softplus"]
