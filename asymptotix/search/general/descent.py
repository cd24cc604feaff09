"""Most links change one part of a long formula. These tactics set aside what the sides share, and go to that part."""

from collections.abc import Sequence
from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.budget import within_share
from asymptotix.search.general.arithmetic import by_template, linearly
from asymptotix.search.general.comparisons import pointwise
from asymptotix.search.general.facts import Fact, by, inferred, sequent_of
from asymptotix.search.general.integrals import is_real_integral
from asymptotix.search.general.linear.events import is_chance
from asymptotix.search.general.named_parts import ascending
from asymptotix.search.general.parts import atoms_of, is_atom
from asymptotix.search.general.reasoner import CONDITION, GUESS, Reasoner
from asymptotix.trusted.kernel.rules import measures, rewriting
from asymptotix.trusted.kernel.spans import INTEGRALS, Span
from asymptotix.trusted.language.operators import COMPARING, sort_of
from asymptotix.trusted.language.propositions import TRUE, any_of, compare, defined, is_equivalence, shape
from asymptotix.trusted.language.sorts import TRUTH
from asymptotix.trusted.language.terms import BINDERS, HALF, Term, make, symbol

_RANGED = (*INTEGRALS, "Product")
_HEAVY = ("Mean", "Sup", "Inf", "Maximum", "Minimum", "MeanGiven", "ChanceGiven", "MeanOnEvent", "ChanceOnEvent")
_INCREASING = {"exp": "", "sqrt": "0 <= ", "log": "0 < "}
_SHARE = 0.5  # of a budget, since the parts may differ where the wholes do not
_MAX_PAIRS = 3


def _parted(left: Sequence[Term], right: Sequence[Term]) -> tuple[list[Term], list[Term], list[Term]]:
    """What both have, and what is left of each."""
    common, own, others = [], [], list(right)
    for part in left:
        if shape(part) in (shapes := list(map(shape, others))):
            common.append(others.pop(shapes.index(shape(part))))
        else:
            own.append(part)
    return common, own, others


def _is_heavy(term: Term) -> bool:
    return any(part.head in _HEAVY for part in term.walk())


def _aligned(old: Term, new: Term) -> tuple[Term, Term] | None:
    """The two with their arguments in corresponding order, if they likely agree argument by argument."""
    if old.head != new.head or len(old.args) != len(new.args) or not old.args or sort_of(old) != sort_of(new):
        return None
    if old.head in ("add", "mul", "And", "Or"):
        common, own, others = _parted(old.args, new.args)
        is_alike = len(own) == 1 or all(a.head == b.head and _is_heavy(a) for a, b in zip(own, others, strict=True))
        return (make(old.head, *common, *own), make(old.head, *common, *others)) if is_alike else None
    if old.head in _RANGED:
        return (old, new) if Span.of(old, heads=_RANGED).matches(new) else None
    differing = sum(shape(a) != shape(b) for a, b in zip(old.args, new.args, strict=True))
    is_joint = old.head in (*COMPARING, "dot", "pow", "Apply", "MatMul") and differing > 1
    is_other_function = old.head == "Call" and old.args[0] != new.args[0]
    return None if is_joint or is_other_function or old.head in BINDERS else (old, new)


def _by_parts(reasoner: Reasoner, old: Term, new: Term) -> Fact:
    """That two aligned formulas agree."""
    theorem = by(rewriting.same_parts, old, new)
    return reasoner.discharged(theorem, *(_premise(reasoner, each) for each in sequent_of(theorem).hypotheses))


def _premise(reasoner: Reasoner, claim: Term) -> Fact:
    return reasoner.within(claim, _agreeing) if claim.head in ("ForAll", "Implies") else _agreeing(reasoner, claim)


def _agreeing(reasoner: Reasoner, claim: Term) -> Fact:
    """An equivalence, or an equation of which one side is known to have a value, or a plain condition."""
    if is_equivalence(claim):
        old, new = claim.args[0].args
    elif claim.head == "Eq" and claim.args[0] != claim.args[1]:
        old, new = claim.args
    else:
        return reasoner.prove(claim)
    options = [] if sort_of(old) == TRUTH else [defined(old), defined(new)]
    either = reasoner.prove(any_of(*options) if options else TRUE)
    reasoner.choices = [choice for choice in reasoner.choices if choice.claim != either.claim]
    if pair := _aligned(old, new):
        with suppress(NoAnswer):
            return inferred(claim, _by_parts(reasoner, *pair), either)
    there = reasoner.copy()
    there.done.add(("descended", shape(claim)))
    with there.at_most(GUESS if pair else CONDITION):
        return there.by_cases(claim, either, options) if options else there.prove(claim)


