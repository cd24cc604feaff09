"""The inequalities that bear on a goal, in normal form."""

from collections.abc import Iterable, Iterator
from functools import partial

from asymptotix.search.general.arithmetic import by_template
from asymptotix.search.general.facts import Fact
from asymptotix.search.general.linear import lengths, norms, optimality, slopes
from asymptotix.search.general.linear.equations import equations_for
from asymptotix.search.general.linear.ideals import Ideal
from asymptotix.search.general.linear.points import Points
from asymptotix.search.general.linear.premises import Bench, has_linear_parts
from asymptotix.search.general.linear.statements import INEQUALITIES, Premise
from asymptotix.search.general.linear.witnesses import is_parameter
from asymptotix.search.general.matrices import quadratic_forms
from asymptotix.search.general.named_parts import ascending
from asymptotix.search.general.parts import atoms_of, distinct, simplified, subterms
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.trusted.kernel.multilinear.words import Polynomial, total
from asymptotix.trusted.kernel.rules import measures
from asymptotix.trusted.kernel.rules.linear import excess_of
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.operators import COMPARING, is_vector, sort_of
from asymptotix.trusted.language.propositions import compare, components
from asymptotix.trusted.language.sorts import REAL, sort_of_name
from asymptotix.trusted.language.terms import HALF, ZERO, Term, add, symbol

_MAX_KNOWN = 10

Known = tuple[Premise, Polynomial]


def is_size(term: Term) -> bool:
    """Whether it is a product with a norm, a root or an absolute value, which its square is rid of."""
    roots = (factor for factor in term.factors if not is_parameter(factor))
    return any(factor.head in (*lengths.NORMS, "Abs") or factor.base_and_exponent[1] == HALF for factor in roots)


def _op(comparison: Term) -> str:
    return COMPARING[comparison.head].replace(">", "<")


def _by_squaring(reasoner: Reasoner, premise: Premise) -> Fact:
    (low, high), op = ascending(premise.claim), _op(premise.claim)
    return by_template(reasoner, f"a**2 {op} b**2", f"0 <= a, a {op} b", premise.prove(), a=low, b=high)


def _by_one_sign(reasoner: Reasoner, premise: Premise, sign: int) -> Fact:
    (low, high), op = ascending(premise.claim), _op(premise.claim)
    return by_template(reasoner, f"{sign}*a {op} b", f"Abs(a) {op} b", premise.prove(), a=low.argument, b=high)


def readings(reasoner: Reasoner, premise: Premise) -> Iterator[Premise]:
    """As inequalities that are linear or quadratic: squared, or for each sign of an absolute value."""
    if premise.claim.head == "Eq":
        left, right = premise.claim.args
        for op in ("<=", ">="):
            weak = compare(left, op, right)
            yield Premise(weak, partial(_by_weakening, reasoner, premise, op))
        return
    (low, high), op = ascending(premise.claim), _op(premise.claim)
    if low.head == "Abs":
        for sign in (1, -1):
            yield Premise(compare(sign * low.argument, op, high), partial(_by_one_sign, reasoner, premise, sign))
    if low != ZERO or op == "<":
        yield premise
        is_sum = high.head == "add" and any(map(is_size, high.args))
        if (is_size(low) or (is_size(high) and is_parameter(low))) and not is_sum:
            yield Premise(compare(low**2, op, high**2), partial(_by_squaring, reasoner, premise))
    elif not is_size(high):
        yield premise


def _by_weakening(reasoner: Reasoner, premise: Premise, op: str) -> Fact:
    left, right = premise.claim.args
    return by_template(reasoner, f"a {op} b", "a == b", premise.prove(), a=left, b=right)


def _as_one_sum(bench: Bench, norm: Term) -> Iterator[Term]:
    """The vector in a norm, if it is a combination of several sums over one range."""
    pairs = components(bench.forms.normal(norm.argument)) if norm.head == "norm" else []
    if len(pairs) > 1 and all(whole.head == "Sum" for _, whole in pairs):
        span = Span.of(pairs[0][1], *(whole for _, whole in pairs), *map(symbol, bench.reasoner.names))
        if all(span.matches(whole) for _, whole in pairs):
            (unit, _), *_ = pairs
            yield span.over(add(*(simplified(scale / unit) * span.body(whole) for scale, whole in pairs)))


def _spreads(bench: Bench, goal: Term) -> Iterator[Premise]:
    """For a mean or a sum of vectors that stands in a square: the squared distances from the average add up."""
    reasoner, squares = bench.reasoner, [p.base for p in subterms(goal) if p.head == "pow" and p.exponent.integer == 2]
    joined = (whole for base in squares for whole in _as_one_sum(bench, base))
    totals = (part for base in squares for part in subterms(base) if part.head in ("Mean", "Sum"))
    for whole in distinct([*joined, *totals])[:2]:
        span, is_number = reasoner.span_of(whole), sort_of(whole) == REAL
        if span.is_probability or (span.is_finite_sum and not is_number):
            mass, _ = span.mass()
            gap = span.body(whole) - whole / mass
            claim = compare(span.over((gap if is_number else lengths.length(gap)) ** 2), ">=")
            yield Premise(claim, partial(reasoner.apply, measures.positivity, claim.args[0], False))


