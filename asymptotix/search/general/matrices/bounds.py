"""What holds of the traces, determinants, norms, eigenvalues and quadratic forms in a goal.

Each claim is proved only if floating point shows that the goal needs it.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations, permutations

from asymptotix.errors import NoAnswer
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear.lengths import coefficients_of, sign_of
from asymptotix.search.general.linear.premises import Bench, by_word
from asymptotix.search.general.linear.statements import Premise
from asymptotix.search.general.matrices.basics import (
    bench_for,
    form,
    from_lemma,
    gram,
    identity_like,
    is_square,
    lemma,
    lemma_in,
    order_of,
    plain_order,
    size_of,
)
from asymptotix.search.general.matrices.cones import Cone, definite, is_symmetric, semidefinite
from asymptotix.search.general.matrices.definiteness import as_sign, difference_in
from asymptotix.search.general.matrices.determinants import rotations, update_of
from asymptotix.search.general.matrices.quadratic_forms import at_vector
from asymptotix.search.general.parts import all_atoms, distinct
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.trusted.kernel.multilinear.words import Word, has_row, word_term
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import compare, shape, zero
from asymptotix.trusted.language.sorts import REAL, matrix_in
from asymptotix.trusted.language.terms import HALF, ONE, Term, add, make

_MAX_ATOMS = 4


def _trace(*factors: Term) -> Term:
    return make("Trace", word_term(factors, REAL))


def _log_det(matrix: Term) -> Term:
    return make("log", make("Determinant", matrix))


class Bounds:
    def __init__(self, reasoner: Reasoner, goal: Term) -> None:
        self.reasoner, self.goal = reasoner, goal
        self.of_powers = list(filter(None, (each for atom in all_atoms(goal) for each in self._of_power(atom))))
        self.atoms = all_atoms(goal, *(premise.claim for premise in self.of_powers))
        self.cones = [Cone(bench_for(reasoner, goal, unfolds=False), [goal])]
        if self.cones[0].bench.answers.definitions:
            self.cones.append(Cone(bench_for(reasoner, goal), [goal]))
        self.bench = self.cones[0].bench

    def _lemma(self, name: str, claim: Term, *conditions: Premise, **values: Term) -> Premise | None:
        return from_lemma(self.reasoner, name, claim, *conditions, **values)

    def _of_power(self, atom: Term) -> Iterator[Premise | None]:
        match atom:
            case Term(head="norm", args=(Term(head="Apply", args=(Term(head="MatPow") as power, vector)),)) if (
                power.args[1].free
            ):
                norm, length = make("OperatorNorm", power), make("norm", vector)
                yield self._lemma("stretching", compare(atom, "<=", norm * length), A=power, v=vector)
                yield Premise(compare(length, ">="), partial(sign_of, self.reasoner, length))
                yield from self._of_power(norm)
            case Term(head="OperatorNorm", args=(Term(head="MatPow", args=(base, count)),)) if count.free:
                yield self._lemma(
                    "norm_of_power", compare(atom, "<=", make("OperatorNorm", base) ** count), S=base, k=count
                )

    def _with_head(self, *heads: str) -> list[Term]:
        return [atom for atom in self.atoms if atom.head in heads][:_MAX_ATOMS]

    def shows(self, claim: Term) -> Premise | None:
        return next(filter(None, (cone.shows(claim) for cone in self.cones)), None)

    def _is_definite(self, matrix: Term) -> Premise | None:
        fact = plain_order(self.reasoner, definite(matrix))
        return Premise.of(fact) if fact else None

    def _lower_bounds(self, matrix: Term) -> list[tuple[Term, Premise]]:
        if not is_symmetric(self.reasoner, matrix):
            return []
        return list(
            {bound: (bound, order) for cone in self.cones for bound, order in cone.lower_bounds(matrix)}.values()
        )

    def _of_extreme(self, atom: Term) -> Iterator[Premise | None]:
        """From its bounds in the semidefinite order."""
        matrix = atom.argument
        least, largest = make("LeastEigenvalue", matrix), make("LargestEigenvalue", matrix)
        if not is_symmetric(self.reasoner, matrix):
            return
        if atom.head == "OperatorNorm":
            yield self._lemma("norm_by_eigenvalues", compare(atom, "==", make("Max", largest, -least)), S=matrix)
        yield self._lemma("eigenvalues_in_order", compare(least, "<=", largest), S=matrix)
        for bound, order in self._lower_bounds(matrix):
            yield self._lemma("least_eigenvalue", compare(bound, "<=", least), order, S=matrix, c=bound)
        for bound, order in self._lower_bounds(-matrix):
            yield self._lemma("largest_eigenvalue", compare(largest, "<=", -bound), order, S=matrix, c=bound)

    def of_spectra(self) -> Iterator[Premise | None]:
        for atom in self._with_head("LargestEigenvalue", "LeastEigenvalue", "OperatorNorm"):
            yield from self._of_extreme(atom)
        for high, low in permutations(self._with_head("Eigenvalue"), 2):
            (first, i), (second, j) = high.args, low.args
            for bound, _ in self._lower_bounds(first - second) if i == j and sort_of(first) == sort_of(second) else ():
                claim = compare(low, "<=", ONE * high + -bound)
                yield self._lemma("weyl", claim, S=second, T=first, p=ONE, c=-bound, i=i)

    def of_norms(self) -> Iterator[Premise | None]:
        for atom in self._with_head("OperatorNorm", "FrobeniusNorm", "NuclearNorm", "LeastSingularValue"):
            matrix, (rows, columns) = atom.argument, sort_of(atom.argument).spaces
            turned = make("MatMul", matrix, make("Transposed", matrix))
            if atom.head == "LeastSingularValue":
                for law, square, sizes in (
                    ("tall_matrix", gram(matrix), (columns, rows)),
                    ("wide_matrix", turned, (rows, columns)),
                ):
                    if self.reasoner.attempt(
                        compare(size_of(self.reasoner, sizes[0]), "<=", size_of(self.reasoner, sizes[1]))
                    ):
                        yield self._lemma(law, compare(atom, "==", make("LeastEigenvalue", square) ** HALF), A=matrix)
                continue
            if atom.head != "NuclearNorm":
                yield Premise(compare(atom, ">="), partial(sign_of, self.reasoner, atom))
            if atom.head == "OperatorNorm":
                for square in (gram(matrix), turned):
                    yield self._lemma(
                        "spectral_norm", compare(atom**2, "==", make("LargestEigenvalue", square)), A=matrix
                    )
            if atom.head == "FrobeniusNorm" and make("OperatorNorm", matrix) in self.atoms:
                for space in (rows, columns):
                    claim = compare(atom, "<=", size_of(self.reasoner, space) ** HALF * make("OperatorNorm", matrix))
                    yield self._lemma("frobenius_by_norm", claim, A=matrix)
            if atom.head == "FrobeniusNorm" and matrix.head == "MatMul":
                a, b = matrix.args
                claim = compare(atom, "<=", make("FrobeniusNorm", a) * make("OperatorNorm", b))
                yield self._lemma("frobenius_on_the_right", claim, A=a, B=b)
            if atom.head == "NuclearNorm":
                length, size = make("FrobeniusNorm", matrix), size_of(self.reasoner, columns)
                yield self._lemma("nuclear_bounds", compare(length, "<=", atom), A=matrix)
                yield self._lemma("nuclear_bounds", compare(atom, "<=", size**HALF * length), A=matrix)
                yield self._lemma("frobenius_bound", compare(make("OperatorNorm", matrix), "<=", length), A=matrix)

    def _sides_of_trace(self, bench: Bench, atom: Term) -> Iterator[tuple[Word, Word]]:
        for monomial in bench.forms.of(atom):
            for part, _ in bench.forms.ordered(monomial.numbers):
                word = bench.forms.words.get(part, ())
                for start, end in combinations(range(len(word)), 2) if not has_row(word) else ():
                    yield word[start:end], word[end:] + word[:start]

    def _orders_with(self, word: Word) -> list[Premise]:
        """That it is semidefinite, and what compares it with other matrices."""
        matrix, cone = word_term(word, REAL), self.cones[0]
        own = self.shows(semidefinite(matrix)) if is_square(matrix) else None
        others = [premise for premise, polynomial in cone.known if len(polynomial) > 1 and word in by_word(polynomial)]
        return [*filter(None, [own]), *others]

    def _product_of(self, first: Premise, second: Premise) -> Fact:
        facts = [as_sign(self.reasoner, order.prove()) for order in (first, second)]
        for fact in facts:
            self.reasoner.add(fact)
        return lemma(self.reasoner, "trace_of_product", S=facts[0].claim.argument, T=facts[1].claim.argument)

    def of_traces(self) -> Iterator[Premise | None]:
        for atom in self._with_head("Trace", "FrobeniusNorm"):
            matrix = atom.argument
            if atom.head == "Trace":
                for bound, order in self._lower_bounds(matrix):
                    claim = compare(order_of(self.reasoner, matrix) * bound, "<=", atom)
                    yield self._lemma("trace_above", claim, order, S=matrix, c=bound)
                for bound, order in self._lower_bounds(-matrix):
                    claim = compare(atom, "<=", -order_of(self.reasoner, matrix) * bound)
                    yield self._lemma("trace_below", claim, order, S=matrix, c=bound)
            for left, right in dict.fromkeys(
                self._sides_of_trace(self.bench, atom**2 if atom.head != "Trace" else atom)
            ):
                for first in self._orders_with(left):
                    for second in self._orders_with(right):
                        claim = compare(
                            make("Trace", make("MatMul", *map(difference_in, (first.claim, second.claim)))), ">="
                        )
                        yield Premise(claim, partial(self._product_of, first, second))

    def of_dual_norms(self) -> Iterator[Premise | None]:
        for first, second in permutations(self._with_head("OperatorNorm", "NuclearNorm"), 2):
            a, b = first.argument, second.argument
            if (first.head, second.head) == ("OperatorNorm", "NuclearNorm") and sort_of(a) == sort_of(b):
                claim = compare(make("Abs", _trace(make("Transposed", a), b)), "<=", first * second)
                yield self._lemma("trace_duality", claim, A=a, B=b)

    def of_exponentials(self) -> Iterator[Premise | None]:
        for atom in self._with_head("Trace"):
            match atom.argument:
                case Term(
                    head="MatMul", args=(Term(head="MatExp", args=(first,)), Term(head="MatExp", args=(second,)))
                ):
                    claim = compare(_trace(make("MatExp", first + second)), "<=", atom)
                    yield self._lemma("golden_thompson", claim, S=first, T=second)

    def _of_rotations(self, atom: Term) -> Iterator[Premise | None]:
        """Sylvester's identity, for a multiple of the identity plus a product."""
        for scale, first, second in rotations(self.bench, atom.argument):
            products = make("MatMul", first, second), make("MatMul", second, first)
            whole, other = (make("Determinant", scale * identity_like(each) + each) for each in products)
            if any(self.bench.forms.of(other) == self.bench.forms.of(each) for each in self._with_head("Determinant")):
                left, right = (order_of(self.reasoner, each) for each in products)
                if scale == ONE:
                    yield self._lemma("rotated_determinant", compare(whole, "==", other), A=first, B=second)
                else:
                    claim = compare(scale**right * whole, "==", scale**left * other)
                    yield self._lemma("scaled_sylvester", claim, A=first, B=second, c=scale)

    def _of_blocks(self, atom: Term) -> Iterator[Premise | None]:
        """By the Schur complement of the first block."""
        axes = distinct(part for part in all_atoms(atom) if part.head.endswith("Axes"))
        if sorted(part.head for part in axes) != ["FirstAxes", "LastAxes"]:
            return
        first, last = sorted(axes, key=lambda part: part.head)
        blocks: dict[tuple[Term, Term], list[Term]] = {(a, b): [] for a in (first, last) for b in (first, last)}
        for word, group in by_word(self.bench.forms.of(atom.argument)).items():
            if len(word) < 2 or (corner := (word[0], *word[-1].args[:1])) not in blocks:
                return
            sort = matrix_in(*(sort_of(end).spaces[1] for end in corner))
            blocks[corner].append(self.bench.shown(group) * word_term(word[1:-1], sort))
        a, b, c, d = (
            add(*parts) if parts else zero(matrix_in(*(sort_of(end).spaces[1] for end in corner)))
            for corner, parts in blocks.items()
        )
        with suppress(NoAnswer):
            whole, _ = sort_of(first).spaces
            yield Premise.of(lemma_in(self.reasoner, "block_determinant", {"k": whole}, A=a, B=b, C=c, D=d))

    def of_determinants(self) -> Iterator[Premise | None]:
        atoms = self._with_head("Determinant")
        for atom in atoms if atoms[1:] else ():
            yield from self._of_rotations(atom)
            yield from self._of_blocks(atom)
            with self.reasoner.at_most(CONDITION), suppress(NoAnswer):
                yield from map(Premise.of, filter(None, [update_of(self.reasoner, atom)]))
        positive = {atom.argument: order for atom in atoms if (order := self._is_definite(atom.argument))}
        for matrix, order in positive.items():
            determinant, size = make("Determinant", matrix), order_of(self.reasoner, matrix)
            yield self._lemma("definite_matrix", compare(determinant, ">"), order, S=matrix)
            for bound, lower in self._lower_bounds(matrix):
                if bound.value != 0 and self.cones[0].has_sign(bound, ">"):
                    claim = compare(size * make("log", bound), "<=", _log_det(matrix))
                    yield self._lemma("determinant_above", claim, lower, S=matrix, c=bound)
            for bound, upper in self._lower_bounds(-matrix):
                claim = compare(_log_det(matrix), "<=", size * make("log", -bound))
                yield self._lemma("determinant_below", claim, order, upper, S=matrix, c=bound)
            claim = compare(_log_det(matrix), "<=", size * make("log", make("Trace", matrix) / size))
            yield self._lemma("log_det_trace", claim, order, S=matrix)
        for matrix in (atom.argument for atom in atoms):
            if order := self.shows(semidefinite(matrix)):
                size = order_of(self.reasoner, matrix)
                claim = compare(make("Determinant", matrix), "<=", (make("Trace", matrix) / size) ** size)
                yield from [self._lemma("determinant_trace", claim, order, S=matrix)] * any(
                    p.head == "pow" and p.exponent == size for p in self.goal.walk()
                )
        for first, second in permutations(positive, 2):
            if sort_of(first) != sort_of(second):
                continue
            slope = _trace(make("Inverse", second), first) - order_of(self.reasoner, first)
            claim = compare(_log_det(first), "<=", _log_det(second) + slope)
            yield self._lemma("log_det_tangent", claim, positive[first], positive[second], S=first, T=second)
            if gap := self.shows(semidefinite(second - first)):
                claim = compare(make("Determinant", first), "<=", make("Determinant", second))
                yield self._lemma("determinant_order", claim, positive[first], gap, S=first, T=second)
        for whole in positive if len(positive) == 3 and len(set(map(sort_of, positive))) == 1 else ():
            first, second = (matrix for matrix in positive if matrix is not whole)
            match coefficients_of(self.bench, whole, [first, second]):
                case [weight, other] if self.bench.forms.of(weight + other) == self.bench.forms.of(ONE):
                    mixed = _log_det(weight * first + (1 - weight) * second)
                    claim = compare(weight * _log_det(first) + (1 - weight) * _log_det(second), "<=", mixed)
                    yield self._lemma("log_det_concave", claim, S=first, T=second, t=weight)

    def _at_vector(self, order: Premise, vector: Term) -> Premise:
        claim = compare(form(difference_in(order.claim), vector), ">=")
        return Premise(claim, lambda: at_vector(self.reasoner, order.prove(), vector))

    def _by_inversion(self, matrix: Term, bound: Term) -> Premise:
        claim = semidefinite(identity_like(matrix) / bound - make("Inverse", matrix))
        return Premise(claim, partial(self.reasoner.prove, claim))

    def of_forms(self) -> Iterator[Premise | None]:
        for atom in self._with_head("dot"):
            vector, image = atom.args
            if image.head != "Apply" or shape(image.args[1]) != shape(vector):
                continue
            matrix, length = image.args[0], make("norm", vector)
            yield Premise(compare(length, ">="), partial(sign_of, self.reasoner, length))
            for _, order in (*self._lower_bounds(matrix), *self._lower_bounds(-matrix)):
                yield self._at_vector(order, vector)
            for bound, _ in self._lower_bounds(matrix.argument) if matrix.head == "Inverse" else ():
                if self.cones[0].has_sign(bound, ">"):
                    yield self._at_vector(self._by_inversion(matrix.argument, bound), vector)

    def of_dual_forms(self) -> Iterator[Premise | None]:
        """Forms under a root are weighted norms, which `by_weight` settles with less work."""
        forms = [atom for atom in self._with_head("dot") if atom**HALF not in self.goal.walk()]
        for first, second in permutations(forms, 2):
            match first.args, second.args:
                case (u, Term(head="Apply", args=(matrix, _))), (v, _) if (first, second) == (
                    form(matrix, u),
                    form(make("Inverse", matrix), v),
                ):
                    if order := self._is_definite(matrix):
                        claim = compare(make("dot", u, v) ** 2, "<=", first * second)
                        yield self._lemma("weighted_angle", claim, order, S=matrix, u=u, v=v)

    def equations(self, premises: Sequence[Premise]) -> Iterator[Premise]:
        """They tie each atom to those of its normal form, so that one quantity is one unknown."""
        heads = (
            "Trace",
            "dot",
            "Determinant",
            "LargestEigenvalue",
            "LeastEigenvalue",
            "OperatorNorm",
            "norm",
            "FrobeniusNorm",
        )
        for atom in all_atoms(self.goal, *(premise.claim for premise in premises)):
            side = atom**2 if atom.head in ("norm", "FrobeniusNorm") else atom
            for bench in (cone.bench for cone in self.cones) if atom.head in heads else ():
                with suppress(NoAnswer):
                    if shape(normal := bench.forms.normal(side)) != shape(side):
                        yield Premise(claim := compare(side, "==", normal), partial(bench.concluded, claim))

    def premises(self) -> list[Premise]:
        kinds = (
            self.of_spectra,
            self.of_norms,
            self.of_traces,
            self.of_dual_norms,
            self.of_exponentials,
            self.of_determinants,
            self.of_forms,
            self.of_dual_forms,
        )
        found = [*self.of_powers, *(premise for kind in kinds for premise in kind() if premise)]
        return [*found, *self.equations(found)] if found else []
