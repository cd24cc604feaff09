"""Linear inequalities among entropies and mutual informations.

Each is a combination of joint entropies. A linear programme chooses among Shannon's inequalities, what independence and
functions of variables add to them, the bounds from finite alphabets, and the comparisons that are known. Only the
chosen ones are proved, and the goal follows from them by arithmetic.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from flint import fmpq

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import lightly, linearly, quickly, settle
from asymptotix.search.general.comparisons import as_excess
from asymptotix.search.general.elimination import linear_parts
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.information import bounds, joints
from asymptotix.search.general.information.joints import in_joint_entropies
from asymptotix.search.general.information.programme import Vector, elemental_pairs, support
from asymptotix.search.general.named_parts import subject_of
from asymptotix.search.general.parts import atoms_of, distinct, gathered, linear_in, simplified
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.trusted.kernel.rules import entropy, measures, probability
from asymptotix.trusted.kernel.rules.entropy import entropy_of
from asymptotix.trusted.language.propositions import FALSE, applied, compare, conjuncts, defined, shape
from asymptotix.trusted.language.sorts import OMEGA
from asymptotix.trusted.language.terms import ONE, ZERO, Term, add, make, mul, number
from asymptotix.trusted.language.vocabulary.information import ENTROPIES

_MAX_VARIABLES = 7
_MAX_ROUNDS = 4
_ELEMENTAL, _SPECIAL = 1.0, 1.5  # what a row costs: a proof from Shannon's inequalities alone is preferred


def entropies_in(*terms: Term) -> list[Term]:
    return distinct(atom for term in terms for atom in atoms_of(term) if atom.head in ENTROPIES)


@dataclass(frozen=True, eq=False)
class _Row:
    """That an excess is not negative, or is 0. `prove` gives facts of which that is a linear consequence."""

    excess: Term
    prove: Callable[[], Sequence[Fact]]
    is_equation: bool = False


def _denominators(term: Term) -> Iterator[Term]:
    if term.head == "pow" and term.exponent.integer == -1 and term.base.value is None:
        yield term.base
    for part in term.args if term.head in ("add", "mul") else ():
        yield from _denominators(part)


def _normalised(reasoner: Reasoner, claim: Term) -> Term:
    """The same comparison, in which each entropy has a rational coefficient, and the rest is multiplied out."""
    excess, op = as_excess(claim)
    pairs, rest = linear_in(excess, lambda part: part.head in ENTROPIES)
    pairs = gathered(pairs)
    scale = simplified(pairs[0][0]) if pairs else ONE / mul(*dict.fromkeys(_denominators(rest)))
    if scale.value is not None or not (pairs or any(_denominators(rest))):
        scale = ONE
    elif not reasoner.attempt(compare(scale, ">")):
        scale = -scale
    pairs = [(simplified(coefficient / scale), call) for coefficient, call in pairs]
    if entropies_in(rest) or any(coefficient.value is None for coefficient, _ in pairs):
        raise NoAnswer("this is not linear in its entropies")
    return compare(add(*(coefficient * call for coefficient, call in pairs), simplified(rest / scale)), op)


def _follows(reasoner: Reasoner, claim: Term, *facts: Fact) -> Fact:
    there = reasoner.copy()
    there.comparisons = [fact for fact in reasoner.comparisons if not entropies_in(fact.claim)]
    for fact in facts:
        there.remember(fact)
        there.comparisons.append(fact)
    found = linearly(there, claim) or settle(there, claim, quickly, about=facts)
    if (found := found or settle(there, claim, lightly, about=facts)) is None:
        raise NoAnswer("the arithmetic does not follow")
    return found


def _vacuously(reasoner: Reasoner, goal: Term) -> Fact:
    return (linearly(reasoner, FALSE) or reasoner.prove(FALSE)).restated(goal)


class _System:
    """The variables of one goal, and all that is linear in their joint entropies."""

    def __init__(self, reasoner: Reasoner, goal: Term) -> None:
        self.reasoner, self.members = reasoner, list[Term]()
        self._places: dict[Hashable, int] = {}
        self.errors = bounds.errors_in(reasoner, goal)
        self._include([member for call in entropies_in(goal) for member in joints.members_of(call)])
        self._include([member for pair in self.errors for member in pair])
        if len(self.members) > _MAX_VARIABLES:
            raise NoAnswer("there are too many variables")
        self.stated = [fact for fact in reasoner.comparisons if entropies_in(fact.claim) and not _is_unfolding(fact)]
        self.equal = list(joints.equal_variables(reasoner))
        groups = [*([m for call in entropies_in(fact.claim) for m in joints.members_of(call)] for fact in self.stated)]
        for _ in range(2):
            for group in (group for group in (*groups, *self.equal) if any(map(self._has, group))):
                self._include_if_finite(group)
            for member in [member for member in self.members if member.head != "History"]:
                self._include_if_finite(joints.sources_of(member, self.members))

    def _has(self, member: Term) -> bool:
        return joints.key_of(member) in self._places

    def _include(self, members: Sequence[Term]) -> None:
        for member in members:
            if self._places.setdefault(joints.key_of(member), len(self.members)) == len(self.members):
                self.members.append(member)

    def _include_if_finite(self, members: Sequence[Term]) -> None:
        new = distinct(member for member in members if not self._has(member))
        fit = len(self.members) + len(new) <= _MAX_VARIABLES
        if fit and all(self.reasoner.attempt(defined(entropy_of(member))) for member in new):
            self._include(new)

    def _mask(self, members: Sequence[Term]) -> int:
        return sum({1 << self._places[joints.key_of(member)] for member in members})

    def _entropy(self, mask: int) -> Term:
        return entropy_of(*(member for place, member in enumerate(self.members) if mask >> place & 1))

    def vector(self, excess: Term) -> dict[Hashable, fmpq]:
        """A joint entropy has its mask as its key."""
        total = defaultdict[Hashable, fmpq](fmpq)
        for coefficient, part in linear_parts(excess):
            if part is None or part.head not in ENTROPIES:
                total[part and shape(part)] += coefficient
                continue
            for sign, call in linear_parts(in_joint_entropies(part)):
                assert call is not None
                total[self._mask(joints.members_of(call))] += coefficient * sign
        return {key: value for key, value in total.items() if value}

    def ties(self, claims: Sequence[Term]) -> Iterator[Fact]:
        """That each entropy in some claims is what its vector says."""
        for call in entropies_in(*claims):
            if call.head != "Entropy":
                yield self.reasoner.remember(joints.by_definition(self.reasoner, call))
        for call in entropies_in(*map(in_joint_entropies, entropies_in(*claims))):
            if shape(call) != shape(own := self._entropy(self._mask(joints.members_of(call)))):
                yield from (joints.at_most(self.reasoner, *pair) for pair in ((call, own), (own, call)))

    def _submodularity(self, first: int, second: int) -> list[Fact]:
        return [self.reasoner.apply(entropy.submodularity, self._entropy(first), self._entropy(second))]

    def _monotonicity(self, coarser: int, finer: int) -> list[Fact]:
        if finer:
            return [joints.at_most(self.reasoner, self._entropy(coarser or finer), self._entropy(finer))]
        (field,) = joints.members_of(self._entropy(coarser))  # of an empty history
        bound = self.reasoner.apply(entropy.entropy_of_family, total := joints.total_of(field))
        there, span = self.reasoner.copy(), self.reasoner.span_of(total)
        there.add(there.within(span.everywhere(compare(span.body(total), "==")), _vacuously))
        return [bound, there.apply(measures.mean_linearity, total, (), ZERO)]

    def elemental(self) -> Iterator[tuple[Vector, Callable[[], Sequence[Fact]]]]:
        whole, one = (1 << len(self.members)) - 1, fmpq(1)
        for rest in (whole ^ 1 << place for place in range(len(self.members))):
            yield {whole: one} | ({rest: -one} if rest else {}), partial(self._monotonicity, rest, whole)
        for a, b in elemental_pairs(len(self.members)):
            vector: dict[Hashable, fmpq] = {a: one, b: one, a | b: -one} | ({a & b: -one} if a & b else {})
            yield vector, partial(self._submodularity, a, b)

    def _independence(self, members: Sequence[Term], claim: Term) -> list[Fact]:
        reasoner, family = self.reasoner, subject_of(claim)
        if members[-1].head == "History":
            _, index, inside = joints.opened_history(members[-1])
            place, kept = joints.index_in(family, members[0]), make("Lambda", inside, index)
            return [reasoner.apply(entropy.independent_of_history, claim, place, kept)]
        if claim.head == "IndependentFamily":
            places = tuple(joints.index_in(family, member) for member in members)
            claim = reasoner.remember(reasoner.apply(probability.members, claim, places)).claim
            members = applied(subject_of(claim), OMEGA).args
        return [reasoner.apply(entropy.independent_entropy, claim, entropy_of(*members))]

    def _row_of(self, claim: Term, prove: Callable[[], Fact]) -> Iterator[_Row]:
        with suppress(NoAnswer):
            if all(self._has(member) for call in entropies_in(claim) for member in joints.members_of(call)):
                normal = _normalised(self.reasoner, claim)
                yield _Row(normal.args[0], lambda: [_follows(self.reasoner, normal, prove())], normal.head == "Eq")

    def structural(self) -> Iterator[_Row]:
        """What the variables are to one another."""
        equal = [(a, [b]) for pair in self.equal if all(map(self._has, pair)) for a, b in (pair, pair[::-1])]
        for member, sources in (*joints.dependences(self.reasoner, self.members), *equal):
            whole, part = self._mask([member, *sources]), self._mask(sources)
            yield _Row(self._entropy(part) - self._entropy(whole), partial(self._monotonicity, whole, part))
        for members, claim in joints.independences(self.reasoner, self.members):
            excess = entropy_of(*members) - add(*map(entropy_of, members))
            yield _Row(excess, partial(self._independence, members, claim))
        for fact in self.stated:
            yield from self._row_of(fact.claim, partial(lambda same: same, fact))

    def numerical(self) -> Iterator[list[_Row]]:
        """What ties entropies to other numbers, with one form of Fano's inequality at a time."""
        reasoner = self.reasoner
        sizes = [row for bound in bounds.of_sizes(reasoner, self.members) for row in self._row_of(*bound)]
        forms = [[*sizes, *self._row_of(*bound)] for bound in bounds.of_errors(reasoner, self.errors)]
        yield from forms or [sizes]


