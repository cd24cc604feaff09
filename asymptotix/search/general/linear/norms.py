"""Norms other than the Euclidean: their signs, the triangle inequality, and Hölder's inequality."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations, permutations, product
from typing import NamedTuple

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import by_template
from asymptotix.search.general.definitions import consequences, known_dimensions
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.lengths import coefficients_of
from asymptotix.search.general.linear.premises import Answers, Bench, function_of
from asymptotix.search.general.linear.statements import Premise, by_law
from asymptotix.search.general.methods import Attempts
from asymptotix.search.general.named_parts import stated_size
from asymptotix.search.general.parts import all_atoms, distinct
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.search.general.specialising import at_points
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import applied, compare, conjuncts, shape
from asymptotix.trusted.language.terms import ONE, Term, add, make

_MAX_SIZES, _MAX_SUMMANDS = 6, 3


class _Size(NamedTuple):
    """The value of a norm at a vector. `stated` says that the function is a norm, if it is an unknown one."""

    atom: Term
    vector: Term
    stated: Fact | None = None

    def at(self, vector: Term) -> Term:
        return self.atom.with_args(vector if arg is self.vector else arg for arg in self.atom.args)

    @property
    def norm(self) -> Term:
        return function_of(self.vector, self.at, self.atom)


def _sizes(reasoner: Reasoner, atoms: list[Term]) -> Iterator[_Size]:
    stated = [fact for fact in reasoner.others if fact.claim.head == "IsNorm"]
    for atom in atoms:
        if atom.head in ("PNorm", "MaxNorm"):
            yield _Size(atom, atom.args[0])
        elif atom.head == "DualNorm":
            yield _Size(atom, atom.args[-1])
        elif atom.head == "Call":
            size = _Size(atom, atom.args[-1])
            yield from (size._replace(stated=f) for f in stated if shape(f.claim.argument) == shape(size.norm))


def _by_definition(reasoner: Reasoner, stated: Fact, place: int, *points: Term) -> Fact:
    """One of the laws of a norm: the triangle inequality, that for multiples, or the sign."""
    (meaning,) = consequences(reasoner, stated)
    return at_points(reasoner, meaning.restated(conjuncts(meaning.claim)[place]), points)


def _laws(reasoner: Reasoner, size: _Size, c: Term, v: Term, w: Term) -> Fact:
    """The three laws together, for a norm that has a name."""
    match size.atom.head, size.atom.args:
        case "PNorm", (_, p):
            return by_law(reasoner, "p_norm", c=c, v=v, w=w, p=p)
        case "DualNorm", (norm, _):
            return by_law(reasoner, "dual_norm", c=c, v=v, w=w, f=norm)
    return by_law(reasoner, "max_norm", c=c, v=v, w=w)


def _law(reasoner: Reasoner, size: _Size, place: int, v: Term, other: Term | None = None) -> Fact:
    if size.stated is not None:
        return _by_definition(reasoner, size.stated, place, v, *filter(None, [other]))
    fact = _laws(reasoner, size, other if other and place == 1 else ONE, v, other if other and place == 0 else v)
    return fact.restated(conjuncts(fact.claim)[place])


def _triangles(bench: Bench, size: _Size, others: list[Term]) -> Attempts:
    """If its vector is a combination of a few of the others."""
    choices = (parts for count in range(_MAX_SUMMANDS) for parts in combinations(others, count + 1))
    for parts in choices:
        if coefficients := coefficients_of(bench, size.vector, parts):
            multiples = [c * part for c, part in zip(coefficients, parts, strict=True)]
            if shape(whole := add(*multiples)) != shape(size.vector):
                yield partial(_law, bench.reasoner, size, 2, whole)  # the quickest way to show that it has a value
                yield partial(bench.concluded, compare(size.atom, "==", size.at(whole)))
            for k in range(1, len(parts)):
                yield partial(_law, bench.reasoner, size, 0, add(*multiples[:k]), multiples[k])
            for c, part in zip(coefficients, parts, strict=True):
                yield from [partial(_law, bench.reasoner, size, 1, part, c)] if c != ONE else []
            return


def _holder(reasoner: Reasoner, first: _Size, second: _Size) -> Attempts:
    v, w = first.vector, second.vector
    match first.atom.head, second.atom.head:
        case "PNorm", "MaxNorm" if first.atom.args[-1] == ONE:
            yield partial(by_law, reasoner, "holder_at_ends", v=v, w=w)
        case "PNorm", "PNorm" if first.atom.args[-1] != second.atom.args[-1]:
            yield partial(by_law, reasoner, "holder", v=v, w=w, p=first.atom.args[-1], q=second.atom.args[-1])
        case "DualNorm", "Call" if applied(first.atom.args[0], w) == second.atom:
            yield partial(by_law, reasoner, "duality", f=first.atom.args[0], v=v, w=w)


def _equivalences(reasoner: Reasoner, size: _Size, atoms: list[Term]) -> Attempts:
    """If another of the three usual norms is taken of the same vector."""
    v = size.vector
    usual = {shape(norm) for norm in (make("PNorm", v, 1), make("norm", v), make("MaxNorm", v))}
    if shape(size.atom) in usual and len(usual & set(map(shape, atoms))) > 1:
        yield partial(by_law, reasoner, "ordered_norms", v=v)
        if dimension := known_dimensions(reasoner).get(sort_of(v).spaces[0]):
            yield partial(by_law, reasoner, "equivalent_norms", v=v, n=stated_size(dimension))


def _squares_of_multiples(bench: Bench, size: _Size, other: _Size, c: Term) -> Premise:
    """If the one's vector is c times the other's."""
    reasoner, claim = bench.reasoner, compare(size.atom**2, "==", c**2 * other.atom**2)

    def prove() -> Fact:
        scaled = size.at(c * other.vector)
        facts = [reasoner.remember(_law(reasoner, other, 1, other.vector, c))]
        facts.append(bench.concluded(compare(size.atom, "==", scaled)))
        values = {"a": size.atom, "b": scaled, "c": c, "e": other.atom}
        return by_template(reasoner, "a**2 == c**2*e**2", "b == Abs(c)*e, a == b", *facts, **values)

    return Premise(claim, prove)


def of_other_norms(bench: Bench, claims: list[Term]) -> Iterator[Premise]:
    """Hölder's inequality for the norms in some claims, of which the first is the goal, and their multiples."""
    reasoner, own = bench.reasoner, all_atoms(claims[0])
    sizes = [size for size in _sizes(reasoner, all_atoms(*claims)) if bench.forms.of(size.vector)][: 2 * _MAX_SIZES]
    for first, second in permutations(sizes, 2):
        if sort_of(first.vector) != sort_of(second.vector) or not (first.atom in own or second.atom in own):
            continue
        for attempt in _holder(reasoner, first, second):
            inner, bound = make("dot", first.vector, second.vector), first.atom * second.atom
            for claim in (compare(inner, "<=", bound), compare(-bound, "<=", inner)):
                yield Premise(claim, lambda claim=claim, attempt=attempt: attempt().restated(claim))  # type: ignore[misc]
        is_alike = first.atom in own and shape(first.norm) == shape(second.norm)
        if is_alike and (coefficients := coefficients_of(bench, first.vector, [second.vector])):
            yield _squares_of_multiples(bench, first, second, *coefficients)


def draw_norms(reasoner: Reasoner, goal: Term) -> None:
    if not any(_sizes(reasoner, all_atoms(goal))):
        return
    own = set(map(shape, all_atoms(goal)))
    tied = [f.claim for f in reasoner.comparisons if f.claim.free & goal.free and not f.theorems]
    atoms = all_atoms(goal, *tied)
    sizes, bench = list(_sizes(reasoner, atoms))[:_MAX_SIZES], Bench(Answers(reasoner, goal), unfolds=True)
    attempts: list[Callable[[], Fact]] = [partial(_law, reasoner, size, 2, size.vector) for size in sizes]
    for size in (size for size in sizes if shape(size.atom) in own):
        alike = [other.vector for other in sizes if other is not size and shape(other.norm) == shape(size.norm)]
        attempts += [*_triangles(bench, size, distinct(alike)), *_equivalences(reasoner, size, atoms)]
    for first, second in product(sizes, repeat=2) if any(atom.head == "dot" for atom in atoms) else ():
        attempts += _holder(reasoner, first, second) if sort_of(first.vector) == sort_of(second.vector) else ()
    for attempt in attempts:
        with reasoner.at_most(CONDITION), suppress(NoAnswer):
            reasoner.add(attempt())
