"""Means and probabilities under a named distribution, as explicit sums and integrals."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import product

from asymptotix.errors import NoAnswer
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.integrals import draw_expansions, value_like
from asymptotix.search.general.named_parts import Follows, ascending, is_law, real_relation, subject_of
from asymptotix.search.general.parts import monomials, replaced, simplified
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.specialising import pool_of
from asymptotix.trusted.kernel.product_spaces import innermost
from asymptotix.trusted.kernel.rules import measures, probability
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import applied, compare, fresh_like, relation_of, shape
from asymptotix.trusted.language.sorts import OUTCOME, REAL
from asymptotix.trusted.language.terms import HALF, ONE, ZERO, Term, make, mul, symbol

_INEQUALITIES = ("Lt", "Le", "Gt", "Ge")


def _as_signs(event: Term) -> Term:
    """The indicator of an event in terms of signs, which the rules for explicit sums and integrals can read."""
    if event.head == "Not":
        return 1 - _as_signs(event.argument)
    if event.head == "And":
        return mul(*map(_as_signs, event.args))
    if event.head == "Or":
        return 1 - mul(*(1 - _as_signs(part) for part in event.args))
    if (relation := relation_of(event)) is None or len(event.args) != 2 or sort_of(relation.left) != REAL:
        return make("Indicator", event)
    above, below = (make("Max", 0, side * make("sign", relation.difference)) for side in (1, -1))
    forms = {">": above, "<": below, ">=": 1 - below, "<=": 1 - above, "!=": above + below, "==": 1 - above - below}
    return forms[relation.op]


def _without_indicators(term: Term) -> Term:
    return _as_signs(term.argument) if term.head == "Indicator" else term.with_args(map(_without_indicators, term.args))


def _has_many_terms(law: Term) -> bool:
    """Whether the law's values are integers, up to no explicit bound. Signs are of no help in such a sum."""
    _, distribution, parameters = Follows.of(law)
    values, _ = distribution.support(parameters, symbol("x"))
    _, last = values.outer
    return values.head == "Sum" and last.integer is None


def _draw_sums(reasoner: Reasoner, mean: Term) -> None:
    """The law of each sum of like trials in the mean."""
    families = [fact.claim for fact in reasoner.others if fact.claim.head == "IndependentFamily"]
    laws = [law for fact in reasoner.universals for law in innermost(fact.claim) if is_law(law)] if families else []
    for total in (part for part in mean.body.walk() if part.head == "Sum" and part.has(mean.variable)):
        for family, law in product(families, laws):
            member = applied(subject_of(family), total.variable, mean.variable).args[0]
            if member == total.body and reasoner.is_new("sum of trials", shape(total), law):
                name, parameters = law.head.removeprefix("Is"), Follows.of(law).parameters
                with reasoner.at_most(CONDITION), suppress(NoAnswer):
                    reasoner.add(reasoner.apply(probability.sum_of_trials, family, name, parameters, *total.ends))


def _by_gaussian_pair(reasoner: Reasoner, mean: Term) -> Fact | None:
    """The mean of a function of X + c*Y."""
    outcome, explicit = mean.variable, mean.body
    if explicit.head == "Indicator" and (relation := real_relation(explicit.argument)):
        explicit = make("Indicator", compare(relation.difference, relation.op))
    laws = (fact.claim for fact in reasoner.others if fact.claim.head == "IsGaussian")
    variables = {applied(subject_of(law), outcome): law for law in laws}
    independent = (fact.claim for fact in reasoner.others if fact.claim.head == "Independent")
    pairs = (applied(subject_of(claim), outcome).args for claim in independent if len(variables) > 1)
    present = next((pair for pair in pairs if set(pair) <= variables.keys() & set(explicit.walk())), ())
    if len(present) != 2:
        return None
    joint = min((part for part in explicit.walk() if set(present) <= set(part.walk())), key=lambda part: part.size)
    weights = {monomial: weight for weight, monomial in monomials(joint, outcome)}
    if weights.keys() - {ONE} != set(present):
        return None
    (first, second), (y,) = present, fresh_like([symbol("y")], mean.free)
    weight = simplified(weights[second] / weights[first])
    function = replaced(explicit, joint, weights[first] * y + weights.get(ONE, ZERO))
    with reasoner.at_most(CONDITION), suppress(NoAnswer):
        reasoner.add(law := reasoner.apply(probability.gaussian_pair, variables[first], variables[second], weight))
        return None if function.has(outcome) else _by_weight(reasoner, mean, law.claim, function, y)
    return None


