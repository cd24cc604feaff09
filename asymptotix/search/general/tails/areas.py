"""A mean as the area under the tail probabilities; and the mean of a series, or of a total that is known."""

from collections.abc import Iterator
from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.cases import reopened
from asymptotix.search.general.facts import Fact, inferred
from asymptotix.search.general.linear.events import is_chance
from asymptotix.search.general.linear.statements import INEQUALITIES, by_law, statements
from asymptotix.search.general.named_parts import ascending
from asymptotix.search.general.outcomes import plain_mean
from asymptotix.search.general.parts import atoms_of, subterms
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.specialising import guards_of
from asymptotix.search.general.sums.rewriting import Rewriting, for_every, span_in
from asymptotix.search.general.tails.concentration import INSIDE, best_bounds, closed
from asymptotix.search.general.tails.forms import scaled_part, total_of
from asymptotix.search.general.tails.stated import known_mean
from asymptotix.search.general.tails.tilts import new_tilt
from asymptotix.trusted.kernel.rules import laws_of_variables, measures
from asymptotix.trusted.kernel.spans import INTEGRALS, Span
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import bound_by, compare, conjuncts, defined, implication, shape
from asymptotix.trusted.language.sorts import CHANCE, OUTCOME
from asymptotix.trusted.language.terms import INFINITY, ZERO, Term, make

_DONE = ("areas",)


def _is_plain_mean(term: Term) -> bool:
    return term.head == "Mean" and term.outer == (CHANCE,)


def _is_series(term: Term) -> bool:
    return term.head == "Sum" and term.ends[1] == INFINITY


def _turned(reasoner: Reasoner, implication: Fact, start: Term) -> Fact:
    """From the fact that two terms are equal if either has a value: the equation, with one of them on the left."""
    _, equation = implication.claim.args
    other = next(side for side in equation.args if side is not start)
    has_value = reasoner.attempt(defined(other), CONDITION) or reasoner.prove(defined(start))
    return reasoner.remember(inferred(compare(start, "==", other), implication, has_value))


def _exchanged(reasoner: Reasoner, series: Term, *, of_mean: bool) -> Fact:
    """An equation with the series of means on the left, or with the mean of the series."""
    fact = reasoner.apply(laws_of_variables.tonelli, series, plain_mean(ZERO, series.body.variable))
    same, _ = conjuncts(fact.claim)
    _, equation = same.args
    return _turned(reasoner, fact.restated(same), equation.args[of_mean])


def _of_levels(reasoner: Reasoner, total: Term) -> Fact | None:
    """The probabilities that an integer reaches each level add up to its mean."""
    span = span_in(reasoner, total)
    chance = reasoner.span_of(span.body(total))
    event, (first, last) = chance.body(span.body(total)).argument, span.outer
    if event.head not in INEQUALITIES:
        return None
    level, variable = ascending(event)
    if level != span.variable or variable.has(level):
        return None
    count = make("Lambda", variable - int(event.head in ("Lt", "Gt")), chance.variable)
    events = bound_by("Lambda", (level, chance.variable), event)
    if span.is_finite_sum:
        return by_law(reasoner, "mean_of_count", X=count, A=events, m=first, n=last)
    value = reasoner.remember(by_law(reasoner, "mean_of_unbounded_count", X=count, A=events, m=first))
    rewriting = Rewriting(reasoner, total)
    rewriting.put_in(_exchanged(reasoner, total, of_mean=False))
    rewriting.put_in(value)
    return rewriting.link


def _as_mean(reasoner: Reasoner, atom: Term) -> Fact | None:
    """An integral of tail probabilities as a mean, and the mean of a series as a series."""
    if atom.head == "Integral" and atom.ends == (ZERO, INFINITY) and is_chance(atom.body):
        event = atom.body.body.argument
        if event.head in INEQUALITIES and ascending(event)[0] == atom.variable:
            mean = plain_mean(ascending(event)[1], atom.body.variable)
            fact = reasoner.apply(laws_of_variables.layer_cake, mean, event.head in ("Lt", "Gt"))
            _, equation = fact.claim.args
            return _turned(reasoner, fact, equation.args[1])
    elif _is_plain_mean(atom) and _is_series(atom.body):
        chance = reasoner.span_of(atom)
        terms = span_in(reasoner, total := chance.body(atom))
        each = chance.over(terms.body(total))
        reasoner.add(reasoner.prove(terms.everywhere(compare(each, ">="))))
        return _exchanged(reasoner, terms.over(each), of_mean=True)
    elif atom.head == "Sum" and is_chance(atom.body):
        return _of_levels(reasoner, atom)
    return None


def by_limits_of_means(reasoner: Reasoner, goal: Term) -> Fact | None:
    atoms = [atom for atom in atoms_of(goal) if atom.head in INTEGRALS and atom.body.head in ("Sum", "Mean")]
    has_mean = any(_is_plain_mean(atom) and not is_chance(atom) for atom in atoms_of(goal))
    if reasoner.shared.proves_a_lemma or not atoms or not has_mean:
        return None
    there = reopened(reasoner, goal)
    rewriting = Rewriting(there, goal)
    for atom in atoms:
        with there.at_most(CONDITION):
            if equation := _as_mean(there, atom):
                rewriting.put_in(equation)
    return rewriting.concluded(there.prove(rewriting.current)) if rewriting.has_moved else None


