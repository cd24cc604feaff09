"""Means and probabilities under a named distribution, as explicit sums and integrals."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import permutations, product

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import closed_form, lightly, linearly, settle
from asymptotix.search.general.facts import Fact, by, inferred, sequent_of
from asymptotix.search.general.integrals import draw_expansions, value_like
from asymptotix.search.general.knowledge import is_definedness
from asymptotix.search.general.matching import matches
from asymptotix.search.general.named_parts import (
    Follows,
    ascending,
    body_at,
    is_law,
    is_law_or_density,
    real_relation,
    subject_of,
)
from asymptotix.search.general.parts import all_atoms, is_explicit, monomials, replaced, simplified, subterms
from asymptotix.search.general.pieces import cuts_of, smooth_form
from asymptotix.search.general.reasoner import CONDITION, GUESS, Reasoner
from asymptotix.search.general.specialising import draw_facts, pool_of
from asymptotix.trusted.kernel.product_spaces import innermost
from asymptotix.trusted.kernel.rules import deduction, measures, probability
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import any_of, applied, compare, defined, ends_of_range, fresh_like, shape
from asymptotix.trusted.language.sorts import CHANCE, OMEGA, OUTCOME, REAL, declared
from asymptotix.trusted.language.terms import HALF, ONE, ZERO, Term, add, make, mul, symbol

_INEQUALITIES = ("Lt", "Le", "Gt", "Ge")


def draw_laws_of_parts(reasoner: Reasoner, mean: Term) -> None:
    """The law of each part of the mean of which a quantified condition speaks, as of a linear form of a vector."""
    parts = list(subterms(Span("Mean", OMEGA, (CHANCE,)).body(mean))) if reasoner.universals else []
    for fact in list(reasoner.universals):
        claim, variable = fact.claim, fact.claim.variable
        for law in (law for law in innermost(claim.body) if is_law_or_density(law) and claim.body.head == "Implies"):
            pattern = applied(subject_of(law), OMEGA)
            for found in (found for part in parts for found in matches(pattern, part, variable.free)[:1] if found):
                condition, said = body_at(claim, value := found[variable.name]).args
                if not value.has(OMEGA) and (holds := reasoner.attempt(condition, CONDITION)):
                    reasoner.add(inferred(said, holds, reasoner.apply(deduction.specialisation, claim, (value,))))


def _draw_pairs(reasoner: Reasoner, mean: Term) -> None:
    """The law of each sum of two variables in the mean whose laws are of one kind."""
    laws = {applied(subject_of(f.claim), mean.variable): f.claim for f in reasoner.others if is_law(f.claim)}
    for total in (part for part in mean.body.walk() if part.head == "add" and len(part.args) == 2):
        for pair in permutations(total.args) if laws.keys() >= set(total.args) and total not in laws else ():
            with reasoner.at_most(GUESS), suppress(NoAnswer):
                reasoner.add(reasoner.apply(probability.sum_of_pair, *(laws[member] for member in pair)))


def _draw_combination(reasoner: Reasoner, family: Term, total: Term, outcome: Term) -> None:
    """The law of a sum of multiples of independent Gaussian variables."""
    span = reasoner.span_of(total)
    member, _ = applied(subject_of(family), span.variable, outcome).args
    if member not in (factors := span.body(total).factors):
        return
    weight = mul(*(factor for factor in factors if factor is not factors[factors.index(member)]))
    for said in (fact.claim for fact in reasoner.universals if sort_of(fact.claim.variable) == REAL):
        for law in (law for law in innermost(body_at(said, span.variable)) if law.head == "IsGaussian"):
            if applied(subject_of(law), outcome) == member and not weight.has(outcome):
                parameters = (make("Lambda", each, span.variable) for each in Follows.of(law).parameters)
                with reasoner.at_most(CONDITION), suppress(NoAnswer):
                    reasoner.add(reasoner.apply(probability.gaussian_sum, family, span.over(weight), *parameters))


def _draw_sums(reasoner: Reasoner, mean: Term) -> None:
    """The law of each sum of like trials in the mean."""
    families = [fact.claim for fact in reasoner.others if fact.claim.head == "IndependentFamily"]
    laws = [law for fact in reasoner.universals for law in innermost(fact.claim) if is_law(law)] if families else []
    for total in (part for part in mean.body.walk() if part.head == "Sum" and part.has(mean.variable)):
        for family, law in product(families, laws):
            member = applied(subject_of(family), total.variable, mean.variable).args[0]
            is_alike = member == total.body and free_in(Follows.of(law).parameters) <= reasoner.names
            if not is_alike and law.head == "IsGaussian" and reasoner.is_new("combination", shape(total), family):
                _draw_combination(reasoner, family, total, mean.variable)
            elif is_alike and reasoner.is_new("sum of trials", shape(total), law):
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


def _sign(reasoner: Reasoner, span: Span, value: Term) -> Term:
    signs = (ONE, -ONE) if value != ZERO and not span.is_finite_sum else ()
    return next((sign for sign in signs if reasoner.attempt(span.everywhere(compare(sign * value, ">=")))), ZERO)


def _in_pieces(reasoner: Reasoner, law: Term, body: Term, y: Term) -> Fact:
    """An event that goes on for ever is taken by its complement, and so is one whose complement has few values."""
    draw_facts(reasoner, defined(Span("Mean", OMEGA, (CHANCE,)).over(applied(subject_of(law), OMEGA))))
    values, _ = probability.support_of(law, y)
    cuts = cuts_of(reasoner, body, values)
    spans = probability.pieces_of(values, cuts)
    forms = [simplified(smooth_form(reasoner.inside(y, span.inside), body, y)) for span in spans]
    is_long = values.head == "Sum" and bool(cuts) and (not values.is_finite or cuts[-1].integer is not None)
    constant = forms[-1] if is_long and not forms[-1].has(y) else ZERO
    rests = [simplified(form - constant) for form in forms]
    pieces = tuple(
        (make("Lambda", rest, y), _sign(reasoner, span, rest)) for span, rest in zip(spans, rests, strict=True)
    )
    theorem = by(probability.distribution_in_pieces, law, make("Lambda", body, y), constant, tuple(cuts), pieces)
    needed = (claim for claim in sequent_of(theorem).hypotheses if is_definedness(claim) and is_explicit(claim.args[0]))
    totals = (
        closed_form(reasoner, claim.args[0]) or settle(reasoner, claim, lightly, explicit=True) for claim in needed
    )
    for fact in filter(None, list(totals)):
        reasoner.add(fact)
    return reasoner.discharged(theorem)


def _has_jump(body: Term) -> bool:
    return any(part.head in ("Indicator", "Max", "Min", "Abs") for part in body.walk())


def _by_weight(reasoner: Reasoner, mean: Term, law: Term, body: Term, y: Term) -> Fact | None:
    """`body` is that of the mean, with y for the variable that has the law."""
    function = make("Lambda", body, y)
    ways: list[Callable[[], Fact | None]] = [partial(_by_gaussian_tail, reasoner, law, body, y)]
    ways += [partial(_in_pieces, reasoner, law, body, y)] if _has_jump(body) or law.head == "HasDensity" else []
    ways += [partial(reasoner.apply, probability.distribution, law, function, signed) for signed in (False, True)]
    for way in ways:
        with reasoner.at_most(CONDITION), suppress(NoAnswer):
            if fact := way():
                return fact if shape(fact.claim.args[0]) == shape(mean) else value_like(reasoner, mean, fact)
    return None


def _by_one_law(reasoner: Reasoner, mean: Term) -> Fact | None:
    for law in [fact.claim for fact in reasoner.others if is_law_or_density(fact.claim)]:
        span, random_variable = Span.of(mean, law), subject_of(law)
        if sort_of(span.variable) == sort_of(random_variable.variable):
            (y,) = fresh_like([symbol("y")], mean.free)
            variable = applied(random_variable, span.variable)
            shift = add(*(part for part in variable.summands if not part.has(span.variable)))
            body = replaced(replaced(span.body(mean), variable, y), simplified(variable - shift), y - shift)
            if not body.has(span.variable) and (fact := _by_weight(reasoner, mean, law, body, y)):
                return fact
    return _by_gaussian_pair(reasoner, mean) if sort_of(mean.variable) == OUTCOME else None


def _stated_masses(reasoner: Reasoner) -> Iterator[tuple[Term, Span, Term]]:
    """Each variable whose probabilities are given over a range of integers, with the range and the probability."""
    for claim in (fact.claim for fact in reasoner.universals if fact.claim.body.head == "Implies"):
        inside, said = claim.body.args
        match said:
            case Term(head="Eq", args=(Term(head="Mean", args=(Term(head="Indicator", args=(event,)), *_)), mass)):
                ends = ends_of_range(claim.variable, inside)
                if ends and event.head == "Eq" and event.args[1] == claim.variable and event.args[0].has(OMEGA):
                    yield event.args[0], Span("Sum", claim.variable, ends), mass


def _by_masses(reasoner: Reasoner, mean: Term) -> Fact | None:
    for variable, span, mass in _stated_masses(reasoner) if mean.variable == OMEGA else ():
        if mean.has(span.variable) or (value := replaced(mean.body, variable, span.variable)).has(OMEGA):
            continue
        values = {
            declared(REAL.of(OUTCOME), "X").name: make("Lambda", variable, OMEGA),
            declared(REAL.of(REAL), "f").name: make("Lambda", value, span.variable),
        }
        with reasoner.at_most(CONDITION), suppress(NoAnswer):
            summed = reasoner.standard("mean_by_values", values | dict(zip("mn", span.outer, strict=True)))
            known = reasoner.apply(
                measures.mean_linearity, summed.claim.args[1], ((ONE, span.over(value * mass)),), ZERO
            )
            there = reasoner.copy()
            there.add(summed)
            there.add(known)
            return linearly(there, compare(mean, "==", span.over(value * mass)))
    return None


def _is_sign(claim: Term) -> bool:
    match claim:
        case Term(head="Eq", args=(Term(head="pow", args=(variable, Term(integer=2))), Term(integer=1))):
            return variable.head == "Call" and variable.has(OMEGA)
    return False


def _by_signs(reasoner: Reasoner, mean: Term) -> Fact | None:
    """A function of a variable with the values 1 and -1 is an affine one."""
    if mean.variable != OMEGA or not any(_is_sign(c) for fact in reasoner.universals for c in innermost(fact.claim)):
        return None
    variables = [atom for atom in all_atoms(mean.body) if atom.head == "Call" and OMEGA in atom.args]
    if len(variables) != 1 or mean.body in variables:
        return None
    (sign,), chance = variables, Span("Mean", OMEGA, (CHANCE,))
    high, low = (replaced(mean.body, sign, value) for value in (ONE, -ONE))
    slope, middle, options = (high - low) / 2, (high + low) / 2, [compare(sign, "==", value) for value in (1, -1)]

    def at_an_outcome(inner: Reasoner, goal: Term) -> Fact:
        return inner.by_cases(goal, inner.prove(any_of(*options)), options)

    with reasoner.at_most(CONDITION), suppress(NoAnswer):
        there = reasoner.copy()
        there.add(there.within(chance.everywhere(compare(mean.body, "==", slope * sign + middle)), at_an_outcome))
        return there.apply(measures.mean_linearity, mean, ((slope, chance.over(sign)),), middle)
    return None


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


def touching_radius(reasoner: Reasoner, goal: Term) -> Term | None:
    """The r of a Gaussian event Abs(X) >= r, if it may be 0. Its two half-lines then have a point in common."""
    means = (atom for atom in all_atoms(goal) if atom.head == "Mean" and atom.body.head == "Indicator")
    for mean in means if any(fact.claim.head == "IsGaussian" for fact in reasoner.others) else ():
        match _half_lines(mean.body.argument, mean.variable):
            case [Term(head="Le", args=(radius, _)), _], Term(integer=0):
                if not any(reasoner.attempt(compare(radius, op)) for op in (">", "==")):
                    return radius
    return None


def _by_half_lines(reasoner: Reasoner, mean: Term, events: list[Term], constant: Term) -> Fact | None:
    """Each has the tail of a Gaussian as its probability."""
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
    if sort_of(mean.variable) == OUTCOME:
        draw_laws_of_parts(reasoner, mean)
        _draw_pairs(reasoner, mean)
    _draw_sums(reasoner, mean)
    is_gaussian = any(fact.claim.head == "IsGaussian" for fact in reasoner.others)
    halves = _half_lines(mean.body.argument, mean.variable) if is_gaussian and mean.body.head == "Indicator" else None
    return (
        (_by_half_lines(reasoner, mean, *halves) if halves else None)
        or _by_one_law(reasoner, mean)
        or _by_masses(reasoner, mean)
        or _by_signs(reasoner, mean)
    )


def states_law(reasoner: Reasoner) -> bool:
    claims = [claim for fact in (*reasoner.others, *reasoner.universals) for claim in innermost(fact.claim)]
    return any(map(is_law_or_density, claims)) or any(_stated_masses(reasoner)) or any(map(_is_sign, claims))


def draw_distributions(reasoner: Reasoner, goal: Term) -> None:
    for atom in (atom for atom in pool_of(reasoner, goal) if atom.head == "Mean"):
        if reasoner.is_new("law", shape(atom)) and (fact := by_distribution(reasoner, atom)):
            reasoner.add(fact)
    draw_expansions(reasoner, goal)
