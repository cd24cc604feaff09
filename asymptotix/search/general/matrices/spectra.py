"""A claim about functions of one symmetric matrix, as a claim about its eigenvalues.

A trace becomes a sum, a determinant a product, and a norm or an extreme eigenvalue the value at some index. What is
known of the matrix becomes a condition on each eigenvalue. The provers for numbers and for sums do the rest.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import permutations

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import by_template, lightly, linearly, quickly, settle, thoroughly
from asymptotix.search.general.cases import with_one
from asymptotix.search.general.congruence import rewritten
from asymptotix.search.general.definitions import with_meaning
from asymptotix.search.general.facts import Fact, by, inferred, instantiated
from asymptotix.search.general.knowledge import is_definedness
from asymptotix.search.general.linear.premises import has_linear_parts
from asymptotix.search.general.linear.statements import innermost
from asymptotix.search.general.matrices.basics import bench_for, by_replacing, has_matrix, lemma, order_of, replacing
from asymptotix.search.general.matrices.cones import Cone, definite, is_symmetric, stated_orders
from asymptotix.search.general.matrices.definiteness import as_sign
from asymptotix.search.general.matrices.functions import base_of, in_letter
from asymptotix.search.general.parts import all_atoms, atoms_of, distinct, replaced
from asymptotix.search.general.reasoner import CONDITION, STEP, Reasoner, Unreached
from asymptotix.search.general.specialising import at_points, plainly
from asymptotix.trusted.kernel.rules import measures
from asymptotix.trusted.kernel.rules.linear import excess_of
from asymptotix.trusted.kernel.rules.spectra import EXTREMES, spectral_theorem
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import all_of, compare, fresh_like, shape
from asymptotix.trusted.language.sorts import REAL, declared
from asymptotix.trusted.language.terms import Term, make, substitute, symbol

SPECTRAL = ("Trace", "Determinant", *EXTREMES)
_MAX_EXTREMES = 4


def _all_parts(term: Term, head: str) -> Iterator[Term]:
    return (part for part in term.walk() if part.head == head)


class Spectrum:
    """`conditions` are facts about every eigenvalue of the base."""

    def __init__(self, cone: Cone, base: Term, letter: Term) -> None:
        self.cone, self.reasoner, self.base, self.letter = cone, cone.reasoner, base, letter
        self.size, self.conditions = order_of(self.reasoner, base), list[Fact]()
        self._learn(self.reasoner.prove(make("Symmetric", base)))

    @classmethod
    def of(cls, reasoner: Reasoner, matrices: Sequence[Term], goal: Term) -> Spectrum | None:
        if len(set(map(sort_of, matrices))) != 1:
            return None
        bench, (letter,) = (
            bench_for(reasoner, goal),
            fresh_like([declared(sort_of(matrices[0]), "S")], reasoner.names | goal.free),
        )
        base = base_of(bench, matrices, letter, partial(is_symmetric, reasoner))
        return cls(Cone(bench, [base]), base, letter) if base else None

    def formula(self, matrix: Term) -> Term | None:
        is_alike = sort_of(matrix) == sort_of(self.base)
        return in_letter(self.cone.bench, matrix, self.base, self.letter) if is_alike else None

    def said_of(self, subject: Term) -> Fact:
        """What the spectral theorem says of it."""
        formulas = list(map(self.formula, subject.args))
        if not all(formulas):
            raise NoAnswer("this is no function of the one matrix")
        theorem = by(spectral_theorem, subject.with_args(filter(None, formulas)), self.letter, self.size)
        with self.reasoner.at_exactly(CONDITION):
            fact = self.reasoner.discharged(instantiated(theorem, {self.letter.name: self.base}))
            for matrix, formula in zip(subject.args, filter(None, formulas), strict=True):
                if shape(own := substitute(formula, {self.letter.name: self.base})) != shape(matrix):
                    same = compare(own, "==", matrix)
                    fact = self._rewritten(fact, subject, bench_for(self.reasoner, same, unfolds=False).concluded(same))
        return fact

    def _rewritten(self, fact: Fact, subject: Term, equation: Fact) -> Fact:
        """Only in the subject, since the matrix may also stand inside the eigenvalues."""
        own, matrix = equation.claim.args
        old = next(part for part in fact.claim.walk() if part.head == subject.head and own in part.args)
        new = old.with_args(matrix if arg == own else arg for arg in old.args)
        (hole,) = fresh_like([self.letter], fact.claim.free)
        holed = replaced(fact.claim, old, old.with_args(hole if arg == own else arg for arg in old.args))
        return rewritten(self.reasoner, fact, make("Lambda", holed, hole), equation).restated(
            replaced(fact.claim, old, new)
        )

    def _learn(self, fact: Fact) -> None:
        said = self.said_of(fact.claim)
        forwards, _ = said.claim.args
        _, universal = forwards.args
        self.conditions.append(inferred(universal, said, fact))

    def learn_conditions(self) -> None:
        """The orders and equations of its functions, its bounds, and whether it has an inverse."""
        reasoner, base = self.reasoner, self.base
        orders = [premise for premise in stated_orders(reasoner, [base]) if all(map(self.formula, premise.claim.args))]
        if not orders:
            orders += [premise for _, premise in (*self.cone.lower_bounds(base), *self.cone.lower_bounds(-base))]
        elif not any(premise.claim.head.startswith("Positive") for premise in orders):
            orders += [premise for _, premise in self.cone.lower_bounds(base)[:1]]
        orders += filter(None, [self.cone.shows(definite(base))])
        for premise in {shape(premise.claim): premise for premise in orders}.values():
            with suppress(NoAnswer):
                self._learn(as_sign(reasoner, premise.prove()))
        for fact in [fact for fact in reasoner.others if fact.claim.head == "Eq"]:
            if all(map(self.formula, fact.claim.args)):
                self._learn(fact)
        for part, _ in list(reasoner.defined.values()):
            if part.head == "Inverse" and shape(part.argument) == shape(base):
                law = lemma(reasoner, "inverse", S=base)
                self._learn(law.restated(law.claim.args[0]))

    def at_points(self, reasoner: Reasoner, goal: Term, points: Sequence[Term]) -> Fact:
        """A claim about numbers, from the conditions at some indices."""
        for point in points:
            for condition in self.conditions:
                reasoner.add(at_points(reasoner, condition, [point]))
        if any(_all_parts(goal, "Cases")) or (goal.head == "Eq" and goal.args[0] == goal.args[1]):
            return reasoner.prove(goal)
        ways = (quickly, lightly, *([thoroughly] if reasoner.shared.is_patient else []))
        with reasoner.at_exactly(CONDITION):
            fact = linearly(reasoner, goal) or next(filter(None, (settle(reasoner, goal, how) for how in ways)), None)
        if fact is None:
            raise Unreached(goal, reasoner.text(goal))
        return fact

    def proves(self, claim: Term) -> Fact:
        said = self.said_of(claim)
        forwards, _ = said.claim.args
        _, universal = forwards.args
        each = self.reasoner.within(universal, lambda there, goal: self.at_points(there, goal, there.variables[-1:]))
        return Fact.of(inferred(claim, said, each).theorem())

    def _is_own(self, atom: Term) -> bool:
        return atom.head in SPECTRAL and self.formula(atom.argument) is not None

    def comparisons(self) -> list[Fact]:
        """The stated ones that speak of its functions."""
        stated = (fact for fact in self.reasoner.comparisons if not any(_all_parts(fact.claim, "Eigenvalue")))
        return [
            fact
            for fact in stated
            if (atoms := list(filter(has_matrix, atoms_of(fact.claim))))
            and all(map(self._is_own, atoms))
            and fact.claim.free & self.base.free
        ]

    def learn_bounds(self, goal: Term) -> list[Fact]:
        """Each norm and extreme eigenvalue bounds the values. For each of them, that it is one of those."""
        atoms = all_atoms(goal, *(fact.claim for fact in self.comparisons()))
        attained = []
        for atom in [atom for atom in atoms if atom.head in EXTREMES and self._is_own(atom)][:_MAX_EXTREMES]:
            said = self.said_of(atom)
            bound, exists = said.claim.args
            self.conditions.append(said.restated(bound))
            attained += [said.restated(exists)] * (atom in all_atoms(goal))
        return attained

    def _as_totals(self, claim: Term) -> Iterator[Fact]:
        for atom in (atom for atom in all_atoms(claim) if atom.head in ("Trace", "Determinant") and self._is_own(atom)):
            said = self.said_of(atom)
            _, total = said.claim.args
            span = Span.of(total, *map(symbol, self.reasoner.names), heads=("Sum", "Product"))
            with suppress(NoAnswer):
                if atom.head == "Determinant":
                    positive = span.everywhere(compare(span.body(total), ">"))
                    signs = self.reasoner.within(
                        positive, lambda there, g: self.at_points(there, g, there.variables[-1:])
                    )
                    said = replacing(
                        self.reasoner, said, [self.reasoner.discharged(by(measures.exponential_of_sum, total), signs)]
                    )
                    self.reasoner.remember(said)
                    exponent = said.claim.args[1].argument
                    yield by_template(self.reasoner, "log(a) == b", "a == exp(b)", said, a=atom, b=exponent)
            yield said

    def compares(self, goal: Term) -> Fact:
        def with_indices(attained: list[Fact], points: list[Term], there: Reasoner, claim: Term) -> Fact:
            if not attained:
                return self._at_indices(there, claim, points)
            first, *others = attained

            def inside(inner: Reasoner, implication: Term) -> Fact:
                return inner.within(implication, partial(with_indices, others, [*points, inner.variables[-1]]))

            return with_one(there, claim, first, inside)

        return with_indices(self.learn_bounds(goal), [], self.reasoner, goal)

    def _at_indices(self, reasoner: Reasoner, goal: Term, points: list[Term]) -> Fact:
        named = [atom.args[1] for atom in all_atoms(goal) if atom.head == "Eigenvalue" and atom.args[0] == self.base]
        for i, j in permutations([*points, *named], 2) if named else ():
            if plainly(reasoner, compare(i, "<=", j)):
                reasoner.add(lemma(reasoner, "ordered_eigenvalues", S=self.base, i=i, j=j))
        stated = self.comparisons()
        totals = list(self._as_totals(all_of(goal, *(fact.claim for fact in stated))))
        if not totals and not any(_all_parts(goal, "Sum")):
            return self.at_points(reasoner, goal, [*points, *named])
        values = [
            fact for fact in reasoner.comparisons if fact.claim.head == "Eq" and fact.claim.args[0].head in EXTREMES
        ]
        equations = [*totals, *(fact for fact in values if not fact.claim.free.isdisjoint(free_in(points)))]
        named_values = [fact for fact in reasoner.universals if any(_all_parts(fact.claim, "Eigenvalue"))]
        facts = [
            replacing(reasoner, fact, equations) for fact in dict.fromkeys((*self.conditions, *stated, *named_values))
        ]
        return by_replacing(reasoner, goal, equations, partial(self._as_sequence, facts))

    def _as_sequence(self, facts: list[Fact], reasoner: Reasoner, goal: Term) -> Fact:
        """With the eigenvalues as an unknown sequence, and with nothing in sight of the matrices."""
        (name,) = fresh_like([declared(REAL.of(REAL), "lambda")], reasoner.names | goal.free)

        def unknown(term: Term) -> Term:
            if term.head == "Eigenvalue" and shape(term.args[0]) == shape(self.base):
                return make("Call", name, term.args[1])
            return term.with_args(map(unknown, term.args))

        there = reasoner.copy()
        there.others, there.choices = [], []
        there.universals = [fact for fact in there.universals if not has_linear_parts(fact.claim)]
        there.comparisons = [fact for fact in there.comparisons if not has_linear_parts(fact.claim)]
        there.done = {work for work in there.done if work[0] != "open"}
        for fact in facts:
            reasoner.remember(fact)
            if not is_definedness(innermost(fact.claim)):
                there.add(Fact.assumed(unknown(fact.claim)))
        with there.at_exactly(STEP):
            proof = there.prove(unknown(goal))
        (i,) = fresh_like([symbol("i")], self.base.free)
        values = {name.name: make("Lambda", make("Eigenvalue", self.base, i), i)}
        reasoner.add(self.conditions[0])
        return reasoner.discharged(instantiated(proof.theorem(), values), *facts).restated(goal)


def by_transposition(reasoner: Reasoner, matrix: Term) -> Fact:
    """That a matrix is symmetric, from its normal form."""

    def prove(equation: Term) -> Fact:
        for unfolds in (False, True):
            bench = bench_for(reasoner, equation, unfolds=unfolds)
            if bench.forms.vanishes(bench.forms.of(excess_of(equation))):
                return bench.concluded(equation)
        raise Unreached(equation, reasoner.text(equation))

    with reasoner.at_exactly(CONDITION):
        return with_meaning(reasoner, make("Symmetric", matrix), prove)


def _in_either_form(
    reasoner: Reasoner, goal: Term, matrices: Sequence[Term], prove: Callable[[Spectrum, Term], Fact]
) -> Fact | None:
    """As the matrices stand, and then in normal form with their definitions put in."""

    def attempt(parts: Sequence[Term], there: Reasoner, claim: Term) -> Fact:
        if (spectrum := Spectrum.of(there, parts, claim)) is None:
            raise NoAnswer("the matrices are no functions of one")
        spectrum.learn_conditions()
        return prove(spectrum, claim)

    with suppress(NoAnswer):
        return attempt(matrices, reasoner.copy(), goal)
    bench = bench_for(reasoner, goal)
    normals = [bench.forms.normal(matrix) for matrix in matrices]
    (letter,) = fresh_like([declared(sort_of(matrices[0]), "S")], reasoner.names | goal.free)
    own, new = (base_of(bench, each, letter, partial(is_symmetric, reasoner)) for each in (matrices, normals))
    if new is None or (own is not None and shape(own) == shape(new)):
        return None
    pairs = sorted(zip(matrices, normals, strict=True), key=lambda pair: -pair[0].size)
    equations = [bench.concluded(compare(old, "==", normal)) for old, normal in pairs if old != normal]
    for equation in equations:
        reasoner.remember(equation)
    return by_replacing(reasoner, goal, equations, partial(attempt, normals))


def order_by_spectrum(reasoner: Reasoner, goal: Term) -> Fact | None:
    """For symmetry, a sign or an equation of matrices."""

    def prove(spectrum: Spectrum, claim: Term) -> Fact:
        spectrum.learn_bounds(claim)
        return spectrum.proves(claim)

    return _in_either_form(reasoner, goal, goal.args, prove)


def comparison_by_spectrum(reasoner: Reasoner, goal: Term) -> Fact | None:
    atoms = [atom for atom in all_atoms(goal) if atom.head in SPECTRAL]
    if any(
        has_matrix(atom) and atom.head not in (*SPECTRAL, "Eigenvalue", "Sum", "Product") for atom in atoms_of(goal)
    ):
        return None
    eigenvalues = [part.args[0] for part in _all_parts(goal, "Eigenvalue") if part.args[0].free <= goal.free]
    matrices = distinct([*(atom.argument for atom in atoms), *eigenvalues])
    return _in_either_form(reasoner, goal, matrices, Spectrum.compares) if matrices else None
