"""The points of a step: where it takes values and gradients, which lie in a set, and what is said of all points."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, product

from asymptotix.display.outlines import CITED
from asymptotix.errors import NoAnswer
from asymptotix.search.general.definitions import consequences, facts_of_call
from asymptotix.search.general.facts import Fact, by, inferred
from asymptotix.search.general.linear.premises import Bench
from asymptotix.search.general.linear.statements import INEQUALITIES, Premise, Statement, by_law, innermost, statements
from asymptotix.search.general.matching import matches
from asymptotix.search.general.parts import distinct, subterms
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.search.general.specialising import skeleton
from asymptotix.trusted.kernel.rules import deduction
from asymptotix.trusted.language.operators import is_vector, sort_of
from asymptotix.trusted.language.propositions import TRUE, applied, compare, conjuncts, defined, shape
from asymptotix.trusted.language.terms import Term, make, substitute

_MAX_POINTS = 5
_MAX_INSTANCES = 12
_SHORT = 8  # nodes of a point that a proof names


def function_and_set(subject: Term) -> tuple[Term, Term]:
    """The function and the set of a `Lambda`, which may hold a value with its condition."""
    value, inside = subject.body.args if subject.body.head == "Tuple" else (subject.body, TRUE)
    return make("Lambda", value, subject.variable), make("Lambda", inside, subject.variable)


def named(reasoner: Reasoner, fact: Fact, title: str, *points: Term) -> Fact:
    """With a reason such as "smoothness at x and y"."""
    are_short = all(point.size <= _SHORT for point in points)
    return fact.labelled(CITED + title + (f" at {' and '.join(map(reasoner.text, points))}" if are_short else ""))


def law_between(reasoner: Reasoner, name: str, title: str, claim: Term, **values: Term) -> Premise:
    """A law about the points v and w."""

    def prove() -> Fact:
        return named(reasoner, by_law(reasoner, name, **values).restated(claim), title, values["v"], values["w"])

    return Premise(claim, prove)


def _nearest_is_member(reasoner: Reasoner, nearest: Term) -> Fact:
    """By way of its definition as a minimiser."""
    there = reasoner.copy()
    (equation,) = map(there.remember, facts_of_call(there, nearest)[:1])
    _, minimiser = equation.claim.args if equation.claim.head == "Eq" else equation.claim.args[1].args
    equation = inferred(compare(nearest, "==", minimiser), equation, there.prove(defined(nearest)))
    there.remember(equation)
    optimal, *_ = facts_of_call(there, minimiser)
    _, domain = nearest.args
    theorem = by(deduction.equals_for_equals, domain, minimiser, nearest)
    return there.discharged(theorem, equation, *consequences(there, optimal))


def _as_projection(reasoner: Reasoner, point: Term, domain: Term) -> Fact | None:
    """That a point is a member, if it is a projection onto the set or is said to equal one."""

    def is_nearest(term: Term) -> bool:
        return term.head == "Projection" and shape(term.args[1]) == shape(domain)

    if is_nearest(point):
        return _nearest_is_member(reasoner, point)
    for statement in (each for each in statements(reasoner, ["Eq"]) if each.claim.args[1].head == "Projection"):
        if (found := statement.fits(statement.claim.args[0], point)) is not None:
            equation = reasoner.remember(statement.at(reasoner, found))
            if is_nearest(nearest := equation.claim.args[1]):
                theorem = by(deduction.equals_for_equals, domain, nearest, point)
                return reasoner.discharged(theorem, equation, _nearest_is_member(reasoner, nearest))
    return None


def is_member(reasoner: Reasoner, point: Term, domain: Term) -> bool:
    """With no search, unless the set is explicit."""
    if sort_of(point) != sort_of(domain.variable):
        return False
    claim = applied(domain, point)
    if reasoner.recall(claim):
        return True
    with suppress(NoAnswer):
        if fact := _as_projection(reasoner, point, domain):
            return bool(reasoner.remember(fact.restated(claim)))
        for statement in statements(reasoner, ["Call"]):
            if (found := statement.fits(statement.claim, claim)) is not None:
                return bool(reasoner.remember(statement.at(reasoner, found)))
    return claim.head != "Call" and bool(reasoner.attempt(claim))


def members_of(reasoner: Reasoner, domain: Term, terms: Sequence[Term]) -> list[Term]:
    """Among the vectors of some terms that are neither sums nor multiples."""
    heads = ("symbol", "Call", "Projection", "ArgMin")
    parts = distinct(part for term in terms for part in subterms(term) if part.head in heads)
    return list(islice((part for part in parts if is_member(reasoner, part, domain)), _MAX_POINTS + 1))


def is_about_all_points(universal: Term) -> bool:
    """Whether it is an inequality in one or two vectors, each of which lies in a set or is an argument."""
    variables, body = skeleton(universal)
    users = (part for part in subterms(body) if part.head in ("Call", "Gradient", "Bregman"))
    arguments = {arg for part in users for arg in part.args[-1 - (part.head == "Bregman") :]}
    are_points = len(variables) <= 2 and all(is_vector(x) and x in arguments for x in variables)
    return are_points and innermost(body).head in INEQUALITIES


class Points:
    """Of some terms. Those that come first give a point its name."""

    def __init__(self, bench: Bench, terms: Sequence[Term]) -> None:
        self.bench, self.reasoner, self.terms = bench, bench.reasoner, terms
        parts = distinct(part for term in terms for part in subterms(term) if part.args)
        self.sloped = distinct(applied(*part.args) for part in parts if part.head == "Gradient" and is_vector(part))
        self.values = distinct([*(part for part in parts if part.head == "Call"), *self.sloped])

    def unlike(self, points: Iterable[Term]) -> list[Term]:
        """The first few that differ in normal form."""
        found: dict[object, Term] = {}
        for point in points:
            found.setdefault(frozenset(self.bench.forms.of(point).items()), point)
        return list(found.values())[:_MAX_POINTS]

    def differ(self, first: Term, second: Term) -> bool:
        return self.bench.forms.of(first) != self.bench.forms.of(second)

    def _arguments(self, function: Term, values: Sequence[Term]) -> list[Term]:
        x = function.variable
        return self.unlike(found[x.name] for v in values for found in matches(function.body, v, x.free)[:1] if found)

    def valued(self, function: Term) -> list[Term]:
        """Where the function or its gradient is taken."""
        return self._arguments(function, self.values)

    def bases(self, function: Term) -> list[Term]:
        """Where its gradient is taken."""
        return self._arguments(function, self.sloped)

    def members(self, domain: Term) -> list[Term]:
        """In a whole space, the arguments of functions come first."""
        calls = (call for call in self.values if domain.body == TRUE and sort_of(call) != sort_of(domain.variable))
        arguments = [arg for call in calls for arg in call.args[1:] if sort_of(arg) == sort_of(domain.variable)]
        return self.unlike([*arguments, *members_of(self.reasoner, domain, self.terms)])

    def _candidates(self, claim: Term, x: Term, conditions: Sequence[Term]) -> list[Term]:
        """For a variable of a general claim: where the step applies what the claim applies to it."""
        domains = [make("Lambda", each, x) for each in conditions if each.head == "Call" and each.args[-1] == x]
        users = [part for part in subterms(claim) if part.args[-1:] == (x,)]
        slopes = [part.args[0] for part in users if part.head in ("Gradient", "Bregman")]
        values = [make("Lambda", part, x) for part in users if part.head == "Call"]
        values += [part.args[0] for part in subterms(claim) if part.head == "Bregman" and part.args[1] == x]
        if slopes or values:
            found = self.bases(slopes[0]) if slopes else self.valued(values[0])
        else:
            found = self.members(domains[0]) if domains else []
        return [point for point in found if all(is_member(self.reasoner, point, domain) for domain in domains)]

    def _instances(self, statement: Statement) -> Iterator[Premise]:
        _, body = skeleton(statement.fact.claim)
        conditions: list[Term] = []
        while body.head == "Implies":
            condition, body = body.args
            conditions += conjuncts(condition)
        for points in product(*(self._candidates(statement.claim, x, conditions) for x in statement.variables)):
            values = {x.name: point for x, point in zip(statement.variables, points, strict=True)}
            yield Premise(substitute(statement.claim, values), partial(statement.at, self.reasoner, values))

    def of_universals(self) -> Iterator[Premise]:
        """Inequalities that hold for all vectors, or all members of a set."""
        for statement in list(statements(self.reasoner, INEQUALITIES)):
            if statement.variables and is_about_all_points(statement.fact.claim):
                yield from islice(self._instances(statement), _MAX_INSTANCES + _MAX_POINTS)
