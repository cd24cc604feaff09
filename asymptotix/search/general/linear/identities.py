"""Equations that follow from the normal form, with or without other equations."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.congruence import carried_over
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.equations import equations_for
from asymptotix.search.general.linear.ideals import Ideal
from asymptotix.search.general.linear.premises import Answers, Bench, Part, by_word, function_of, has_linear_parts
from asymptotix.search.general.linear.statements import law_at
from asymptotix.search.general.parts import subterms
from asymptotix.search.general.reasoner import CONDITION, GUESS, STEP, Reasoner
from asymptotix.trusted.kernel.multilinear.words import Monomial, Polynomial, word_term
from asymptotix.trusted.kernel.rules import linear
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import compare
from asymptotix.trusted.language.sorts import REAL, Kind, Sort, space_term
from asymptotix.trusted.language.terms import Term, make

_MAX_COEFFICIENTS = 4


def benches_for(reasoner: Reasoner, goal: Term) -> Iterator[Bench]:
    """First with the goal as it stands, and then with the definitions put in."""
    answers = Answers(reasoner, goal)
    yield Bench(answers, unfolds=False)
    if answers.may_unfold:
        yield Bench(answers, unfolds=True)


def _by_coefficients(bench: Bench, rest: Polynomial, sort: Sort) -> tuple[list[Part], list[Fact]]:
    """That each word's coefficient is 0, by the provers for numbers."""
    groups = {word: group for word, group in by_word(rest).items() if not bench.forms.vanishes(group)}
    if sort == REAL or len(groups) > _MAX_COEFFICIENTS or any(list(g) == [Monomial()] for g in groups.values()):
        raise NoAnswer("the normal forms differ")
    parts, facts = [], []
    for word, group in groups.items():
        vanishing, unit = bench.forms.term(group), word_term(word, sort)
        with bench.reasoner.at_most(CONDITION):
            facts.append(bench.reasoner.prove(compare(vanishing, "==")))
        parts.append((facts[-1].claim, function_of(vanishing, unit.__rmul__, unit)))
    return parts, facts


def with_equations(bench: Bench, goal: Term, parts: Sequence[Part] = (), facts: Sequence[Fact] = ()) -> Fact:
    """The goal from some parts, and from the equations that make up for what those leave."""
    remainder, _ = linear.remainder_of(goal, parts)
    polynomial, sort = bench.forms.of(remainder), sort_of(remainder)
    if bench.forms.vanishes(polynomial):
        return bench.concluded(goal, parts, facts)
    ideal = Ideal(bench, equations_for(bench, polynomial, sort), sort)
    rest = ideal.reduced(polynomial, deeply=bench.reasoner.effort == STEP)
    last_parts, last_facts = ([], []) if bench.forms.vanishes(rest) else _by_coefficients(bench, rest, sort)
    more_parts, more_facts = ideal.parts(polynomial)
    return bench.concluded(goal, [*parts, *more_parts, *last_parts], [*facts, *more_facts, *last_facts])


def _as_inverse(reasoner: Reasoner, goal: Term) -> Fact | None:
    """A matrix is the inverse of another if their product is the identity."""
    for inverse, other in (goal.args, goal.args[::-1]):
        if inverse.head == "Inverse":
            space, _ = sort_of(inverse).spaces
            product = compare(make("MatMul", inverse.argument, other), "==", make("Identity", space_term(space)))
            with suppress(NoAnswer):
                if fact := by_identity(reasoner, product):
                    theorem = law_at(reasoner, "right_inverse", S=inverse.argument, T=other)
                    return reasoner.discharged(theorem, fact).restated(goal)
    return None


def _by_arguments(reasoner: Reasoner, goal: Term) -> Fact | None:
    """One function has the same value at equal arguments."""
    left, right = goal.args
    if (
        left.head != right.head
        or left.head in ("add", "mul", "dot", "Mean", "Sum")
        or len(left.args) != len(right.args)
    ):
        return None
    differing = [(a, b) for a, b in zip(left.args, right.args, strict=True) if a != b]
    if len(differing) != 1 or any(a.head in ("Lambda", "Tuple") or not _is_quantity(a, b) for a, b in differing):
        return None
    if (fact := by_identity(reasoner, make("Eq", *differing[0]))) is None:
        return None
    there = reasoner.copy()
    there.remember(fact)
    return carried_over(there, there.prove(compare(left, "==", left)), right).restated(goal)


def _is_quantity(first: Term, second: Term) -> bool:
    with suppress(NoAnswer):
        return sort_of(first) == sort_of(second) and sort_of(first).kind in (Kind.NUMBER, Kind.VECTOR, Kind.MATRIX)
    return False


def by_identity(reasoner: Reasoner, goal: Term) -> Fact | None:
    is_equation, has_totals = goal.head == "Eq", any(part.head in ("Sum", "Mean") for part in subterms(goal))
    may_be_tight = goal.head in ("Le", "Ge") and has_totals and reasoner.effort > GUESS
    if not (is_equation or may_be_tight) or not has_linear_parts(goal):
        return None
    benches = []
    for bench in benches_for(reasoner, goal):
        if bench.forms.vanishes(bench.forms.of(linear.excess_of(goal))):
            return bench.concluded(goal)
        benches.append(bench)
    if reasoner.effort == GUESS or not is_equation:
        return None
    if benches[1:] and not benches[1].asked.values:
        benches.pop()
    for bench in reversed(benches):
        with suppress(NoAnswer):
            return with_equations(bench, goal)
    return _as_inverse(reasoner, goal) or _by_arguments(reasoner, goal)
