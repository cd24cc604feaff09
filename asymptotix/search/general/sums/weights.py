"""Hölder's and Jensen's inequalities between the sums of a goal, with the exponents and the weights found.

Each three sums over one range may give an instance. Floating point picks those that the goal needs, and only they
are proved.
"""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations, permutations
from typing import NamedTuple

from asymptotix.errors import NoAnswer
from asymptotix.search.general.arithmetic import by_template, helpful
from asymptotix.search.general.comparisons import spans_of
from asymptotix.search.general.compositions import curvatures_of
from asymptotix.search.general.facts import Fact, by, sequent_of
from asymptotix.search.general.linear.statements import Premise
from asymptotix.search.general.parts import atoms_of, replaced, simplified, subterms
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.search.general.sums.closing import by_arithmetic, with_powers
from asymptotix.search.general.sums.rewriting import Rewriting
from asymptotix.trusted.kernel.rules import convexity, deduction, measures
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.propositions import compare, conjuncts, fresh_like, shape
from asymptotix.trusted.language.terms import HALF, ONE, ZERO, Term, add, at, make, mul, symbol

_MAX_SUMS = 5


class _Powers(NamedTuple):
    """The size of a term is at most a constant times these powers of sizes."""

    constant: Term
    exponents: dict[Hashable, Term]

    @classmethod
    def of(cls, term: Term, index: Term) -> "_Powers":
        constants, exponents, pending = [], dict[Hashable, Term](), [(term, ONE)]
        while pending:
            part, exponent = pending.pop()
            if not part.has(index):
                constants.append(part**exponent)
            elif part.head in ("mul", "Abs"):
                pending += [(factor, exponent) for factor in part.args]
            elif part.head == "dot":
                pending += [(make("norm", vector), exponent) for vector in part.args]
            elif part.head == "pow" and not part.exponent.has(index):
                pending.append((part.base, exponent * part.exponent))
            else:
                exponents[shape(part)] = exponents.get(shape(part), ZERO) + exponent
        return cls(mul(*(constant for constant in constants if constant.base_and_exponent[0] != ONE)), exponents)


def _seems(reasoner: Reasoner, claim: Term) -> bool:
    return helpful(reasoner, claim) is not None


def _share(reasoner: Reasoner, middle: _Powers, first: _Powers, second: _Powers) -> Term | None:
    """The r for which the middle's exponents are r times the first's and 1 - r times the second's."""
    keys = dict.fromkeys((*first.exponents, *second.exponents, *middle.exponents))
    rows = [[each.exponents.get(key, ZERO) for each in (middle, first, second)] for key in keys]
    if any(h != ZERO == u == v or (h == ZERO and (u == ZERO) != (v == ZERO)) for h, u, v in rows):
        return None
    r = next((simplified((h - v) / (u - v)) for h, u, v in rows if u != v), None)
    if r is None or (r.value is not None and not 0 < r.value < 1):
        return None
    demands = [compare(h, "==", r * u + (1 - r) * v) for h, u, v in rows if simplified(r * (u - v) + v - h) != ZERO]
    bounds = [compare(r, ">"), compare(r, "<", 1)] if r.value is None else []
    return r if all(_seems(reasoner, claim) for claim in (*demands, *bounds)) else None


def _about_terms(reasoner: Reasoner, claim: Term) -> Fact:
    """The scalar prover is slow with a power of a power that has symbols, so those are flattened first."""
    rewriting = Rewriting(reasoner, claim)
    for outer in (part for part in subterms(claim) if part.head == "pow" and part.base.head == "pow"):
        (x, a), b = outer.base.args, outer.exponent
        if (a * b).value is None:
            c = ONE if _seems(reasoner, compare(a * b, "==", ONE)) else simplified(a * b)
            with suppress(NoAnswer):
                where = "x >= 0, a > 0, b > 0, c == a*b"
                rewriting.put_in(by_template(reasoner, "(x**a)**b == x**c", where, x=x, a=a, b=b, c=c))
    for part in conjuncts(rewriting.current):
        reasoner.add(by_arithmetic(reasoner, part) or with_powers(reasoner, part) or reasoner.prove(part))
    return rewriting.concluded(reasoner.prove(rewriting.current))


def _counted(reasoner: Reasoner, span: Span, claim: Term, fact: Fact) -> Fact:
    """With the number of terms in the place of a sum of ones."""
    if shape(claim) == shape(fact.claim):
        return fact
    count = reasoner.apply(measures.mean_linearity, span.over(ONE), (), ONE)
    (hole,) = fresh_like([symbol("y")], fact.claim.free | claim.free)
    place = make("Lambda", replaced(fact.claim, span.over(ONE), hole), hole)
    return reasoner.discharged(by(deduction.equals_for_equals, place, *count.claim.args), fact, count)


