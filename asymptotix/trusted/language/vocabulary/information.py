"""Entropy and divergences, in nats: of discrete random variables, and of distributions that are points of a simplex.

An infinite divergence is no real number, so no rule can compare it. An instance passes over it too: it is no
counterexample to `KL(p, q) >= 0`.
"""

from collections.abc import Callable, Iterable, Iterator

from asymptotix.errors import NoAnswer
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.models import Bindings, Model, some
from asymptotix.trusted.language.operators import N, Operator, Sizes, Slot, define, linear_sort, takes
from asymptotix.trusted.language.propositions import (
    all_of,
    applied,
    compare,
    defined,
    for_all,
    implication,
    only_if,
    variable_of,
)
from asymptotix.trusted.language.sorts import REAL, IllSorted, Sort, parameters_of, vector_in
from asymptotix.trusted.language.terms import HALF, Term, make
from asymptotix.trusted.language.vocabulary.vectors import coordinates

ENTROPIES = ("Entropy", "EntropyGiven", "Information", "InformationGiven")


def _sort_of_information(term: Term) -> Sort:
    """A history stands for all its members. What is not random was probably meant as a distribution."""
    *lists, _ = term.args
    for listed in lists:
        (outcome,), members = parameters_of(listed)
        for member in (each for each in members.args if each.head != "History" or each.has(outcome)):
            linear_sort(term, member)
            if not member.has(outcome):
                raise IllSorted("for a distribution p write entropy(p); something that is not random stands", term)
    return REAL


def joint(chance: Term, *lists: Term) -> Term:
    """The entropy of all their members together, which stand once each and in one order."""
    outcome = variable_of(*lists)
    members = sorted({member for listed in lists for member in applied(listed, outcome).args}, key=repr)
    return make("Entropy", make("Lambda", make("Tuple", *members), outcome), chance)


def agree(listed: Term, first: Term, second: Term) -> Term:
    """That each member of a list has the same value at two outcomes."""

    def same(a: Term, b: Term) -> Term:
        if a.head != "History":
            return compare(a, "==", b)
        index = variable_of(a.argument, first, second)
        (here, inside), (there, _) = (applied(a.argument, index, outcome).args for outcome in (first, second))
        return for_all([index], inside, compare(here, "==", there))

    return all_of(*map(same, applied(listed, first).args, applied(listed, second).args))


def _entropy(_: Sizes, listed: Term, chance: Term) -> Term:
    """The mean surprise at the value that is taken. It is undefined unless the variables are discrete."""
    outcome = variable_of(listed)
    other = variable_of(listed, outcome)
    mass = make("Mean", make("Indicator", agree(listed, other, outcome)), other, chance)
    return make("Mean", -make("log", mass), outcome, chance)


def _facts_of_entropy(_: Sizes, entropy: Term) -> Iterator[Term]:
    """It is not negative, does not depend on the order, and is defined just if that of each member is."""
    listed, chance = entropy.args
    (outcome,), members = parameters_of(listed)
    singles = (make("Entropy", make("Lambda", make("Tuple", member), outcome), chance) for member in members.args)
    each = all_of(*map(defined, singles))
    yield implication(defined(entropy), all_of(compare(entropy, ">="), each))
    yield implication(each, compare(entropy, "==", joint(chance, listed)))


def _mutual(_: Sizes, first: Term, second: Term, chance: Term) -> Term:
    return joint(chance, first) + joint(chance, second) - joint(chance, first, second)


def _mutual_given(_: Sizes, first: Term, second: Term, given: Term, chance: Term) -> Term:
    apart = joint(chance, first, given) + joint(chance, second, given)
    return apart - joint(chance, first, second, given) - joint(chance, given)


def _relative_entropy(p: Term, q: Term) -> Term:
    return make("xlogy", p, p) - make("xlogy", p, q)


def _of_coins(_: Sizes, p: Term, q: Term) -> Term:
    are_chances = all_of(*(all_of(compare(0, "<=", x), compare(x, "<=", 1)) for x in (p, q)))
    return only_if(are_chances, _relative_entropy(p, q) + _relative_entropy(1 - p, 1 - q))