def _equal(reasoner: Reasoner, old: Term, new: Term) -> Fact | None:
    """By their parts alone."""
    if (pair := _aligned(old, new)) is None:
        return None
    with suppress(NoAnswer):
        fact = _by_parts(reasoner, *pair)
        return inferred(compare(old, "==", new), fact, reasoner.recall(defined(new)) or reasoner.prove(defined(old)))
    return None


def _is_deep(term: Term) -> bool:
    """Whether it has more than sums and means of plain terms, which are compared elsewhere."""
    inner = (part for each in term.walk() if is_atom(each) for arg in each.args for part in arg.walk())
    return any(part.head in _HEAVY and part.head != "Mean" for part in term.walk()) or any(
        part.head in ("Mean", *BINDERS) for part in inner
    )


def by_parts(reasoner: Reasoner, goal: Term) -> Fact | None:
    """For an equation between formulas that differ far inside."""
    if goal.head != "Eq" or ("descended", shape(goal)) in reasoner.done or not all(map(_is_deep, goal.args)):
        return None
    if all(map(is_chance, goal.args)) and not _aligned(*(side.body.argument for side in goal.args)):
        return None
    return within_share(_SHARE, lambda: _equal(reasoner.copy(), *goal.args))


def draw_equal_atoms(reasoner: Reasoner, goal: Term) -> None:
    """Each atom that one side alone has may be one of the other side in another form."""
    if len(goal.args) != 2:
        return
    _, own, others = _parted(*map(atoms_of, goal.args))
    pairs = [(a, b) for a in own for b in others if a.head == b.head and a.free == b.free and _is_deep(a)]
    for old, new in pairs[:_MAX_PAIRS]:
        if reasoner.is_new("failed", "parts", shape(old), shape(new)) and compare(old, "==", new) != goal:
            with reasoner.at_most(GUESS):
                if fact := _equal(reasoner.copy(), old, new):
                    reasoner.add(fact)


def by_structure(reasoner: Reasoner, goal: Term) -> Fact | None:
    """Sides that are the same increasing function of two terms compare as those do."""
    if goal.head not in ("Le", "Ge"):
        return None
    low, high = ascending(goal)
    for head, form, where in (("add", "c + {}", ""), ("mul", "c*{}", "c >= 0, ")):
        common, left, right = _parted(*(side.args if side.head == head else [side] for side in (low, high)))
        if common:
            c, a, b = (make(head, *parts) for parts in (common, left, right))
            statement = f"{form.format('a')} <= {form.format('b')}"
            return by_template(reasoner, statement, f"{where}a <= b", a=a, b=b, c=c).restated(goal)
    if low.head == high.head == "pow" and low.exponent == high.exponent == HALF:
        name, a, b = "sqrt", low.base, high.base
    elif low.head == high.head == "pow" and low.exponent == high.exponent:
        values = {"a": low.base, "b": high.base, "p": low.exponent}
        return by_template(reasoner, "a**p <= b**p", "p > 0, 0 <= a, a <= b", **values).restated(goal)
    elif low.head == high.head and low.head in _INCREASING:
        name, a, b = low.head, low.argument, high.argument
    else:
        return None
    return by_template(reasoner, f"{name}(a) <= {name}(b)", f"{_INCREASING[name]}a <= b", a=a, b=b).restated(goal)


def _termwise(reasoner: Reasoner, goal: Term) -> Fact | None:
    """Two sums or means over one range, or a sum and the mean of one. Their terms stay on their sides."""
    sides = list(ascending(goal))
    for place, (side, other) in enumerate((sides, sides[::-1])):
        if side.head == "Mean" and other.head == "Sum" and Span.of(other).matches(side.body):
            reasoner.add(exchange := reasoner.apply(measures.exchange, side))
            _, sides[place] = exchange.claim.args
    low, high = sides
    if not is_real_integral(low) or not (span := Span.of(low, high, *map(symbol, reasoner.names))).matches(high):
        return None
    small, large = span.body(low), span.body(high)
    if not _is_heavy(small) or not _is_heavy(large):
        return None
    reasoner.add(reasoner.prove(span.everywhere(compare(small, "<=", large))))
    if (fact := pointwise(reasoner, compare(low, "<=", high))) is not None:
        reasoner.add(fact)
    return linearly(reasoner, goal)


def by_shared_structure(reasoner: Reasoner, goal: Term) -> Fact | None:
    """An early try, if both sides hold means or extremes, since each other tactic would be slow on the whole."""
    if goal.head not in ("Le", "Ge") or not all(map(_is_heavy, goal.args)):
        return None
    there = reasoner.copy()
    return within_share(_SHARE, lambda: by_structure(there, goal) or _termwise(there, goal))