def _by_hoelder(reasoner: Reasoner, span: Span, theorem: Theorem, claim: Term) -> Fact:
    pointwise, *_ = sequent_of(theorem).hypotheses
    return _counted(reasoner, span, claim, reasoner.discharged(theorem, reasoner.within(pointwise, _about_terms)))


def hoelder_between(reasoner: Reasoner, span: Span, totals: Sequence[Term]) -> Iterator[Premise]:
    powers = {total: _Powers.of(span.body(total), span.variable) for total in (*totals, span.over(ONE))}
    for middle, h in powers.items():
        for (first, u), (second, v) in combinations((pair for pair in powers.items() if pair[0] != middle), 2):
            if (r := _share(reasoner, h, u, v)) is not None:
                below = (u.constant, r), (v.constant, 1 - r)
                c = mul(h.constant, *(constant**-exponent for constant, exponent in below if constant != ONE))
                theorem = by(measures.hoelder, middle, first, second, c, r)
                claim = replaced(sequent_of(theorem).conclusion, span.over(ONE), span.mass()[0])
                yield Premise(claim, partial(_by_hoelder, reasoner, span, theorem, claim))


def _as_function(image: Term, point: Term, index: Term, y: Term) -> Term | None:
    """An explicit formula in y that gives the image at the point."""
    options = [replaced(image, point, y)]
    for atom in (atom for atom in atoms_of(point) if atom.has(index)):
        if atom not in atoms_of(scale := simplified(point / atom)):
            options.append(simplified(replaced(image, atom, y / scale)))
    explicit = (f for f in options if not f.has(index) and f.has(y) and not any(atom.has(y) for atom in atoms_of(f)))
    return next(explicit, None)


class _Average(NamedTuple):
    """`outer` sums a weight times a function of a point, and `inner` the weight times the point."""

    span: Span
    outer: Term
    inner: Term
    weight: Term
    mass: Term
    point: Term
    function: Term

    def claim(self, head: str) -> Term:
        central = at(self.function.body, self.function.variable, self.inner / self.mass)
        return compare(central, "<=" if head == "Convex" else ">=", self.outer / self.mass)

    def proof(self, reasoner: Reasoner, head: str) -> Fact:
        span, there, share = self.span, reasoner.copy(), self.weight / self.mass
        there.add(there.prove(compare(self.mass, ">")))
        there.add(there.prove(compare(span.over(share), "==", ONE)))
        claims = curvatures_of(
            there.inside(span.variable, span.inside), self.function, [self.point], span.variable.free
        )
        curvature = next(claim for claim in claims if claim.head == head)
        fact = there.apply(convexity.jensen, curvature, span.over(share), (make("Lambda", self.point, span.variable),))
        rewriting = Rewriting(there, self.claim(head))
        image = at(self.function.body, self.function.variable, self.point)
        for total, value in ((self.inner, self.point), (self.outer, image)):
            same = there.apply(measures.mean_linearity, span.over(share * value), ((1 / self.mass, total),), ZERO)
            rewriting.put_in(same.restated(make("Eq", total / self.mass, span.over(share * value))))
        *_, inequality = conjuncts(fact.claim)
        there.add(fact.restated(inequality))
        if (shown := by_arithmetic(there, rewriting.current)) is None:
            raise NoAnswer("the average has another form")
        return rewriting.concluded(shown)


def _jensen(reasoner: Reasoner, span: Span, totals: Sequence[Term]) -> Iterator[Premise]:
    (y,) = fresh_like([symbol("y")], reasoner.names.union(span.variable.free, *(total.free for total in totals)))
    for outer, inner in permutations(totals, 2):
        weights = [(span.body(total), total) for total in totals if total not in (outer, inner)]
        for weight, mass in (*weights, (ONE, span.mass()[0])):
            image, point = (
                span.body(t) if weight == ONE else simplified(span.body(t) / weight) for t in (outer, inner)
            )
            if (body := _as_function(image, point, span.variable, y)) is None:
                continue
            low, middle, high = (at(body, y, HALF * HALF * k) for k in (1, 2, 3))
            heads = [
                h
                for h, op in (("Convex", ">="), ("Concave", "<="))
                if _seems(reasoner, compare(low + high, op, 2 * middle))
            ]
            if len(heads) == 1:
                average = _Average(span, outer, inner, weight, mass, point, make("Lambda", body, y))
                yield Premise(average.claim(*heads), partial(average.proof, reasoner, *heads))


def inequalities_between(reasoner: Reasoner, totals: Sequence[Term]) -> Iterator[Premise]:
    for span in spans_of(add(*totals)):
        if len(alike := list(filter(span.matches, totals))[:_MAX_SUMS]) > 1:
            span = Span.of(alike[0], *totals, *map(symbol, reasoner.names))
            yield from hoelder_between(reasoner, span, alike)
            yield from _jensen(reasoner, span, alike)