def _is_unfolding(fact: Fact) -> bool:
    """Whether it says no more than a definition does."""
    left, *right = fact.claim.args
    is_definition = fact.claim.head == "Eq" and left.head in ENTROPIES and bool(fact.theorems)
    return is_definition and right == [in_joint_entropies(left)]


def _is_mask(key: Hashable) -> bool:
    return isinstance(key, int)


def _reasons(system: _System, wanted: Vector, rows: list[_Row], *, is_exact: bool) -> list[Fact] | None:
    """Facts of which a vector is a sum: in all its parts, or at least in its entropies. A row that cannot be proved
    makes room for others."""
    columns = [(vector, prove, _ELEMENTAL) for vector, prove in system.elemental()]
    for row in rows:
        vector = system.vector(row.excess)
        for sign in (1, -1) if row.is_equation else (1,):
            columns.append(({key: sign * value for key, value in vector.items()}, row.prove, _SPECIAL))
    columns.append(({None: fmpq(1)}, list, 0.0))

    def seen(vector: Vector) -> Vector:
        return {key: value for key, value in vector.items() if is_exact or _is_mask(key)}

    for _ in range(_MAX_ROUNDS):
        chosen = support(seen(wanted), [seen(vector) for vector, _, _ in columns], [cost for _, _, cost in columns])
        if chosen is None:
            return None
        facts, failed = list[Fact](), []
        for place in chosen:
            try:
                facts += [system.reasoner.remember(fact) for fact in columns[place][1]()]
            except NoAnswer:
                failed.append(place)
        if not failed:
            return facts
        columns = [column for place, column in enumerate(columns) if place not in failed]
    return None


