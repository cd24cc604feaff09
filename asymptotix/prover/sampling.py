"""Points that the hypotheses allow, simplest first, and what balls say of a relation at them."""

from collections.abc import Iterator
from random import Random

from flint import acb, fmpq

from asymptotix.analysis.context import Context
from asymptotix.analysis.enclosure import enclose
from asymptotix.analysis.language import formula
from asymptotix.arithmetic.balls import ball_signs, excludes_zero, inexact
from asymptotix.asymptotics.shapes import solutions
from asymptotix.asymptotics.workspace import Workspace
from asymptotix.errors import NoAnswer
from asymptotix.syntax.conditions import COMPARISONS, Conditions, Relation
from asymptotix.syntax.terms import ZERO, Term, outer_binders, replace, symbol

Values = dict[str, Term]

_SIMPLE = "1 0 2 1/2 -1 3 -1/2 -2 4 1/3 3/2 5 10 1/10 2/3 3/4 1/4 -3 7 -1/3 -10 -1/10 9/10 100 1/100 -100 17/7 -23/11"
_EXTREME = "1000 1/1000 -1000 10**6 10**-6 -10**-6 10**9 10**-9 10**15 10**-15 -10**15 10**40 10**-40 10**120 10**-120"
_OFFSETS = "0 1 -1 1/2 -1/2 1/10 -1/10 1/1000 -1/1000 10**-9 -10**-9 10**-30 -10**-30"
_PRECISIONS = (64, 256, 2048)
_QUICK = 12


def _terms(text: str) -> list[Term]:
    return [formula(word) for word in text.split()]


def truth_in_balls(relation: Relation, precisions: tuple[int, ...] = _PRECISIONS) -> bool | None:
    """Whether a relation between constants is true. None if a side may be undefined, or the sides may be equal."""
    for bits in precisions:
        ball = enclose(relation.difference, bits)
        if ball is None:
            continue
        if relation.op not in COMPARISONS:
            whole = ball.q == 1 if isinstance(ball, fmpq) else None if inexact(ball).contains_integer() else False
            if whole is not None:
                return whole == (relation.op == "in")
        elif isinstance(ball, acb):
            if excludes_zero(ball) and relation.op in ("==", "!="):
                return relation.op == "!="
        elif not ball_signs(ball) & ~COMPARISONS[relation.op] or not ball_signs(ball) & COMPARISONS[relation.op]:
            return bool(ball_signs(ball) & COMPARISONS[relation.op])
    return None


def is_allowed(hypothesis: Relation, values: Values) -> bool:
    there = hypothesis.substitute(values)
    truth = truth_in_balls(there, _PRECISIONS[:2])
    return Context().holds(there) if truth is None else truth


class Sampler:
    """Gives each symbol in turn a value that the hypotheses on it and on the earlier symbols allow."""

    def __init__(self, space: Workspace, symbols: frozenset[str], hypotheses: Conditions | None = None) -> None:
        self.space = space
        self.hypotheses = space.hypotheses if hypotheses is None else hypotheses
        mentioned = [name for hypothesis in self.hypotheses for name in sorted(hypothesis.free)]
        solved = [h.left.name for h in self.hypotheses if h.op == "==" and h.left.head == "symbol"]
        self.names = sorted(dict.fromkeys([*mentioned, *sorted(symbols)]), key=lambda name: name in solved)
        self._options: dict[tuple[str, tuple[tuple[str, Term], ...]], list[Term]] = {}
        self._bare = Workspace((), space.search)

    def options(self, name: str, values: Values) -> list[Term]:
        relevant = [h for h in self.hypotheses if name in h.free and h.free <= {name, *values}]
        key = name, tuple((other, value) for other, value in values.items() if any(other in h.free for h in relevant))
        if key not in self._options:
            ends = [end for h in relevant if h.op in COMPARISONS for end in self._ends(h.substitute(values), name)]
            near = [end + offset for offset in _terms(_OFFSETS) for end in ends]
            inside = [
                (a * share + b * (1 - share)) for share in _terms("1/2 1/5 4/5") for a in ends for b in ends if a != b
            ]
            whole = [formula("floor(e) + k", e=end, k=k) for end in ends if end.integer is None for k in (1, 0)]
            simple = _terms(_SIMPLE)
            found = [*simple[:9], *ends, *inside, *map(self._tidy, whole), *simple[9:], *near, *_terms(_EXTREME)]
            allowed = (v for v in dict.fromkeys(found) if all(is_allowed(h, {**values, name: v}) for h in relevant))
            self._options[key] = list(allowed)
        return self._options[key]

    def _tidy(self, term: Term) -> Term:
        try:
            return self._bare.context.simplify(term)
        except NoAnswer:
            return ZERO

    def _ends(self, hypothesis: Relation, name: str) -> list[Term]:
        if outer_binders(hypothesis.difference):
            return []
        try:
            return [self._tidy(end) for end in solutions(self._bare, hypothesis.difference, symbol(name), ZERO)]
        except NoAnswer:
            return []

    def points(self, count: int) -> Iterator[Values]:
        """Up to `count` distinct points. Early ones choose among the simplest values."""
        if not all(is_allowed(h, {}) for h in self.hypotheses if not h.free):
            return
        seen, random = set(), Random(0)
        for attempt in range(3 * count if self.names else 1):
            values: Values = {}
            for name in self.names:
                options = self.options(name, values)
                if not options:
                    break
                alone = len(self.names) == 1
                values[name] = options[
                    attempt % len(options) if alone else random.randrange(min(len(options), 1 + attempt // 2))
                ]
            else:
                if (key := tuple(values.items())) not in seen:
                    seen.add(key)
                    yield values
                    if len(seen) == count:
                        return


def in_closed_form(space: Workspace, relation: Relation) -> Relation:
    """The relation with each binder that has a closed form replaced by it."""

    def closed(term: Term) -> Term:
        found = {binder: space.rewrites(space.hypotheses, binder) for binder in outer_binders(term)}
        return replace(term, {binder: closed(value) for binder, value in found.items() if value is not None})

    return Relation(closed(relation.left), relation.op, closed(relation.right))


def _quick_truths(space: Workspace, goal: Relation) -> Iterator[bool | None]:
    closed = in_closed_form(space, goal)
    for values in Sampler(space, goal.free).points(_QUICK):
        yield truth_in_balls(closed.substitute(values), _PRECISIONS[:2])


def seems_false(space: Workspace, goal: Relation) -> bool:
    return any(truth is False for truth in _quick_truths(space, goal))


def seems_equal(space: Workspace, goal: Relation) -> bool:
    return not seems_false(space, Relation(goal.left, "==", goal.right))