def _by_gaussian_tail(reasoner: Reasoner, law: Term, body: Term, y: Term) -> Fact | None:
    if law.head != "IsGaussian" or body.head != "Indicator" or body.argument.head not in _INEQUALITIES:
        return None
    low, high = ascending(body.argument)
    weights = {monomial: simplified(weight) for weight, monomial in monomials(high - low, y)}
    if weights.keys() - {ONE} != {y}:
        return None
    is_strict = body.argument.head in ("Lt", "Gt")
    return reasoner.apply(probability.gaussian_tail, law, weights[y], weights.get(ONE, ZERO), is_strict)


def _by_weight(reasoner: Reasoner, mean: Term, law: Term, body: Term, y: Term) -> Fact | None:
    """`body` is that of the mean, with y for the variable that has the law."""
    function = make("Lambda", body if _has_many_terms(law) else _without_indicators(body), y)
    ways: list[Callable[[], Fact | None]] = [partial(_by_gaussian_tail, reasoner, law, body, y)]
    ways += [partial(reasoner.apply, probability.distribution, law, function, signed) for signed in (False, True)]
    for way in ways:
        with reasoner.at_most(CONDITION), suppress(NoAnswer):
            if fact := way():
                return fact if shape(fact.claim.args[0]) == shape(mean) else value_like(reasoner, mean, fact)
    return None


def _by_one_law(reasoner: Reasoner, mean: Term) -> Fact | None:
    for law in (fact.claim for fact in reasoner.others if is_law(fact.claim)):
        span, random_variable = Span.of(mean, law), Follows.of(law).random_variable
        if sort_of(span.variable) == sort_of(random_variable.variable):
            (y,) = fresh_like([symbol("y")], mean.free)
            body = replaced(span.body(mean), applied(random_variable, span.variable), y)
            if not body.has(span.variable) and (fact := _by_weight(reasoner, mean, law, body, y)):
                return fact
    return _by_gaussian_pair(reasoner, mean) if sort_of(mean.variable) == OUTCOME else None


def _half_lines(event: Term, outcome: Term) -> tuple[list[Term], Term] | None:
    """For a positive bound on a size or a square: two events, and what its indicator has beyond the sum of theirs."""
    if event.head not in _INEQUALITIES:
        return None
    (low, high), op = ascending(event), "<" if event.head in ("Lt", "Gt") else "<="
    size, bound = (low, high) if low.has(outcome) else (high, low)
    if bound.has(outcome) or not (size.head == "Abs" or (size.head == "pow" and size.exponent.integer == 2)):
        return None
    inner, radius = size.args[0], bound if size.head == "Abs" else bound**HALF
    if size is high:
        return [compare(radius, op, inner), compare(inner, op, -radius)], ZERO
    return [compare(inner, op, radius), compare(-radius, op, inner)], -ONE


def _by_half_lines(reasoner: Reasoner, mean: Term, events: list[Term], constant: Term) -> Fact | None:
    """An integral is evaluated only if its integrand jumps once."""
    chances = [Span.of(mean).over(make("Indicator", event)) for event in events]
    for chance in chances:
        if (fact := _by_one_law(reasoner, chance)) is None:
            return None
        reasoner.add(fact)
    with reasoner.at_most(CONDITION), suppress(NoAnswer):
        return reasoner.apply(measures.mean_linearity, mean, tuple((ONE, chance) for chance in chances), constant)
    return None


def by_distribution(reasoner: Reasoner, mean: Term) -> Fact | None:
    """The mean of a function of one variable with a named distribution, or of a sum that has one."""
    _draw_sums(reasoner, mean)
    has_density = any(Follows.of(f.claim).distribution.head == "Integral" for f in reasoner.others if is_law(f.claim))
    halves = _half_lines(mean.body.argument, mean.variable) if has_density and mean.body.head == "Indicator" else None
    return (_by_half_lines(reasoner, mean, *halves) if halves else None) or _by_one_law(reasoner, mean)


def draw_distributions(reasoner: Reasoner, goal: Term) -> None:
    for atom in (atom for atom in pool_of(reasoner, goal) if atom.head == "Mean"):
        if reasoner.is_new("law", shape(atom)) and (fact := by_distribution(reasoner, atom)):
            reasoner.add(fact)
    draw_expansions(reasoner, goal)
