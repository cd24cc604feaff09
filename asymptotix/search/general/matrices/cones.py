"""A symmetric matrix as a multiple of the identity plus parts that are semidefinite.

Each word of its normal form is plainly such a part, as `transpose(A)*A` is, or else is cancelled by a congruent copy
of a matrix that is known to be semidefinite. If the multiple is not negative the matrix is semidefinite, and in any
case the multiple bounds its eigenvalues from below.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property, partial
from itertools import islice, permutations
from typing import NamedTuple

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import by_template, quickly, settle
from asymptotix.search.general.definitions import with_meaning
from asymptotix.search.general.facts import Fact, inferred
from asymptotix.search.general.linear.identities import with_equations
from asymptotix.search.general.linear.lengths import sign_of
from asymptotix.search.general.linear.premises import Bench, by_word
from asymptotix.search.general.linear.statements import Premise, statements
from asymptotix.search.general.linear.witnesses import sign_of_square
from asymptotix.search.general.matrices.basics import (
    Prove,
    bench_for,
    form,
    from_lemma,
    gram,
    identity_like,
    is_square,
    lemma,
    plain_order,
)
from asymptotix.search.general.matrices.definiteness import ORDERS, STRICT, as_stated, difference_in
from asymptotix.search.general.matrices.quadratic_forms import at_vector
from asymptotix.search.general.parts import all_atoms, atoms_of, distinct, subterms
from asymptotix.search.general.reasoner import CONDITION, GUESS, Reasoner
from asymptotix.search.general.specialising import axiom
from asymptotix.support.work import charge
from asymptotix.trusted.kernel.multilinear.words import (
    Monomial,
    Polynomial,
    Word,
    as_power,
    has_row,
    scaled,
    single,
    sole_word,
    total,
    word_term,
)
from asymptotix.trusted.kernel.rules import measures
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import compare, conjuncts
from asymptotix.trusted.language.sorts import REAL
from asymptotix.trusted.language.terms import ONE, ZERO, Term, make, substitute

_MAX_USES, _MAX_VISITS, _MAX_BOUNDS, _MAX_BOUNDED = 3, 30, 5, 8
_BOUNDING = ("LargestEigenvalue", "LeastEigenvalue", "OperatorNorm", "Determinant")


class Share(NamedTuple):
    """`weight*transpose(right)*K*right`, where K is what the premise orders, or else the identity."""

    weight: Term
    premise: Premise | None
    right: Word


class Split(NamedTuple):
    shares: tuple[Share, ...]
    multiple: Term  # of the identity


def semidefinite(matrix: Term) -> Term:
    return make("PositiveSemidefinite", matrix)


def definite(matrix: Term) -> Term:
    return make("PositiveDefinite", matrix)


def is_symmetric(reasoner: Reasoner, matrix: Term) -> bool:
    return is_square(matrix) and reasoner.attempt(make("Symmetric", matrix)) is not None


def stated_orders(reasoner: Reasoner, terms: Sequence[Term]) -> Iterator[Premise]:
    """A quantified one is taken at the members of a sequence that the terms have."""
    calls = distinct(part for term in terms for part in subterms(term) if part.head == "Call")
    for statement in statements(reasoner, ORDERS):
        if not statement.variables:
            yield Premise.of(statement.fact)
            continue
        patterns = [part for part in subterms(statement.claim) if part.head == "Call"]
        for found in filter(None, (statement.fits(pattern, call) for pattern in patterns for call in calls)):
            with suppress(NoAnswer):
                yield Premise.of(statement.at(reasoner, found))


def _orders_of(reasoner: Reasoner, atom: Term) -> Iterator[Premise | None]:
    """What a norm or an extreme eigenvalue says of its matrix."""
    if atom.head in ("LargestEigenvalue", "LeastEigenvalue") and is_symmetric(reasoner, matrix := atom.argument):
        gap = atom * identity_like(matrix) - matrix if atom.head == "LargestEigenvalue" else None
        claim = semidefinite(gap or matrix - atom * identity_like(matrix))
        yield from_lemma(reasoner, "extreme_eigenvalues", claim, S=matrix)
    if atom.head == "OperatorNorm":
        matrix, turned = atom.argument, make("Transposed", atom.argument)
        if is_symmetric(reasoner, matrix):
            unit = atom * identity_like(matrix)
            for gap in (unit - matrix, unit + matrix):
                yield from_lemma(reasoner, "symmetric_norm", semidefinite(gap), S=matrix)
        for square in (gram(matrix), make("MatMul", matrix, turned)):
            claim = semidefinite(atom**2 * identity_like(square) - square)
            yield from_lemma(reasoner, "gram_below_norm", claim, A=matrix)


def _of_isometries(reasoner: Reasoner) -> Iterator[Premise | None]:
    for fact in reasoner.others:
        match fact.claim:
            case Term(head="Eq", args=(Term(head="MatMul", args=(_, matrix)) as square, Term(head="Identity"))):
                if square == gram(matrix):
                    projection = make("MatMul", matrix, make("Transposed", matrix))
                    yield from_lemma(
                        reasoner, "isometry", semidefinite(identity_like(projection) - projection), A=matrix
                    )


class Cone:
    """For the matrices of one goal. `terms` hold the numbers, such as norms, in which bounds may be given."""

    def __init__(self, bench: Bench, terms: Sequence[Term]) -> None:
        self.bench, self.forms, self.reasoner, self.terms = bench, bench.forms, bench.reasoner, terms
        self.has_sign = cache(self._has_sign)
        self._of_letter = cache(self._sign_of_letter)
        self._visits = 0

    @cached_property
    def atoms(self) -> list[Term]:
        """Those of the terms, and those on which there is a bound."""
        bounded = (
            atom for fact in self.reasoner.comparisons for atom in atoms_of(fact.claim) if atom.head in _BOUNDING
        )
        return distinct([*all_atoms(*self.terms), *islice(bounded, _MAX_BOUNDED)])

    @cached_property
    def known(self) -> list[tuple[Premise, Polynomial]]:
        stated = [
            *stated_orders(self.reasoner, [*self.terms, *self.atoms]),
            *filter(None, _of_isometries(self.reasoner)),
        ]
        found: dict[object, tuple[Premise, Polynomial]] = {}
        for premise in (*stated, *(each for atom in self.atoms for each in _orders_of(self.reasoner, atom) if each)):
            polynomial = self.forms.of(difference_in(premise.claim))
            key = sort_of(difference_in(premise.claim)), frozenset(polynomial.items())
            if key not in found or premise.claim.head in STRICT:
                found[key] = premise, polynomial
        return list(found.values())

    def with_determinants(self) -> "Cone":
        """Of two ordered matrices, the larger is at most the smaller times the ratio of their determinants."""
        matrices = [atom.argument for atom in self.atoms if atom.head == "Determinant"]
        for high, low in permutations(matrices[:3], 2):
            conditions = (
                [self.shows(definite(low)), self.shows(semidefinite(high - low))] if _alike(high, low) else [None]
            )
            if all(conditions):
                gap = make("Determinant", high) / make("Determinant", low) * low - high
                shown = filter(None, conditions)
                premise = from_lemma(self.reasoner, "determinant_ratio", semidefinite(gap), *shown, S=low, T=high)
                self.known += [(premise, self.forms.of(gap))] if premise else []
        return self

    def _has_sign(self, number: Term, op: str = ">=") -> bool:
        if number.value is not None:
            return bool(number.value > 0 or (op == ">=" and number.value == 0))
        reasoner, claim, atoms = self.reasoner, compare(number, op), atoms_of(number)
        if any(atom.head not in _BOUNDING for atom in atoms):
            effort = CONDITION if any(atom.head == "Sum" for atom in atoms) else GUESS
            return reasoner.attempt(claim, effort) is not None
        for atom in atoms:
            if atom.head == "OperatorNorm":
                reasoner.add(sign_of(reasoner, atom))
            elif atom.head == "Determinant" and (order := as_stated(reasoner, definite(atom.argument))):
                reasoner.add(lemma(reasoner, "definite_matrix", order, S=atom.argument).restated(compare(atom, ">")))
        with reasoner.at_most(GUESS), suppress(NoAnswer):
            if fact := reasoner.recall(claim) or settle(reasoner, claim, quickly):
                reasoner.remember(fact)
        return reasoner.recall(claim) is not None

    def _sign_of_letter(self, letter: Term) -> Premise | None:
        reasoner, (base, exponent) = self.reasoner, as_power(letter)
        if not is_square(letter):
            return None
        if stated := as_stated(reasoner, definite(letter)) or as_stated(reasoner, semidefinite(letter)):
            return Premise.of(stated)
        if exponent != ONE and plain_order(reasoner, definite(base)):
            law, values = ("definite_matrix", {}) if letter.head == "Inverse" else ("definite_power", {"p": exponent})
            return Premise.by_law(reasoner, law, definite(letter), S=base, **values)
        if exponent != ONE and self.has_sign(exponent, ">") and plain_order(reasoner, semidefinite(base)):
            return Premise.by_law(reasoner, "semidefinite_power", semidefinite(letter), S=base, p=exponent)
        if letter.head in ("Sum", "Mean"):
            with reasoner.at_most(CONDITION), suppress(NoAnswer):
                return Premise.of(_of_total(reasoner, letter))
        if letter.head in ("MatExp", "MatLog", "PseudoInverse"):
            fact = plain_order(reasoner, definite(letter)) or plain_order(reasoner, semidefinite(letter))
            return Premise.of(fact) if fact else None
        return None

    def _layers(self, word: Word) -> Iterator[tuple[Word, Word]]:
        """The ways to write it as `transpose(right)*core*right`: each core, and its right factor."""
        for depth in range(len(word) // 2 + 1):
            if depth and sole_word(self.forms.transposed_letter(word[-depth])) != (word[depth - 1],):
                return
            yield word[depth : len(word) - depth], word[len(word) - depth :]

    def _plainly(self, word: Word, weight: Term) -> Share | None:
        *_, (core, right) = self._layers(word)
        premise = self._of_letter(*core) if len(core) == 1 else None
        return Share(weight, premise, right) if (premise or not core) and self.has_sign(weight) else None

    def _congruences(self, word: Word, own: Word) -> Iterator[Word]:
        """The right factors that turn a word of a known matrix into this one."""
        for core, right in self._layers(word):
            for own_core, own_right in self._layers(own):
                powers = list(map(as_power, reversed(own_right)))
                if core and core == own_core and all(e != ONE and self.forms.holds(definite(b)) for b, e in powers):
                    yield (*(make("MatPow", base, -exponent) for base, exponent in powers), *right)

    def _ratio(self, above: Polynomial, below: Polynomial) -> Polynomial | None:
        if list(below) == [Monomial()]:
            return scaled(above, 1 / below[Monomial()])
        divisor = self.bench.shown(below)
        return self.forms.of(self.bench.shown(above) / divisor) if self.has_sign(divisor, "!=") else None

    def _cancelling(self, word: Word, group: Polynomial) -> Iterator[tuple[Share, Polynomial]]:
        """The known matrices that have the word, and what each then takes away."""
        for premise, polynomial in self.known:
            for own, own_group in by_word(polynomial).items():
                for right in dict.fromkeys(self._congruences(word, own)):
                    ratio = self._ratio(group, own_group)
                    if ratio is not None and self.has_sign(weight := self.bench.shown(ratio)):
                        factor = self.forms.times(*(self._letter(letter) for letter in right))
                        taken = self.forms.times(ratio, self.forms.transposed(factor), polynomial, factor)
                        yield Share(weight, premise, right), taken

    def _letter(self, letter: Term) -> Polynomial:
        return single(Monomial(word=(letter,))) if letter.head == "Row" else self.forms.of(letter)

    def _below_trace(self, word: Word, group: Polynomial) -> Iterator[tuple[Share, Polynomial]]:
        """A semidefinite matrix is at most its trace times the identity."""
        weight = self.bench.shown(scaled(group, -1))
        if (has_row(word) or word[0].head in ("Sum", "Mean")) and self._plainly(word, weight):
            matrix = word_term(word, REAL)
            gap = make("Trace", matrix) * identity_like(matrix) - matrix
            if premise := from_lemma(self.reasoner, "below_trace", semidefinite(gap), S=matrix):
                yield Share(weight, premise, ()), self.forms.of(weight * gap)

    def _splits(self, rest: Polynomial, shares: tuple[Share, ...], uses: int) -> Iterator[Split]:
        charge(60)
        self._visits += 1
        groups = {word: group for word, group in by_word(rest).items() if not self.forms.vanishes(group)}
        multiple = groups.pop((), {})
        plain = {word: self._plainly(word, self.bench.shown(group)) for word, group in groups.items()}
        if all(plain.values()):
            yield Split((*shares, *filter(None, plain.values())), self.bench.shown(multiple))
        awkward = sorted((word for word in plain if not plain[word]), key=lambda word: max(groups[word].values()) > 0)
        if uses == _MAX_USES:
            return
        used = [(share.premise, share.right) for share in shares]
        options = [
            (share, total([rest, scaled(taken, -1)]))
            for word in awkward[:1] or groups
            for share, taken in (*self._cancelling(word, groups[word]), *self._below_trace(word, groups[word]))
            if (share.premise, share.right) not in used
        ]
        for share, left in sorted(options, key=lambda option: len(by_word(option[1]).keys() - {()})):
            if self._visits < _MAX_VISITS:
                yield from self._splits(left, (*shares, share), uses + 1)

    def splits(self, matrix: Term) -> Iterator[Split]:
        self._visits = 0
        return self._splits(self.forms.of(matrix), (), 0)

    def _is_strict(self, share: Share) -> bool:
        is_definite = share.premise is not None and share.premise.claim.head in STRICT
        return is_definite and not share.right and self.has_sign(share.weight, ">")

    def shows(self, claim: Term) -> Premise | None:
        """That a matrix is definite, or semidefinite."""
        if fact := self.reasoner.recall(claim) or as_stated(self.reasoner, claim):
            return Premise.of(fact)
        for split in self.splits(claim.argument):
            op = ">" if claim.head in STRICT and not any(map(self._is_strict, split.shares)) else ">="
            if self.has_sign(split.multiple, op):
                return Premise(claim, partial(self._concluded, claim, split))
        return None

    def lower_bounds(self, matrix: Term) -> list[tuple[Term, Premise]]:
        """Each number c with the claim that `matrix - c*I` is semidefinite."""
        splits = {split.multiple: split for split in islice(self.splits(matrix), 3 * _MAX_BOUNDS)}
        found = []
        for bound, split in list(splits.items())[:_MAX_BOUNDS]:
            claim = semidefinite(matrix - bound * identity_like(matrix))
            found.append((bound, Premise(claim, partial(self._concluded, claim, Split(split.shares, ZERO)))))
        return found

    def _concluded(self, claim: Term, split: Split) -> Fact:
        shares = [*split.shares, *([Share(split.multiple, None, ())] if split.multiple.value != 0 else [])]
        strict = None
        if claim.head in STRICT:
            strict = next((share for share in shares if self._is_strict(share)), shares[-1])
        facts = {share: share.premise.prove() for share in shares if share.premise}

        def sign(there: Reasoner, goal: Term) -> Fact:
            x, _ = goal.args[0].args
            signs = [_at(there, facts.get(share), share.right, x, strictly=share is strict) for share in shares]
            parts = [(fact.claim, share.weight) for fact, share in zip(signs, shares, strict=True)]
            return with_equations(bench_for(there, goal, unfolds=self.bench.asked.unfolds), goal, parts, signs)

        with self.reasoner.at_exactly(CONDITION):
            return by_quadratic_form(self.reasoner, claim, sign)


def _alike(first: Term, second: Term) -> bool:
    return sort_of(first) == sort_of(second)


def _at(reasoner: Reasoner, order: Fact | None, right: Word, x: Term, *, strictly: bool) -> Fact:
    image = word_term((*right, x), REAL)
    if order is not None:
        return at_vector(reasoner, order, image, strictly=strictly)
    if strictly:
        return by_template(reasoner, "a**2 > 0", "a > 0", axiom(reasoner, "nonzero", u=x), a=make("norm", x))
    return sign_of_square(reasoner, image)


def by_quadratic_form(reasoner: Reasoner, claim: Term, sign: Prove) -> Fact:
    """`sign` shows that of the quadratic form at a new vector."""

    def prove(meaning: Term) -> Fact:
        symmetric, universal = conjuncts(meaning)
        return inferred(meaning, reasoner.prove(symmetric), reasoner.within(universal, sign))

    return Fact.of(with_meaning(reasoner, claim, prove).theorem())


def _of_total(reasoner: Reasoner, whole: Term) -> Fact:
    """A sum or a mean of semidefinite matrices is one."""
    span = reasoner.span_of(whole)
    member = span.body(whole)
    each = reasoner.within(span.everywhere(semidefinite(member)), Reasoner.prove)

    def sign(there: Reasoner, goal: Term) -> Fact:
        x, _ = goal.args[0].args
        own = there.span_of(whole)
        there.add(each)
        forms = own.over(form(own.body(whole), x))

        def of_member(inside: Reasoner, _: Term) -> Fact:
            (index,) = inside.variables[-1:]
            return at_vector(inside, inside.prove(semidefinite(substitute(member, {span.variable.name: index}))), x)

        termwise = there.within(own.everywhere(compare(own.body(forms), ">=")), of_member)
        there.remember(termwise)
        positive = there.apply(measures.positivity, forms, False)
        return bench_for(there, goal, unfolds=False).concluded(goal, [(positive.claim, ONE)], [positive])

    return by_quadratic_form(reasoner, semidefinite(whole), sign)
