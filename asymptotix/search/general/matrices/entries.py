"""Matrices by their entries: small ones written out, and products as sums over the coordinates."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from asymptotix.errors import NoAnswer
from asymptotix.search.general.definitions import facts_of_call
from asymptotix.search.general.facts import Fact, inferred
from asymptotix.search.general.linear.premises import Bench, function_of
from asymptotix.search.general.matrices.basics import bench_for, by_replacing, lemma_in, replacing
from asymptotix.search.general.matrices.definiteness import ORDERS, as_sign
from asymptotix.search.general.parts import all_atoms, atoms_of, replaced, simplified
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.trusted.kernel.multilinear.words import closed_term, without_row
from asymptotix.trusted.kernel.rules import entries
from asymptotix.trusted.language.blocks import from_blocks
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import compare, conjuncts, relation_of
from asymptotix.trusted.language.sorts import REAL, Space, spaces_in
from asymptotix.trusted.language.terms import Term

_WRITTEN = ("written out",)
_BUILT = ("add", "mul", "MatMul", "Outer", "Transposed", "Identity", "Diagonal", "Inverse")
_NUMBERS = ("dot", "norm", "FrobeniusNorm", "Trace", "Determinant", "LargestEigenvalue", "LeastEigenvalue")


def _small_size(space: Space) -> int:
    """0 for one that is not a small number."""
    size = (space.size and space.size.integer) or 0
    return size if size <= entries.MAX_SIZE else 0


def is_small(term: Term) -> bool:
    return min(map(_small_size, spaces_in(term)), default=0) > 0


def _is_entry(atom: Term) -> bool:
    """Whether it is one of a vector or a matrix that the rule does not take apart."""
    match atom:
        case Term(head="dot", args=(Term(head="basis"), Term(head="Apply", args=(whole, Term(head="basis"))))):
            return whole.head not in _BUILT
        case Term(head="dot", args=(Term(head="basis"), whole)):
            return whole.head not in (*_BUILT, "Apply", "basis")
    return False


def _values(reasoner: Reasoner, claim: Term) -> Iterator[Fact]:
    for atom in (atom for atom in atoms_of(claim) if is_small(atom)):
        if atom.head in ("Entry", "Coordinate"):
            bench = bench_for(reasoner, atom, unfolds=False)
            yield (normal := bench.concluded(compare(atom, "==", bench.forms.normal(atom))))
            yield from _values(reasoner, normal.claim.args[1])
        elif atom.head in _NUMBERS and not _is_entry(atom):
            yield (value := reasoner.apply(entries.by_entries, atom))
            if atom not in atoms_of(written := value.claim.args[1]):
                yield from _values(reasoner, written)


def written_out(reasoner: Reasoner, term: Term) -> Term:
    """A small number, vector or matrix in terms of its entries. It is only a proposal."""
    if sort_of(term) == REAL:
        for equation in _values(reasoner, term):
            term = replaced(term, *equation.claim.args)
        return simplified(term)
    meaning, _ = _meaning(reasoner, compare(term, "==", term))
    values = [written_out(reasoner, equation.args[0]) for equation in conjuncts(meaning)]
    width = len(values) // _small_size(sort_of(term).spaces[0])
    return from_blocks([values[start : start + width] for start in range(0, len(values), width)], Space)


def _is_of_numbers(claim: Term) -> bool:
    return relation_of(claim) is not None and sort_of(claim.args[0]) == REAL


def _meaning(reasoner: Reasoner, claim: Term) -> tuple[Term, Fact]:
    equivalence = reasoner.apply(entries.by_entries, claim)
    forwards, _ = equivalence.claim.args
    return forwards.args[1], equivalence


def _in_numbers(reasoner: Reasoner, goal: Term) -> Fact:
    if _is_of_numbers(goal):
        return by_replacing(reasoner, goal, list(_values(reasoner, goal)), Reasoner.prove)
    meaning, equivalence = _meaning(reasoner, goal)
    return inferred(goal, equivalence, *(_in_numbers(reasoner, part) for part in conjuncts(meaning)))


def by_entries(reasoner: Reasoner, goal: Term) -> Fact | None:
    """With what is known of the matrices written out too."""
    if _WRITTEN in reasoner.done or not is_small(goal):
        return None
    there = reasoner.copy()
    equations = [fact for fact in there.others if fact.claim.head == "Eq" and fact.claim.args[0].head == "symbol"]
    known = [fact for fact in (*there.comparisons, *there.others) if is_small(fact.claim) and fact not in equations]
    for fact in (replacing(there, fact, equations) for fact in known if fact.claim.head != "Dimension"):
        with suppress(NoAnswer):
            if _is_of_numbers(fact.claim):
                there.add(replacing(there, fact, list(_values(there, fact.claim))))
            elif fact.claim.head in ("Eq", "Symmetric", *ORDERS):
                sign = as_sign(there, fact)
                meaning, equivalence = _meaning(there, sign.claim)
                there.add(inferred(meaning, sign, equivalence))

    def prove(place: Reasoner, claim: Term) -> Fact:
        for part in claim.args:
            place.remember(place.prove(compare(part, "==", part)))
        place.done.add(_WRITTEN)
        return _in_numbers(place, claim)

    return by_replacing(there, goal, equations, prove)


def _closed_around(before: list[Term], after: list[Term], letter: Term) -> Term:
    return closed_term([*before, letter, *after])


def _over_coordinates(bench: Bench, atom: Term) -> Fact:
    """With the identity put between each two letters, as the sum of the projections on the axes."""
    word, parts, facts = list(bench.forms.words[atom]), [], []
    for place in reversed(range(1 if word[0].head == "Row" else 0, len(word))):
        if "basis" not in (word[place].head, without_row(word[place - 1]).head):
            space, *_ = sort_of(word[place]).spaces
            facts.append(fact := lemma_in(bench.reasoner, "axes", {"n": space}))
            unit, axes = fact.claim.args
            parts.append((fact.claim, function_of(unit, partial(_closed_around, word[:place], word[place:]), atom)))
            word.insert(place, axes)
    return bench.concluded(compare(atom, "==", bench.forms.normal(closed_term(word))), parts, facts)


def by_coordinates(reasoner: Reasoner, goal: Term) -> Fact | None:
    """For a goal that has sums over entries, or a diagonal matrix."""
    heads = {part.head for part in goal.walk()}
    if _WRITTEN in reasoner.done or not (
        heads >= {"Sum", "Entry"} or heads >= {"Sum", "Coordinate"} or "Diagonal" in heads
    ):
        return None
    if "axes" in reasoner.shared.barred:
        return None
    reasoner.done.add(_WRITTEN)
    diagonals = [fact for atom in all_atoms(goal) if atom.head == "Diagonal" for fact in facts_of_call(reasoner, atom)]

    def prove(there: Reasoner, claim: Term) -> Fact:
        bench = bench_for(there, claim, unfolds=False)
        wholes = [
            atom
            for atom in atoms_of(claim)
            if atom.head in ("dot", "Trace", "FrobeniusNorm", "norm", "Entry", "Coordinate")
        ]
        normals = [bench.concluded(compare(atom, "==", bench.shown(bench.forms.of(atom)))) for atom in wholes]
        inner = all_atoms(*(normal.claim.args[1] for normal in normals))
        sums = [_over_coordinates(bench, atom) for atom in inner if atom in bench.forms.words]
        return by_replacing(there, claim, [*normals, *sums], Reasoner.prove)

    return by_replacing(reasoner, goal, diagonals, prove)
