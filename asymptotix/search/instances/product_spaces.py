"""An instance of hypotheses that name distributions: a product space, on which the other hypotheses are proved."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, permutations

from asymptotix.errors import NoAnswer
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.named_parts import Follows, is_law
from asymptotix.search.general.reasoner import OutOfWork, Reasoner, Shared
from asymptotix.search.instances.examples import PlainWalk
from asymptotix.trusted.kernel.product_spaces import innermost, is_about_coordinates, is_coordinate
from asymptotix.trusted.kernel.rules.deduction import instantiated_sequent
from asymptotix.trusted.kernel.statements import Sequent
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.instantiation import instance_of
from asymptotix.trusted.language.propositions import (
    FALSE,
    TRUE,
    all_of,
    basis,
    bound_by,
    conjuncts,
    opened,
    proposition_of,
    zero,
)
from asymptotix.trusted.language.sorts import (
    CHANCE,
    MEASURES,
    OMEGA,
    Kind,
    Sort,
    parameters_of,
    sort_of_name,
)
from asymptotix.trusted.language.terms import ZERO, Term, add, make, number

_TRIES = 120
_CANDIDATES = 4
_WORK = 300

Values = dict[str, Term]


def laws_in(hypothesis: Term) -> list[Term]:
    return list(filter(is_law, innermost(hypothesis)))


def _is_basic(hypothesis: Term) -> bool:
    return all(is_about_coordinates(fact) or fact.head == "Dimension" for fact in innermost(hypothesis))


def _validity(law: Follows) -> Term:
    """That the parameters suit the law. Any index in them is taken as 1, since an instance makes them constant."""
    return all_of(*map(proposition_of, law.distribution.conditions(law.parameters)))


def _definitions(hypotheses: list[Term], drawn: frozenset[str], kept: frozenset[str]) -> Values:
    """The symbols that equations define by the variables with a law, such as `mu == E(X)` or `Y == X + 1`."""
    values: Values = {}
    for equation in (part for h in hypotheses for part in conjuncts(opened(h)) if part.head == "Eq"):
        for side, other in permutations(equation.args):
            match side:
                case Term(head="Call", args=(function, outcome)) if outcome == OMEGA:
                    name, is_random = function.name, True
                case Term(head="symbol"):
                    name, is_random = side.name, False
                case _:
                    continue
            value = instance_of(other, values)
            is_new = name not in drawn | kept | value.free | values.keys()
            if is_new and value.free & drawn and (is_random or not value.has(OMEGA)):
                new = {name: make("Lambda", value, OMEGA) if is_random else value}
                values = {old: instance_of(formula, new) for old, formula in values.items()} | new
    return values


def _as_formula(value: Term, sort: Sort) -> Term:
    """A value of a finite instance, with its coordinates as multiples of the basis."""
    parameters, body = parameters_of(value)
    if body.head == "Tuple" and sort.kind is Kind.VECTOR:
        multiples = [c * basis(number(axis), *sort.spaces) for axis, c in enumerate(body.args, 1) if c != ZERO]
        body = add(*multiples) if multiples else zero(sort)
    return bound_by("Lambda", parameters, body)


def _candidates(claim: Sequent, given: Values) -> Iterator[Values]:
    """Values for all symbols but the variables with a law. They meet the hypotheses that do not mention those."""
    laws = [Follows.of(law) for hypothesis in claim.hypotheses for law in laws_in(hypothesis)]
    coordinates = [body for _, body in (parameters_of(law.random_variable) for law in laws)]
    if not laws or not all(map(is_coordinate, coordinates)):
        return
    drawn = free_in(function for function, *_ in (coordinate.args for coordinate in coordinates))
    kept = free_in(parameter for law in laws for parameter in law.parameters) | set(given)
    defined = _definitions(list(claim.hypotheses), drawn, kept)
    rest = [h for h in claim.hypotheses if h.free.isdisjoint(drawn | defined.keys())]
    rest += [part for law in laws for part in conjuncts(_validity(law))]
    others = sorted(free_in(claim.hypotheses) - drawn - defined.keys() - CHANCE.free)
    walk = PlainWalk(Sequent(tuple(rest), TRUE), given, others)
    seen = []
    for _, found, _ in walk.instances(_TRIES):
        values = {
            name: _as_formula(found[name], sort_of_name(name))
            for name in others
            if sort_of_name(name).kind not in (*MEASURES, Kind.FIELD)
        }
        if values not in seen:
            seen.append(values)
            yield values | {name: instance_of(formula, values) for name, formula in defined.items()}


def _met(claim: Sequent, values: Values, shared: Shared) -> Theorem:
    """That the hypotheses hold at the values, given those that a product space meets."""
    absurd = instantiated_sequent(Sequent(claim.hypotheses, FALSE), tuple(values.items()))
    basic = tuple(filter(_is_basic, absurd.hypotheses))
    reasoner = Reasoner(shared)
    for hypothesis in basic:
        reasoner.add(Fact.assumed(hypothesis))
    shared.renew(patient=False, work=_WORK)
    fact = reasoner.prove(all_of(*absurd.hypotheses))
    return Fact(fact.claim, basic, fact.theorems).theorem()


def on_product_spaces(claim: Sequent, given: Values, shared: Shared) -> Iterator[tuple[Values, Theorem]]:
    for values in islice(_candidates(claim, given), _CANDIDATES):
        with suppress(NoAnswer, OutOfWork):
            yield values, _met(claim, values, shared)
