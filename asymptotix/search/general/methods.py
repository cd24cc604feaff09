"""The methods that an author can name after `by`. Each adds what its theorem says about the goal's sums and means."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations_with_replacement

from asymptotix.display.general import described
from asymptotix.errors import NoAnswer
from asymptotix.search.general.compositions import curvatures_of
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.integrals import is_real_integral, value_like
from asymptotix.search.general.matching import matches
from asymptotix.search.general.named_parts import ascending, subject_of
from asymptotix.search.general.parts import all_atoms, atoms_of, distinct, monomials, replaced, simplified, subterms
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.specialising import draw_facts
from asymptotix.search.general.tails.grouping import by_fubini, by_grouping
from asymptotix.trusted.kernel.rules import convexity, index_ranges, laws_of_variables, measures, probability
from asymptotix.trusted.kernel.spans import INTEGRALS, Span
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import applied, bound_by, compare, ends_of_range, fresh_like, shape
from asymptotix.trusted.language.sorts import OUTCOME, declared, parameters_of
from asymptotix.trusted.language.terms import ONE, Term, make, mul, split_product, symbol

Attempts = Iterator[Callable[[], Fact]]


def _function_of(term: Term, member: Term, outcome: Term, *indices: Term) -> Term:
    """The function that gives a term from one random variable."""
    (y,) = fresh_like([declared(sort_of(member), "y")], term.free | member.free)
    if (body := replaced(term, member, y)).has(outcome):
        raise NoAnswer(f"{described(term, {})} is not a function of {described(member, {})} alone")
    return bound_by("Lambda", (*indices, y), body)


def as_family(reasoner: Reasoner, goal: Term) -> Fact | None:
    """That a family is independent, since its members are functions of those of another."""
    failure = None
    for known in (fact.claim for fact in reasoner.others if fact.claim.head == goal.head == "IndependentFamily"):
        variables, _ = parameters_of(subject_of(goal))
        index, outcome = fresh_like(variables, goal.free | known.free)
        image, condition = applied(subject_of(goal), index, outcome).args
        member, _ = applied(subject_of(known), index, outcome).args
        try:
            function = _function_of(image, member, outcome, index)
            return reasoner.apply(probability.functions_of_members, known, function, make("Lambda", condition, index))
        except NoAnswer as error:
            failure = error
    if failure is not None:
        raise failure
    return None


def over_family(reasoner: Reasoner, span: Span, body: Term) -> Fact:
    """The mean of a product over a range, or of the exponential of a sum."""
    if body.head == "exp":
        scale, total = split_product(body.argument.factors, span.variable)
        product = Span.of(total, body, span.variable, heads=("Sum",))
        factor = make("exp", scale * product.body(total))
    else:
        product = Span.of(body, span.variable, heads=("Product",))
        factor = product.body(body)
    family = bound_by("Lambda", (product.variable, span.variable), make("Tuple", factor, product.inside))
    fact = reasoner.apply(
        probability.independence_of_family, make("IndependentFamily", family, *span.outer), *product.outer
    )
    return value_like(reasoner, span.over(body), fact) if body.head == "exp" else fact


def _over_members(reasoner: Reasoner, span: Span, body: Term, known: Term) -> Fact:
    """The mean of a product of functions of a few independent variables."""
    x = span.variable
    if known.head == "IndependentFamily":
        family = subject_of(known)
        (index,) = fresh_like([family.variable], body.free | known.free)
        pattern, _ = applied(family, index, x).args
        found = (
            values[index.name] for part in subterms(body) for values in matches(pattern, part, index.free)[:1] if values
        )
        known = reasoner.remember(reasoner.apply(probability.members, known, tuple(distinct(found)) or (ONE,))).claim
    members = applied(subject_of(known), x).args
    factors = [make("exp", part) for part in body.argument.summands] if body.head == "exp" else body.factors
    groups = [[factor for factor in factors if shape(member) in map(shape, subterms(factor))] for member in members]
    if sum(map(len, groups)) != len(factors) or sum(map(bool, groups)) < 2:
        raise NoAnswer("the factors are not functions of distinct independent variables")
    functions = tuple(_function_of(mul(*group), member, x) for group, member in zip(groups, members, strict=True))
    fact = reasoner.apply(probability.independence, known, functions)
    mean, _ = fact.claim.args
    return fact if shape(mean) == shape(span.over(body)) else value_like(reasoner, span.over(body), fact)


def _independence(reasoner: Reasoner, goal: Term) -> Attempts:
    for mean in (atom for atom in all_atoms(goal) if is_real_integral(atom) and sort_of(atom.variable) == OUTCOME):
        span = Span.of(mean)
        for _, body in monomials(span.body(mean), span.variable):
            if body.head == "Product" or (body.head == "exp" and "Sum" in (f.head for f in body.argument.factors)):
                yield partial(over_family, reasoner, span, body)
            elif body.head in ("mul", "exp"):
                for known in [fact.claim for fact in reasoner.others if fact.claim.head.startswith("Independent")]:
                    yield partial(_over_members, reasoner, span, body, known)


def jensen_between(reasoner: Reasoner, outer: Term, inner: Term, is_small: bool) -> Fact:
    """`outer` is a weighted mean of a function of what `inner` is the mean of. If it should be the smaller, that
    function is most likely concave."""
    span = Span.of(outer, inner, *map(symbol, reasoner.names))
    x, image, point = span.variable, span.body(outer), span.body(inner)
    weight = ONE
    if not span.is_probability:
        totals = [side for fact in reasoner.comparisons if fact.claim.head == "Eq" for side in fact.claim.args]
        weights = [span.body(total) for total in totals if span.matches(total)]
        shared = (
            w for w in weights if all(set(map(shape, w.factors)) <= set(map(shape, b.factors)) for b in (image, point))
        )
        weight = next(shared, ONE)
        image, point = (
            mul(*(f for f in b.factors if shape(f) not in map(shape, weight.factors))) for b in (image, point)
        )
        if weight == ONE:
            mass, _ = span.mass()
            weight /= mass
        elif not reasoner.attempt(compare(span.over(weight), "==", 1)):
            weight /= span.over(weight)
    if shape(point) not in map(shape, subterms(image)):
        _, point = split_product(point.factors, x)
    function = _function_of(image, point, x)
    if function.body == function.variable:
        raise NoAnswer("the function is the identity")
    there = reasoner.inside(x, span.inside)
    claims = list(curvatures_of(there, function, [point], x.free))
    for claim in reversed(claims) if is_small else claims:
        if reasoner.attempt(claim, CONDITION):
            return reasoner.apply(convexity.jensen, claim, span.over(weight), (make("Lambda", point, x),))
    raise NoAnswer(f"cannot show that {reasoner.text(image)} is a convex or concave function of {reasoner.text(point)}")


def _jensen(reasoner: Reasoner, goal: Term) -> Attempts:
    means = [atom for atom in all_atoms(goal) if atom.head in ("Sum", "Mean")]
    on_smaller_side = []
    if goal.head in ("Le", "Ge"):
        smaller, _ = ascending(goal)
        on_smaller_side = all_atoms(smaller)
    for outer in filter(is_real_integral, means):
        is_small = outer in on_smaller_side
        for inner in (mean for mean in means if mean is not outer and Span.of(outer).matches(mean)):
            yield partial(jensen_between, reasoner, outer, inner, is_small)


def _cauchy_schwarz(reasoner: Reasoner, goal: Term) -> Attempts:
    """First where one integrand's square is a multiple of the product of two others, and then where it may be less."""
    integrals = list(filter(is_real_integral, atoms_of(goal)))
    exact, loose, loose_squares = [], [], []
    for middle in integrals:
        span = Span.of(middle, goal)
        others = [other for other in integrals if other is not middle and span.matches(other)]
        for first, second in combinations_with_replacement(distinct([*others, span.over(1)]), 2):
            ratio = simplified(span.body(middle) ** 2 / (span.body(first) * span.body(second)))
            if not ratio.has(span.variable):
                exact.append((middle, first, second, ratio))
            elif first in others and first != second:
                loose.append((middle, first, second, ONE))
            elif first in others:
                loose_squares.append((middle, first, second, ONE))
    for parts in exact + loose + loose_squares:
        yield partial(reasoner.apply, measures.cauchy_schwarz, *parts)