def _refuse_infinite(model: Model, pairs: Iterable[tuple[Term, Term]]) -> None:
    """`pairs` are the masses that two distributions give to each point."""
    for p, q in pairs:
        if not some([model.decide(Relation(p, "<=")), model.decide(Relation(q, "!="))]):
            raise NoAnswer("the divergence may be infinite")


def _finite_between_points(model: Model, divergence: Term, bound: Bindings) -> None:
    p, q = (model.of(distribution, bound) for distribution in divergence.args)
    _refuse_infinite(model, zip(p, q, strict=True))


def _finite_between_coins(model: Model, divergence: Term, bound: Bindings) -> None:
    (p,), (q,) = (model.of(chance, bound) for chance in divergence.args)
    _refuse_infinite(model, [(p, q), (1 - p, 1 - q)])


def _summed(
    head: str, text: str, latex: str, summand: Callable[..., Term], value: Callable[..., None] | None = None
) -> Operator:
    """A sum over the coordinates of one or two distributions."""

    def meaning(sizes: Sizes, *distributions: Term) -> Term:
        i, last, masses = coordinates(sizes, *distributions)
        are_distributions = all_of(*(make("InSimplex", p) for p in distributions))
        return only_if(are_distributions, make("Sum", summand(*masses), i, 1, last))

    (name, _), count = text.split("("), text.count("#")
    typing = takes((*[vector_in(N)] * count, REAL))
    return Operator(head, typing, (Slot.VALUE,) * count, name, text, latex, meaning=meaning, value=value)


def _chi_squared(p: Term, q: Term) -> Term:
    return make("Cases", 0, compare(p, "==", q), (p - q) ** 2 / q)


_LIST, _KL = Slot.VARIABLES, r"\operatorname{KL}(#1 \,\|\, #2)"

define(
    Operator(
        "Entropy",
        _sort_of_information,
        (_LIST, Slot.CHANCE),
        "Entropy",
        "Entropy(#1)",
        "H(#1)",
        meaning=_entropy,
        facts=_facts_of_entropy,
    ),
    Operator(
        "EntropyGiven",
        _sort_of_information,
        (_LIST, _LIST, Slot.CHANCE),
        "Entropy",
        "Entropy(#1 | #2)",
        r"H(#1 \mid #2)",
        meaning=lambda _, listed, given, chance: joint(chance, listed, given) - joint(chance, given),
        title="the chain rule",
    ),
    Operator(
        "Information",
        _sort_of_information,
        (_LIST, _LIST, Slot.CHANCE),
        "Information",
        "Information(#(1), #(2))",
        "I(#1; #2)",
        meaning=_mutual,
        title="the definition of mutual information",
    ),
    Operator(
        "InformationGiven",
        _sort_of_information,
        (_LIST, _LIST, _LIST, Slot.CHANCE),
        "Information",
        "Information(#(1), #(2) | #3)",
        r"I(#1; #2 \mid #3)",
        meaning=_mutual_given,
        title="the definition of mutual information",
    ),
    _summed("EntropyOfMasses", "entropy(#1)", "H(#1)", lambda p: -make("xlogy", p, p)),
    _summed("RelativeEntropy", "KL(#1, #2)", _KL, _relative_entropy, _finite_between_points),
    _summed("TotalVariation", "TV(#1, #2)", r"\operatorname{TV}(#1, #2)", lambda p, q: make("Abs", p - q) / 2),
    _summed("ChiSquare", "chi_square(#1, #2)", r"\chi^2(#1 \,\|\, #2)", _chi_squared, _finite_between_points),
    _summed("Hellinger", "squared_hellinger(#1, #2)", "h^2(#1, #2)", lambda p, q: (p**HALF - q**HALF) ** 2),
    Operator(
        "CoinEntropy",
        takes((REAL, REAL, REAL)),
        (Slot.VALUE,) * 2,
        "KL",
        "KL(#1, #2)",
        _KL,
        meaning=_of_coins,
        value=_finite_between_coins,
    ),
)