def _starts(reasoner: Reasoner, names: frozenset[str]) -> Iterator[Term]:
    """The levels beyond which some fact bounds the tails or the exponential moments of these variables."""
    for statement in statements(reasoner, INEQUALITIES):
        low, _ = ascending(statement.claim)
        if statement.variables and _is_plain_mean(low) and low.free & names and low.body.head in ("Indicator", "exp"):
            guards = (
                ascending(g) for g in guards_of(statement.fact.claim) if g.head in INEQUALITIES and is_chance(low)
            )
            yield from (a for a, t in guards if t in statement.variables and t in low.body.argument.args)
            yield ZERO


def by_tails(reasoner: Reasoner, goal: Term) -> Fact | None:
    """A bound on a mean, from those on its tails."""
    if goal.head not in ("Le", "Ge") or INSIDE in reasoner.done or reasoner.shared.proves_a_lemma:
        return None
    mean, wanted = ascending(goal)
    if not _is_plain_mean(mean) or mean.body.head in ("Indicator", "exp"):
        return None
    for start in list(dict.fromkeys(_starts(reasoner, mean.free - CHANCE.free)))[:2]:
        outer = reasoner.copy()
        outer.done.add(INSIDE)
        outer.names |= goal.free
        chance = outer.span_of(mean)
        outer.names |= chance.variable.free
        t = new_tilt(outer)
        beyond = compare(t, ">", start)
        with outer.at_most(CONDITION), suppress(NoAnswer):
            inner = outer.inside(t, beyond)
            for bound in best_bounds(inner, compare(chance.body(mean), ">", t), chance.variable):
                area = make("Integral", bound.value, t, start, INFINITY)
                outer.add(outer.prove(compare(start + area, "<=", wanted)))
                outer.add(for_every(outer, t, beyond, bound.prove(inner)))
                outer.add(outer.apply(laws_of_variables.mean_by_tails, mean, area))
                return closed(outer, goal)
    return None


def by_totals(reasoner: Reasoner, goal: Term) -> Fact | None:
    """Variables with a known total: each is at most that, if none is negative, and their means have that total."""
    if not any(map(_is_plain_mean, goal.walk())) or not any(part.head == "Sum" for part in goal.walk()):
        return None
    for statement in list(statements(reasoner, ("Eq", "Le"))):
        match statement.variables, statement.claim.args:
            case (outcome,), (Term(head="Sum") as total, bound) if sort_of(outcome) == OUTCOME:
                is_near = total.body.head == "Call" and total.body.args[0].name in goal.free and not bound.has(outcome)
                if is_near and Span.of(total).is_finite_sum and reasoner.is_new("total", statement.claim):
                    with reasoner.at_most(CONDITION):
                        of_means = _draw_total(reasoner, statement.claim, outcome)
                    # As a condition, the total is among the sums that are compared with the goal's.
                    given = reopened(reasoner, goal).prove(implication(of_means.claim, goal))
                    return inferred(goal, given, of_means)
    return None


def _draw_total(reasoner: Reasoner, claim: Term, outcome: Term) -> Fact:
    total, bound = claim.args
    span = span_in(reasoner, total)
    (first, last), term = span.outer, span.body(total)
    variables = bound_by("Lambda", (span.variable, outcome), term)
    reasoner.add(by_law(reasoner, "known_total", X=variables, T=bound, m=first, n=last))
    there, whole = reasoner.copy(), plain_mean(total, outcome)
    there.add(there.apply(measures.exchange, whole))
    there.add(there.prove(make(claim.head, whole, bound)))
    return closed(there, make(claim.head, span.over(plain_mean(term, outcome)), bound))


def draw_centring(reasoner: Reasoner, goal: Term) -> None:
    """An event that has a sum less its means: the sum of those means, or its bounds."""
    chances = [atom for atom in atoms_of(goal) if is_chance(atom)]
    for chance in chances if chances[1:] else ():
        outer = reasoner.span_of(chance)
        for total in (part for part in subterms(outer.body(chance)) if part.head == "Sum"):
            span = span_in(reasoner, total)
            _, core, _ = scaled_part(span.body(total), outer.variable)
            mean = plain_mean(core, outer.variable)
            if shape(span.body(total)) == shape(core - mean) and reasoner.is_new("centred", shape(total)):
                with reasoner.at_most(CONDITION), suppress(NoAnswer):
                    _draw_means(reasoner, span, core, outer.variable)
                    reasoner.add(
                        reasoner.prove(outer.everywhere(compare(total, "==", span.over(core) - span.over(mean))))
                    )


def _draw_means(reasoner: Reasoner, span: Span, variable: Term, outcome: Term) -> None:
    inner, mean = reasoner.inside(span.variable, span.inside), plain_mean(variable, outcome)
    for side, op in ((1, "<="), (-1, ">=")):
        if (known := known_mean(inner, variable, outcome, side)).facts:
            known.add_to(inner)
            there = reasoner.copy()
            there.add(for_every(there, span.variable, span.inside, inner.prove(compare(mean, op, known.value))))
            reasoner.add(there.prove(compare(span.over(mean), op, total_of(span, known.value))))