def _exchange(reasoner: Reasoner, goal: Term) -> Attempts:
    for atom in (atom for atom in all_atoms(goal) if atom.head in INTEGRALS and atom.body.head in INTEGRALS):
        yield partial(reasoner.apply, measures.exchange, atom)


def _monotone_convergence(reasoner: Reasoner, goal: Term) -> Attempts:
    means = [atom for atom in atoms_of(goal) if atom.head == "Mean"]
    for series in (atom for atom in atoms_of(goal) if atom.head == "Sum" and atom.body.head == "Mean"):
        for mean in () if Span.of(series).is_finite_sum else means:
            yield partial(reasoner.apply, laws_of_variables.tonelli, series, mean)


def _induction(reasoner: Reasoner, _goal: Term) -> Attempts:
    """From the latest line that says how something passes from each integer of a range to the next."""
    for step in (fact.claim for fact in reversed(reasoner.universals) if fact.claim.body.head == "Implies"):
        guard, passing = step.body.args
        if passing.head == "Implies" and (ends := ends_of_range(step.variable, guard)):
            place = make("Lambda", passing.args[0], step.variable)
            yield partial(reasoner.apply, index_ranges.induction_over_range, place, ends[0], ends[1] + 1)
            return


METHODS: dict[str, Callable[[Reasoner, Term], Attempts]] = {
    "independence": _independence,
    "jensen": _jensen,
    "cauchy_schwarz": _cauchy_schwarz,
    "exchange": _exchange,
    "grouping": by_grouping,
    "fubini": by_fubini,
    "monotone_convergence": _monotone_convergence,
    "induction": _induction,
}


def draw_by(reasoner: Reasoner, name: str, goal: Term) -> Iterator[NoAnswer | None]:
    """Adds one fact at a time, and then yields None. For an attempt that fails, it yields the failure."""
    draw_facts(reasoner, goal)
    attempts = list(METHODS[name](reasoner, goal))
    for attempt in attempts:
        try:
            with reasoner.at_most(CONDITION):
                reasoner.add(fact := attempt())
            reasoner.cited.append(fact.claim)
            yield None
        except NoAnswer as error:
            yield error
    if not attempts:
        yield NoAnswer("the step has no sums or means of the right form")
