"""Points that the hypotheses allow, simplest first, and what balls say of a relation at them."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.scalar.probing import by_last_symbol, ends_of, in_drawing_order
from asymptotix.support.work import counted_cache
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.enclosure import truth_of
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.language.conditions import Conditions, Relation
from asymptotix.trusted.language.terms import ZERO, Term

Values = dict[str, Term]

_SIMPLE = "1 0 2 1/2 -1 3 -1/2 -2 4 1/3 3/2 5 10 1/10 2/3 3/4 1/4 -3 7 -1/3 -10 -1/10 9/10 100 1/100 -100 17/7 -23/11"
_EXTREME = "1000 1/1000 -1000 10**6 10**-6 -10**-6 10**9 10**-9 10**15 10**-15 -10**15 10**40 10**-40 10**120 10**-120"
_OFFSETS = "0 1 -1 1/2 -1/2 1/10 -1/10 1/1000 -1/1000 10**-9 -10**-9 10**-30 -10**-30"
_MANY_SYMBOLS = 8
_EVEN_POINTS = 5
_REMEMBERED = 1 << 14
_PRECISIONS = (64, 256, 2048)


def listed_terms(text: str) -> list[Term]:
    return [formula(word) for word in text.split()]


def truth_in_balls(relation: Relation, precisions: tuple[int, ...] = _PRECISIONS) -> bool | None:
    """Whether a relation between constants is true. None if a side may be undefined, or the sides may be equal."""
    return next((truth for bits in precisions if (truth := truth_of(relation, bits)) is not None), None)


def is_allowed(hypothesis: Relation, values: Values) -> bool:
    return _holds(hypothesis.substitute(values))


@counted_cache(_REMEMBERED)
def _holds(relation: Relation) -> bool:
    truth = truth_in_balls(relation, _PRECISIONS[:2])
    return Context().holds(relation) if truth is None else truth


@counted_cache(_REMEMBERED)
def _tidy(term: Term) -> Term:
    try:
        return term if term.value is not None else Context().simplify(term)
    except NoAnswer:
        return ZERO


def _candidates(name: str, hypotheses: list[Relation]) -> Iterator[Term]:
    simple = listed_terms(_SIMPLE)
    yield from simple[:9]
    ends = [_tidy(end) for hypothesis in hypotheses for end in ends_of(hypothesis, name)]
    yield from ends
    shares = listed_terms("1/2 1/5 4/5")
    yield from (a * share + b * (1 - share) for share in shares for a in ends for b in ends if a != b)
    yield from (_tidy(formula("floor(e) + k", e=end, k=k)) for end in ends if end.integer is None for k in (1, 0))
    yield from simple[9:]
    yield from (end + offset for offset in listed_terms(_OFFSETS) for end in ends)
    yield from listed_terms(_EXTREME)


def _allowed_values(name: str, hypotheses: list[Relation]) -> Iterator[Term]:
    seen = set()
    for value in _candidates(name, hypotheses):
        if value not in seen and all(is_allowed(hypothesis, {name: value}) for hypothesis in hypotheses):
            yield value
        seen.add(value)


class Sampler:
    """Gives each symbol in turn a value that the hypotheses on it and on the earlier symbols allow."""

    def __init__(self, space: Workspace, symbols: frozenset[str], hypotheses: Conditions | None = None) -> None:
        self.hypotheses = space.hypotheses if hypotheses is None else hypotheses
        self.names = in_drawing_order(self.hypotheses, symbols)
        self._due = by_last_symbol(self.hypotheses, self.names)
        self._options: dict[tuple[str, Conditions], tuple[list[Term], Iterator[Term]]] = {}

    def option(self, name: str, values: Values, rank: int) -> Term | None:
        """The allowed value of that rank in simplicity, counting round if there are fewer."""
        testable = (h for h in self._due[name] if all(other in values for other in h.free - {name}))
        relevant = [h.substitute(values) for h in testable]
        key = name, tuple(relevant)
        if key not in self._options:
            self._options[key] = [], _allowed_values(name, relevant)
        found, more = self._options[key]
        found += islice(more, max(0, rank + 1 - len(found)))
        return found[rank % len(found)] if found else None

    def points(self, count: int) -> Iterator[Values]:
        """Up to `count` distinct points. Early ones choose among the simplest values."""
        if not all(is_allowed(h, {}) for h in self.hypotheses if not h.free):
            return
        seen, random = set(), Random(0)
        for attempt in range(3 * count if self.names else 1):
            values: Values = {}
            # Among many symbols, chance would never make them all 0, or all alike.
            is_even = len(self.names) == 1 or (len(self.names) > _MANY_SYMBOLS and attempt < _EVEN_POINTS)
            for name in self.names:
                rank = attempt if is_even else random.randrange(1 + attempt // 2)
                if (value := self.option(name, values, rank)) is None:
                    break
                values[name] = value
            else:
                if (key := tuple(values.items())) not in seen:
                    seen.add(key)
                    yield values
                    if len(seen) == count:
                        return