class Survey:
    """`stated` has what is known of the goal's parts, and `metric` what holds of any such lengths."""

    def __init__(self, bench: Bench, goal: Term) -> None:
        self.bench, self.goal, reasoner = bench, goal, bench.reasoner
        known = self._tied([Premise.of(f) for f in reasoner.comparisons if f.claim.head in INEQUALITIES])
        claims = [goal, *(premise.claim for premise in known)]
        slope_equations = [fact.claim for fact in reasoner.others if self._is_about_slope(fact)]
        points = Points(bench, [goal, *self._normal_atoms(claims), *slope_equations])
        optimal = [*optimality.of_projections(points), *optimality.of_minimisers(points)]
        points = Points(bench, [*points.terms, *self._normal_atoms(premise.claim for premise in optimal)])
        own = self._normal_atoms([goal])
        self.stated = [*known, *optimal, *points.of_universals(), *slopes.of_functions(points)]
        self.stated += [*norms.of_other_norms(bench, [goal, *self._claims()]), *_spreads(bench, goal)]
        self.stated += quadratic_forms.of_orders(bench, [*claims, *own], self._all_atoms([goal, *self._claims()]))
        images = filter(_bounds_an_image, self._claims()) if self._has_root(goal) else ()
        self.norms = lengths.lengths_in(
            bench, [*claims, *self._bounds_on_matrices(), *bench.asked.values, *images], own
        )
        for norm in self.norms:
            bench.name_root(norm)
        self.metric = list(lengths.products(bench, self.norms))
        self.has_roots = any(self._has_root(claim) for claim in claims) or bool(self.metric)
        atoms = self._all_atoms([goal, *self._claims(), *(compare(norm**2, ">=") for norm in self.norms)])
        self.angles = list(lengths.angles(bench, self.norms, atoms))
        if self.has_roots:
            self.metric += lengths.triangles(bench, self.norms)
        forms = [self._form(claim) for claim in (goal, *self._claims())] + [bench.forms.of(n**2) for n in self.norms]
        self.ideal = Ideal(bench, equations_for(bench, total(dict.fromkeys(form, 1) for form in forms), REAL), REAL)  # type: ignore[arg-type]

    def _claims(self) -> list[Term]:
        return [premise.claim for premise in self.stated]

    def _is_about_slope(self, fact: Fact) -> bool:
        """Or about the value of an operator at a point."""
        if fact.claim.head != "Eq" or fact.claim.free.isdisjoint(self.goal.free):
            return False
        left, right = fact.claim.args
        sides = (left, right) if right.has(left) else (left,)  # a fixed point
        return any(side.head == "Gradient" or (side.head == "Call" and is_vector(side.args[-1])) for side in sides)

    def _bounds_on_matrices(self) -> list[Term]:
        facts = self.bench.reasoner.comparisons
        sides = (side for fact in facts for side in fact.claim.args if side.head in lengths.NORMS)
        return [
            side for side in sides if side.free <= self.goal.free and (side.head == "OperatorNorm" or side.size < 3)
        ]

    def _form(self, claim: Term) -> Polynomial:
        return self.bench.forms.of(excess_of(claim))

    def _has_root(self, claim: Term) -> bool:
        powers = (power for monomial in self._form(claim) for power in monomial.numbers)
        return any((not is_parameter(a) and e.denominator > 1) or a.head == "OperatorNorm" for a, e in powers)

    def _atoms(self, claim: Term) -> set[Term]:
        """Those of its normal form that are about vectors, also under roots and in other functions of numbers."""
        atoms = (atom for monomial in self._form(claim) for atom, _ in monomial.numbers)
        inner = (self.bench.forms.interned(part)[1] for atom in atoms for part in atoms_of(atom))
        return {part for part in inner if has_linear_parts(part)}

    def _normal_atoms(self, claims: Iterable[Term]) -> list[Term]:
        return [atom for claim in claims for atom, _ in self.bench.forms.ordered((a, 1) for a in self._atoms(claim))]

    def _all_atoms(self, claims: Iterable[Term]) -> set[Term]:
        return {atom for claim in claims for atom in self._atoms(claim)}

    def _tied(self, premises: list[Premise]) -> list[Premise]:
        """Those that share an atom with the goal come first, and then those that have only its vectors."""
        names = self.goal.free | free_in(self._atoms(self.goal))
        near = [
            p for p in premises if p.claim.free & names and not is_parameter(p.claim) and not is_sign_of_norm(p.claim)
        ]
        atoms, tied = self._atoms(self.goal), list[Premise]()
        for _ in range(2):
            tied += [premise for premise in near if premise not in tied and self._atoms(premise.claim) & atoms]
            atoms |= self._all_atoms(premise.claim for premise in tied)
        tied += [premise for premise in near if premise not in tied and _vectors_in(premise.claim) & names]
        return tied[:_MAX_KNOWN]

    def reduced(self, claim: Term) -> Polynomial:
        return self.ideal.reduced(self._form(claim))

    def in_normal_form(self, premises: Iterable[Premise]) -> list[Known]:
        """Once each, and without those that say nothing."""
        found: dict[object, Known] = {}
        for premise in premises:
            if polynomial := self.reduced(premise.claim):
                found.setdefault((_op(premise.claim), frozenset(polynomial.items())), (premise, polynomial))
        return list(found.values())


def is_sign_of_norm(claim: Term) -> bool:
    low, high = ascending(claim)
    return low == ZERO and high.head in lengths.NORMS and claim.head in ("Le", "Ge")


def _bounds_an_image(claim: Term) -> bool:
    """As the Lipschitz bound of an operator does."""
    low, _ = ascending(claim)
    return low.head == "norm" and any(
        part.head == "Call" and is_vector(part.args[-1]) for part in low.argument.summands
    )


def _vectors_in(claim: Term) -> frozenset[str]:
    return frozenset(name for name in claim.free if sort_of_name(name).spaces)
