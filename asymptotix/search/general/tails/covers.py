"""An event as a part of the union of a few tails.

Connectives are taken apart. A size or a maximum of two is one of two values, and the extreme of a finite range is the
value at some index. What is left is a comparison, in which the random part is moved to one side.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice, product

from asymptotix.search.general.arithmetic import by_template
from asymptotix.search.general.definedness import attained_among_few
from asymptotix.search.general.facts import Fact, by, inferred
from asymptotix.search.general.knowledge import options_of, parts_of
from asymptotix.search.general.linear.statements import INEQUALITIES, by_law
from asymptotix.search.general.named_parts import ascending, body_at, real_relation
from asymptotix.search.general.parts import Combination, replaced
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.search.general.tails.forms import affine, cancelled, merged, sign_of, span_from
from asymptotix.search.general.tails.offers import Piece, Tail
from asymptotix.trusted.kernel.rules import deduction, rewriting
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.propositions import (
    all_of,
    any_of,
    compare,
    conjuncts,
    exists,
    fresh_like,
    negation,
    proposition_of,
    shape,
)
from asymptotix.trusted.language.terms import ONE, Term, make, symbol

_MAX_COVERS, _MAX_PIECES = 3, 6
_EXTREMES = ("Sup", "Inf", "Maximum", "Minimum")

Step = Callable[[Reasoner, Fact], Fact]  # from the fact that one event happens to the fact that another does


@dataclass(frozen=True)
class Cover:
    """`prove` leads from the event to the union of the pieces."""

    pieces: tuple[Piece, ...]
    prove: Step

    @property
    def union(self) -> Term:
        return any_of(*(piece.event for piece in self.pieces))

    def after(self, step: Step) -> "Cover":
        return Cover(self.pieces, lambda there, happens: self.prove(there, step(there, happens)))


def implied(reasoner: Reasoner, event: Term, step: Step) -> Fact:
    """That an event implies what a step makes of it."""
    fact = step(reasoner.assuming(event), Fact.assumed(event))
    new = [part for part in conjuncts(event) if shape(part) not in reasoner.known]
    return Fact.of(inferred(make("Implies", event, fact.claim), fact, dropping=new).theorem())


def _guards(claim: Term) -> list[Term]:
    """The conditions of nested quantifiers, but for those on the inner variables."""
    if claim.head == "ForAll":
        return [guard for guard in _guards(claim.body) if not guard.has(claim.variable)]
    if claim.head != "Implies":
        return []
    condition, consequence = claim.args
    return [*conjuncts(condition), *_guards(consequence)]


def _with_value(comparison: Term, old: Term, new: Term) -> tuple[Term, Fact]:
    """A comparison with one part replaced, and the fact that it follows if the two are equal."""
    (hole,) = fresh_like([symbol("y")], comparison.free | new.free)
    theorem = by(deduction.equals_for_equals, make("Lambda", replaced(comparison, old, hole), hole), old, new)
    claim = Fact.of(theorem).claim
    return claim, Fact(make("Implies", all_of(comparison, compare(old, "==", new)), claim), (), (theorem,))


class Covers:
    """An event of which `is_stated` says that its probability has a known bound stays whole."""

    def __init__(self, outcome: Term, is_stated: Callable[[Reasoner, Term], bool]) -> None:
        self.outcome, self.is_stated = outcome, is_stated

    def of(self, reasoner: Reasoner, event: Term, given: tuple[Term, ...] = ()) -> Iterator[Cover]:
        """The `given` events are known wherever a cover's `prove` is called."""
        if self.is_stated(reasoner, event):
            yield Cover((Piece(self.outcome, event, ()),), lambda _, happens: happens)
        elif parts := parts_of(event):
            yield from islice(self._of_all(reasoner, parts, given), _MAX_COVERS)
        elif options := options_of(event):
            yield from self._of_any(reasoner, options, given)
        elif event.head == "Not" and event.argument.head == "ForAll":
            yield from self._of_some(reasoner, event.argument, given)
        elif event.head == "Not" and (relation := real_relation(event.argument)):
            opposite = proposition_of(relation.opposite())

            def opposed(there: Reasoner, happens: Fact) -> Fact:
                return inferred(opposite, happens, there.apply(deduction.opposition, event.argument))

            yield from (cover.after(opposed) for cover in self.of(reasoner, opposite, given))
        elif event.head in INEQUALITIES and event.has(self.outcome):
            yield from self._of_comparison(reasoner, event, given)

    def _of_all(self, reasoner: Reasoner, parts: list[Term], given: tuple[Term, ...]) -> Iterator[Cover]:
        random = [part for part in parts if part.has(self.outcome)]
        for part in random:
            others = tuple(other for other in random if other is not part)

            def one(there: Reasoner, happens: Fact, part: Term = part) -> Fact:
                there.add(happens)
                return happens.restated(part)

            yield from (cover.after(one) for cover in self.of(reasoner, part, given + others))

    def _of_any(self, reasoner: Reasoner, options: list[Term], given: tuple[Term, ...]) -> Iterator[Cover]:
        for covers in islice(product(*(self.of(reasoner, option, given) for option in options)), _MAX_COVERS):
            pieces = tuple(piece for cover in covers for piece in cover.pieces)

            def prove(there: Reasoner, happens: Fact, covers: tuple[Cover, ...] = covers) -> Fact:
                cases = (implied(there, option, cover.prove) for option, cover in zip(options, covers, strict=True))
                return inferred(any_of(*(p.event for cover in covers for p in cover.pieces)), happens, *cases)

            if len(pieces) <= _MAX_PIECES:
                yield Cover(pieces, prove)

    def _of_some(self, reasoner: Reasoner, universal: Term, given: tuple[Term, ...]) -> Iterator[Cover]:
        """For the event that a claim fails at some index."""
        (x,) = fresh_like([universal.variable], reasoner.names | universal.free | self.outcome.free)
        claim = body_at(universal, x)
        if (span := span_from(x, [guard for guard in _guards(claim) if not guard.has(self.outcome)])) is None:
            return
        for inner in self.of(reasoner.inside(x, span.inside), negation(claim), given):
            yield _at_some_index(inner, span, claim)

    def _of_comparison(self, reasoner: Reasoner, event: Term, given: tuple[Term, ...]) -> Iterator[Cover]:
        low, high = ascending(event)
        pairs, rest = affine(high - low, self.outcome)
        is_size = [part.head for _, part in pairs] == ["Abs"]
        if is_size:
            yield self._as_tail(reasoner, event, pairs, rest, given)
        for scale, part in pairs:
            if part.head in ("Abs", "Max", "Min", *_EXTREMES) and sign_of(reasoner, scale) == _useful_sign(part):
                if part.head in _EXTREMES:
                    yield from self._of_extreme(reasoner, event, part, given)
                elif len(part.args) <= 2:
                    yield from self._of_two_values(reasoner, event, part, given)
                return
        match pairs:
            case [(scale, Term(head="pow") as power)] if not power.exponent.has(self.outcome):
                yield from self._of_power(reasoner, event, power, cancelled(-rest / scale), given)
        if pairs and not is_size:
            yield self._as_tail(reasoner, event, pairs, rest, given)

    def _of_power(
        self, reasoner: Reasoner, event: Term, power: Term, level: Term, given: tuple[Term, ...]
    ) -> Iterator[Cover]:
        base, exponent = power.args
        is_even = exponent.integer is not None and exponent.integer % 2 == 0
        size = base if base.head == "Abs" or not is_even else make("Abs", base)
        if (is_even or base.head == "Abs") and power in ascending(event)[1].walk() and sign_of(reasoner, exponent) > 0:
            rooted = compare(size, ">=", level ** (1 / exponent))

            def root(there: Reasoner, happens: Fact) -> Fact:
                there.add(happens)
                there.add(there.prove(compare(size**exponent, ">=", level)))
                return by_law(there, "root_of_power", x=size, p=exponent, s=level).restated(rooted)

            yield from (cover.after(root) for cover in self.of(reasoner, rooted, given))

    def _of_two_values(self, reasoner: Reasoner, event: Term, part: Term, given: tuple[Term, ...]) -> Iterator[Cover]:
        a, b = (part.argument, -part.argument) if part.head == "Abs" else part.args
        (first, if_first), (second, if_second) = _with_value(event, part, a), _with_value(event, part, b)

        def either(there: Reasoner, happens: Fact) -> Fact:
            there.add(happens)
            values = {"a": a} if part.head == "Abs" else {"a": a, "b": b}
            choice = by_law(there, f"value_of_{part.head.lower()}", **values)
            return inferred(any_of(first, second), happens, choice, if_first, if_second)

        yield from (cover.after(either) for cover in self._of_any(reasoner, [first, second], given))

    def _of_extreme(self, reasoner: Reasoner, event: Term, part: Term, given: tuple[Term, ...]) -> Iterator[Cover]:
        if part.head in rewriting.EXTREME_OF:
            extreme = make(rewriting.EXTREME_OF[part.head], *part.argument.args)
            plain, if_equal = _with_value(event, part, extreme)

            def attained(there: Reasoner, happens: Fact) -> Fact:
                there.add(happens)
                return inferred(plain, happens, there.apply(rewriting.attained_extreme, part), if_equal)

            yield from (cover.after(attained) for cover in self._of_extreme(reasoner, plain, extreme, given))
            return
        x, value, condition = reasoner.opened(part)
        at_index, if_equal = _with_value(event, part, value)
        some = exists(x, condition, at_index)

        def at_some(there: Reasoner, happens: Fact) -> Fact:
            there.add(happens)
            fact = attained_among_few(there, part)
            _, reached = conjuncts(fact.claim)
            instance = by(deduction.specialisation, some.argument, (x,))
            other = inferred(body_at(reached.argument, x), happens, if_equal, Fact.of(instance))
            never = Fact.of(by(deduction.generalisation, other.theorem(), x))
            return inferred(some, fact, never, dropping=[some.argument])

        yield from (cover.after(at_some) for cover in self.of(reasoner, some, given))

    def _as_tail(
        self, reasoner: Reasoner, event: Term, pairs: Combination, rest: Term, given: tuple[Term, ...]
    ) -> Cover:
        (scale, _), *_ = pairs
        scale = sign * scale if (sign := sign_of(reasoner, scale)) else ONE
        variable = merged(reasoner, [(cancelled(c / scale), part) for c, part in pairs], self.outcome)
        level = -rest if scale == ONE else cancelled(-rest / scale)
        reached = compare(variable, ">=", level)

        def prove(there: Reasoner, happens: Fact) -> Fact:
            there.add(happens)
            if (fact := there.recall(reached)) is None:
                low, high = ascending(event)
                where = f"a {'<' if event.head in ('Lt', 'Gt') else '<='} b, b - a == k*(S - s), k > 0"
                fact = by_template(there, "S >= s", where, happens, a=low, b=high, k=scale, S=variable, s=level)
            return inferred(all_of(reached, *given), fact, *map(there.prove, given))

        return Cover((Tail(self.outcome, all_of(reached, *given), (), variable, level, given),), prove)


def _useful_sign(part: Term) -> int:
    return -1 if part.head in ("Min", "Inf", "Minimum") else 1


def _at_some_index(inner: Cover, span: Span, claim: Term) -> Cover:
    """`inner` covers the event that the claim fails at the span's variable."""
    x, pieces = span.variable, tuple(replace(piece, ranges=(span, *piece.ranges)) for piece in inner.pieces)
    union = any_of(*(piece.event for piece in pieces))

    def at_index(there: Reasoner, fails: Fact) -> Fact:
        there.variables.append(x)
        there.add(inside := there.prove(span.inside))
        instances = [by(deduction.specialisation, piece.event.argument, (x,)) for piece in pieces]
        return inferred(union, inside, inner.prove(there, fails), using=instances)

    def prove(there: Reasoner, happens: Fact) -> Fact:
        otherwise = negation(union)
        holds = inferred(claim, implied(there, negation(claim), at_index), Fact(otherwise, (otherwise,)))
        always = Fact.of(by(deduction.generalisation, holds.theorem(), x))
        return inferred(union, happens, always, dropping=[otherwise])

    return Cover(pieces, prove)
