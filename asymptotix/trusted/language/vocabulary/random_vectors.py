"""The Gaussian law of a vector, which its moment generating function defines. The covariance may be singular."""

from asymptotix.trusted.language.operators import Law, N, Operator, Sizes, Slot, define, sort_of, takes
from asymptotix.trusted.language.propositions import TRUE, all_of, compare, for_all, fresh_like
from asymptotix.trusted.language.sorts import OUTCOME, PROBABILITY, TRUTH, declared, matrix_in, vector_in
from asymptotix.trusted.language.terms import Term, make


def _is_gaussian(_: Sizes, vector: Term, mean: Term, covariance: Term, chance: Term) -> Term:
    (v,) = fresh_like([declared(sort_of(mean), "v")], vector.free | mean.free | covariance.free)
    generating = make("Mean", make("exp", make("dot", v, vector.body)), vector.variable, chance)
    exponent = make("dot", v, mean) + make("dot", v, make("Apply", covariance, v)) / 2
    return all_of(
        make("PositiveSemidefinite", covariance), for_all([v], TRUE, compare(generating, "==", make("exp", exponent)))
    )


define(
    Operator(
        "GaussianVector",
        takes((vector_in(N).of(OUTCOME), vector_in(N), matrix_in(N, N), PROBABILITY, TRUTH)),
        (Slot.VARIABLE, Slot.VALUE, Slot.VALUE, Slot.CHANCE),
        name="GaussianVector",
        text="GaussianVector(#1, #2, #3)",
        latex=r"#1 \sim \mathcal{N}(#2, #3)",
        meaning=_is_gaussian,
        title="the moment generating function of a Gaussian vector",
        laws=(
            Law(
                "gaussian_moments",
                "the moments of a Gaussian vector",
                "GaussianVector(xi, v, S)",
                "E(xi) == v and E(xi*transpose(xi)) == S + v*transpose(v)",
            ),
            Law(
                "gaussian_integral",
                "the Gaussian integral",
                "GaussianVector(xi, v, S), PositiveDefinite(S), PositiveDefinite(S**-1 + T)",
                "E(exp(c + dot(w, xi) - dot(xi, T*xi)/2))"
                " == exp(c + dot(w + S**-1*v, (S**-1 + T)**-1*(w + S**-1*v))/2 - dot(v, S**-1*v)/2)/sqrt(det(I + S*T))",
            ),
        ),
    ),
)