def _one_sided(system: _System, excess: Term, rows: list[_Row]) -> Fact | None:
    """That an excess is not negative; or, if the programme cannot see that, a bound on its entropies."""
    wanted = system.vector(excess)
    for is_exact in (True, False) if not all(map(_is_mask, wanted)) and any(map(_is_mask, wanted)) else (True,):
        if (facts := _reasons(system, wanted, rows, is_exact=is_exact)) is not None:
            facts += system.ties([excess, *(fact.claim for fact in facts)])
            parts = [fact.restated(part) for fact in facts for part in conjuncts(fact.claim)]
            with suppress(NoAnswer):
                return _follows(system.reasoner, compare(excess, ">="), *parts)
    return None


def by_shannon(reasoner: Reasoner, goal: Term) -> Fact | None:
    reasoner = reasoner.copy()
    with reasoner.at_exactly(CONDITION):
        for call in entropies_in(goal):
            reasoner.prove(defined(call))
        normal, system = _normalised(reasoner, goal), _System(reasoner, goal)
        excess, _ = normal.args
        sides = [excess, add(*(number(-c) * (part or ONE) for c, part in linear_parts(excess)))]
        rows, is_pure = list(system.structural()), all(map(_is_mask, system.vector(excess)))

        def choices() -> Iterator[list[_Row]]:
            yield from [rows] if is_pure or not system.errors else []
            yield from ([*rows, *further] for further in system.numerical() if further)

        for chosen in choices():
            facts = [_one_sided(system, side, chosen) for side in sides[: 1 + (goal.head == "Eq")]]
            if all(facts):
                return _follows(reasoner, goal, *filter(None, facts))
    return None
