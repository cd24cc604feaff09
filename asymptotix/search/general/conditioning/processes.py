"""Sums of terms that are each fair, or tame, given the past."""

from collections.abc import Iterator
from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import linearly, quickly, settle
from asymptotix.search.general.conditioning.almost_surely import has_sure_facts
from asymptotix.search.general.conditioning.towers import fields_for
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.statements import by_law, statements
from asymptotix.search.general.named_parts import ascending
from asymptotix.search.general.outcomes import is_plain_mean, new_outcome, random_names
from asymptotix.search.general.parts import all_atoms, linear_in, simplified
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.sums.induction import inductively
from asymptotix.search.general.sums.rewriting import Rewriting
from asymptotix.trusted.kernel.rules import measures
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.operators import is_vector
from asymptotix.trusted.language.propositions import bound_by, compare, has_outcome, put, shape
from asymptotix.trusted.language.terms import ONE, ZERO, Name, Term, add, make, split_product

_DONE = ("processes",)


def past_of(reasoner: Reasoner, span: Span, term: Term) -> Term | None:
    """The σ-algebra given which the conditions speak of a term of a range."""
    fields = fields_for(reasoner.inside(span.variable, span.inside), term)
    return next((field for field in fields if field.has(span.variable)), None)


def rounds(span: Span, term: Term, past: Term, outcome: Term) -> dict[str, Term]:
    """The values that a lemma about a sum of martingale differences takes."""
    first, last = span.outer
    terms = bound_by("Lambda", (span.variable, outcome), term)
    return {"X": terms, "G": make("Lambda", past, span.variable), "m": first, "n": last}


def _squared_sum(body: Term, outcome: Term) -> tuple[Term, Term] | None:
    """The factor and the sum, if the body is the square of a constant times a finite sum."""
    base, exponent = body.base_and_exponent
    scale, total = split_product((base.argument if base.head == "norm" else base).factors, outcome)
    is_sum = total.head == "Sum" and Span.of(total).is_finite_sum and not any(end.has(outcome) for end in total.ends)
    return (scale, total) if exponent.integer == 2 and is_sum else None


def _second_moment(reasoner: Reasoner, mean: Term) -> Fact | None:
    outcome = new_outcome(reasoner, mean)
    if (found := _squared_sum(put(mean.body, [mean.variable], [outcome]), outcome)) is None:
        return None
    scale, total = found
    span = reasoner.span_of(total)
    if (past := past_of(reasoner, span, term := span.body(total))) is None:
        return None
    name = "martingale_squares_of_vectors" if is_vector(total) else "martingale_squares"
    reasoner.add(fact := by_law(reasoner, name, **rounds(span, term, past, outcome)))
    own, value = fact.claim.args
    if shape(own) == shape(mean):
        return fact
    reasoner.add(reasoner.apply(measures.mean_linearity, mean, ((scale**2, own),), ZERO))
    return reasoner.prove(compare(mean, "==", scale**2 * value))


def _by_orthogonality(reasoner: Reasoner, goal: Term) -> Fact | None:
    rewriting = Rewriting(reasoner, goal)
    for mean in (atom for atom in all_atoms(goal) if is_plain_mean(atom)):
        with reasoner.at_most(CONDITION), suppress(NoAnswer):
            if fact := _second_moment(reasoner, mean):
                rewriting.put_in(fact)
    return rewriting.concluded(reasoner.prove(rewriting.current)) if rewriting.has_moved else None


def _as_one_sum(reasoner: Reasoner, exponent: Term) -> tuple[Span, Term] | None:
    """The range and the term of a combination of sums. A rest is spread over the terms."""
    pairs, rest = linear_in(exponent, lambda part: part.head == "Sum")
    random = next((total for _, total in pairs if has_outcome(total)), None)
    if random is None or has_outcome(rest) or not (span := reasoner.span_of(random)).is_finite_sum:
        return None
    if not all(span.matches(total) and not has_outcome(scale) for scale, total in pairs):
        return None
    share = ZERO if rest == ZERO else simplified(rest / span.mass()[0])
    return span, add(*(scale * span.body(total) for scale, total in pairs), share)


def _by_supermartingale(reasoner: Reasoner, goal: Term) -> Fact | None:
    """For a bound on the mean of the exponential of a sum."""
    low, high = ascending(goal) if goal.head in ("Le", "Ge") else (ONE, ONE)
    if not is_plain_mean(low) or low.body.head != "exp" or not (high == ONE or high.head == "exp"):
        return None
    outcome, limit = new_outcome(reasoner, goal), ZERO if high == ONE else high.argument
    exponent = put(low.body.argument, [low.variable], [outcome])
    if (found := _as_one_sum(reasoner, exponent - limit)) is None:
        return None
    span, term = found
    if (past := past_of(reasoner, span, term)) is None:
        return None
    with reasoner.at_most(CONDITION):
        reasoner.add(by_law(reasoner, "exponential_supermartingale", **rounds(span, term, past, outcome)))
        values = {name: make("Lambda", each, outcome) for name, each in (("X", exponent), ("Y", span.over(term)))}
        reasoner.add(by_law(reasoner, "shifted_mgf", **values, g=ZERO, c=limit))
    return linearly(reasoner, goal) or settle(reasoner, goal, quickly)


def _times(reasoner: Reasoner, goal: Term) -> Iterator[tuple[Term, Term]]:
    """An integer at which the goal has a term of a sequence, and the index of an earlier term or of a first one."""
    calls = [part for part in goal.walk() if part.head == "Call" and len(part.args) == 3 and random_names(part)]
    for function, n, _ in (call.args for call in calls):
        if (
            n.head == "symbol"
            and n.name in goal.free
            and not isinstance(n.name, Name)
            and reasoner.recall(compare(n, "in"))
        ):
            stated = (part for s in statements(reasoner, ["Eq"]) for part in s.claim.walk() if part.head == "Call")
            others = (call.args[1] for call in (*calls, *stated) if call.args[0] == function)
            starts = (start for start in others if not start.has(n) and start.free <= goal.free)
            yield from ((n, start) for start in list(starts)[:1])


def _by_time(reasoner: Reasoner, goal: Term) -> Fact | None:
    """By induction, for the mean of a martingale or of a sequence with a drift."""
    for n, start in list(_times(reasoner, goal))[:1]:
        if reasoner.attempt(compare(start, "<=", n)):
            return inductively(reasoner, goal, n, start)
    return None


def by_processes(reasoner: Reasoner, goal: Term) -> Fact | None:
    if _DONE in reasoner.done or has_outcome(goal) or not has_sure_facts(reasoner):
        return None
    for method in (_by_orthogonality, _by_supermartingale):
        there = reasoner.copy()
        there.done.add(_DONE)
        with suppress(NoAnswer):
            if fact := method(there, goal):
                return fact
    return None


def by_time(reasoner: Reasoner, goal: Term) -> Fact | None:
    if _DONE in reasoner.done or has_outcome(goal) or not has_sure_facts(reasoner):
        return None
    there = reasoner.copy()
    there.done.add(_DONE)
    return _by_time(there, goal)
