"""A variable that is sub-Gaussian given a σ-algebra, times a factor that the σ-algebra knows."""

from collections.abc import Iterator
from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.conditioning.measurability import is_known
from asymptotix.search.general.linear.statements import by_law
from asymptotix.search.general.matching import matches
from asymptotix.search.general.outcomes import at_outcome, field_of, is_conditional, new_outcome, variable_and_field
from asymptotix.search.general.parts import distinct, replaced, simplified
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.trusted.language.propositions import has_outcome, shape
from asymptotix.trusted.language.terms import ONE, ZERO, Term, make, split_product, substitute


def _light_tails(reasoner: Reasoner, outcome: Term) -> Iterator[tuple[Term, Term, Term, frozenset[str]]]:
    """For each bound that holds at all tilts: the variable, its σ-algebra, its variance proxy, and their indices."""
    for claim in (fact.claim for fact in (*reasoner.others, *reasoner.universals) if is_conditional(fact.claim)):
        for mean, bound in (part.args for part in claim.walk() if part.head == "Le"):
            if (
                mean.head == "MeanGiven"
                and bound.head == (body := variable_and_field(at_outcome(mean, outcome))[0]).head == "exp"
            ):
                tilt, variable = split_product(body.argument.factors, outcome)
                if tilt.head == "symbol" and not claim.has(tilt):
                    proxy = simplified(2 * bound.argument / tilt**2)
                    if not proxy.has(tilt) and not has_outcome(proxy):
                        yield variable, field_of(mean), proxy, variable.free - claim.free - outcome.free


def draw_known_tilts(reasoner: Reasoner, about: Term) -> None:
    """For each exponential in a formula whose exponent is such a product, and something else."""
    outcome = new_outcome(reasoner, about)
    exponents = [at_outcome(part.argument, outcome) for part in about.walk() if part.head == "exp"]
    for pattern, field, proxy, indices in list(_light_tails(reasoner, outcome)) if exponents else ():
        for exponent in distinct(exponents):
            calls = (
                part for part in exponent.walk() if part.head == "Call" and part.free <= reasoner.names | outcome.free
            )
            for variable, found in (
                (call, each) for call in distinct(calls) for each in matches(pattern, call, indices)[:1]
            ):
                tilt = simplified(replaced(exponent, variable, ONE) - replaced(exponent, variable, ZERO))
                past = substitute(field, found)
                if (
                    tilt.has(outcome)
                    and reasoner.is_new("tilt", shape(tilt), variable)
                    and is_known(reasoner, tilt, past, outcome)
                ):
                    values = {"X": make("Lambda", variable, outcome), "Y": make("Lambda", tilt, outcome)}
                    with reasoner.at_most(CONDITION), suppress(NoAnswer):
                        reasoner.add(by_law(reasoner, "known_tilt", **values, G=past, c=substitute(proxy, found)))
