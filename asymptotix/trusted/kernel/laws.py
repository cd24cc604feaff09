"""The named distributions: each one's parameters, support, and mass or density."""

from dataclasses import dataclass

from asymptotix.trusted.analysis.language import conditions, formula
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.conditions import Conditions
from asymptotix.trusted.language.terms import Term


@dataclass(frozen=True)
class Law:
    """`weight`, in x, is a mass on the integers from `first` to `last` if `head` is Sum, and otherwise a density."""

    parameters: str
    valid: str
    head: str
    first: str
    last: str
    weight: str
    mean: str
    variance: str

    def named(self, values: tuple[Term, ...]) -> dict[str, Term]:
        return dict(zip(self.parameters.split(", "), values, strict=True))

    def conditions(self, values: tuple[Term, ...]) -> Conditions:
        return conditions(self.valid, **self.named(values))

    def moments(self, values: tuple[Term, ...]) -> tuple[Term, Term]:
        """The mean and the variance. No rule uses them."""
        return formula(self.mean, **self.named(values)), formula(self.variance, **self.named(values))

    def support(self, values: tuple[Term, ...], x: Term) -> tuple[Span, Term]:
        """The span of the values x, and their weight."""
        first, last, weight = (
            formula(text, x=x, **self.named(values)) for text in (self.first, self.last, self.weight)
        )
        return Span(self.head, x, (first, last)), weight


# The law of a sum of `count` independent variables that all have one law, in the parameters of that.
SUMS = {
    "Bernoulli": ("Binomial", ("count", "p")),
    "Binomial": ("Binomial", ("count*n", "p")),
    "Poisson": ("Poisson", ("count*mean",)),
    "Gaussian": ("Gaussian", ("count*mean", "sqrt(count)*sigma")),
    "Exponential": ("Gamma", ("count", "rate")),
    "ChiSquared": ("ChiSquared", ("count*k",)),
    "Gamma": ("Gamma", ("count*k", "rate")),
}
DISTRIBUTIONS = {
    "Bernoulli": Law("p", "0 <= p <= 1", "Sum", "0", "1", "x*p + (1 - x)*(1 - p)", "p", "p*(1 - p)"),
    "Binomial": Law(
        "n, p",
        "n in Naturals0, 0 <= p <= 1",
        "Sum",
        "0",
        "n",
        "binomial(n, x)*p**x*(1 - p)**(n - x)",
        "n*p",
        "n*p*(1 - p)",
    ),
    "Poisson": Law("mean", "mean > 0", "Sum", "0", "oo", "exp(-mean)*mean**x/factorial(x)", "mean", "mean"),
    "Geometric": Law("p", "0 < p < 1", "Sum", "1", "oo", "p*(1 - p)**(x - 1)", "1/p", "(1 - p)/p**2"),
    "Gaussian": Law(
        "mean, sigma",
        "sigma > 0",
        "Integral",
        "-oo",
        "oo",
        "exp(-(x - mean)**2/(2*sigma**2))/(sigma*sqrt(2*pi))",
        "mean",
        "sigma**2",
    ),
    "Exponential": Law("rate", "rate > 0", "Integral", "0", "oo", "rate*exp(-rate*x)", "1/rate", "1/rate**2"),
    "ChiSquared": Law("k", "k > 0", "Integral", "0", "oo", "x**(k/2 - 1)*exp(-x/2)/(2**(k/2)*gamma(k/2))", "k", "2*k"),
    "Gamma": Law(
        "k, rate",
        "k > 0, rate > 0",
        "Integral",
        "0",
        "oo",
        "rate**k*x**(k - 1)*exp(-rate*x)/gamma(k)",
        "k/rate",
        "k/rate**2",
    ),
    "Uniform": Law("a, b", "a < b", "Integral", "a", "b", "1/(b - a)", "(a + b)/2", "(b - a)**2/12"),
}


def law_of_sum(name: str, parameters: tuple[Term, ...], count: Term) -> tuple[str, tuple[Term, ...]]:
    summed, texts = SUMS[name]
    return summed, tuple(formula(text, count=count, **DISTRIBUTIONS[name].named(parameters)) for text in texts)
