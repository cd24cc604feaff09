"""The moment generating functions of the named laws, as facts for each tilt."""

from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.linear.statements import by_law, statements
from asymptotix.search.general.named_parts import Follows
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.search.general.tails.stated import fitted
from asymptotix.trusted.language.propositions import applied
from asymptotix.trusted.language.terms import Term

_LEMMAS = {
    "IsGaussian": ("gaussian_growth", "ms"),
    "IsBinomial": ("binomial_growth", "np"),
    "IsPoisson": ("poisson_growth", "m"),
    "IsExponential": ("exponential_growth", "r"),
    "IsGamma": ("gamma_growth", "kr"),
    "IsChiSquared": ("chi_squared_growth", "k"),
}


def with_law(reasoner: Reasoner, variable: Term, outcome: Term) -> Reasoner:
    """A place where the variable's exponential moments are known, if it has a named law."""
    for statement in statements(reasoner, _LEMMAS):
        pattern = applied(Follows.of(statement.claim).random_variable, outcome)
        if (found := fitted(statement, pattern, variable, outcome)) is not None:
            there, (name, letters) = reasoner.copy(), _LEMMAS[statement.claim.head]
            with suppress(NoAnswer):
                there.add(law := statement.at(there, found))
                function, _, parameters = Follows.of(law.claim)
                there.add(by_law(there, name, X=function, **dict(zip(letters, parameters, strict=True))))
                return there
    return reasoner
