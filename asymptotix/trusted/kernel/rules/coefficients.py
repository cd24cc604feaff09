"""Exact coefficients of power series: from the table, by Cauchy's product, and by Cauchy's integral."""

from dataclasses import dataclass

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.depths import MAX_DEPTH
from asymptotix.trusted.analysis.discs import Disc
from asymptotix.trusted.analysis.language import conditions, formula
from asymptotix.trusted.analysis.laurent import laurent_part
from asymptotix.trusted.kernel.rules.evaluation import body_at, index_of, opened
from asymptotix.trusted.kernel.rules.logic import require_real
from asymptotix.trusted.kernel.rules.orders import near_limit
from asymptotix.trusted.kernel.rules.power_series import SERIES
from asymptotix.trusted.kernel.statements import Rewrite
from asymptotix.trusted.kernel.strips import in_range
from asymptotix.trusted.kernel.theorems import Scope, rule
from asymptotix.trusted.language.conditions import Approach, Conditions, Relation, between
from asymptotix.trusted.language.terms import ONE, PI, ZERO, Term, add, at, fresh_symbol, make, mul, number, open_binder

_MAX_MISSING = 20


@dataclass(frozen=True)
class Sequence:
    """The coefficients of a series of the table, times `ratio**k`."""

    name: str
    parameter: Term
    ratio: Term

    @property
    def first(self) -> int:
        return int(SERIES[self.name].first)

    def term(self, k: Term) -> Term:
        return formula(SERIES[self.name].coefficient, a=self.parameter, k=k) * (
            ONE if self.ratio == ONE else self.ratio**k
        )

    def function(self, z: Term) -> Term:
        return formula(SERIES[self.name].value, a=self.parameter, z=self.ratio * z)

    def conditions(self, z: Term) -> Conditions:
        return conditions(SERIES[self.name].conditions, a=self.parameter, z=self.ratio * z)


def _near_zero(context: Context, z: Term, sequences: tuple[Sequence, ...]) -> Context:
    """An interval that ends at 0, on which the series converge."""
    if any(sequence.name not in SERIES for sequence in sequences):
        raise NoAnswer("the table has no such series")
    terms = [term for sequence in sequences for term in (sequence.parameter, sequence.ratio)]
    context.require_fresh(z, terms)
    require_real(context, *terms)
    near = (Relation(z, ">"), *(condition for sequence in sequences for condition in sequence.conditions(z)))
    return near_limit(context, Approach.to(z, ZERO), near)


@rule
def taylor_coefficient(scope: Scope, binder: Term) -> Rewrite:
    """A coefficient whose index is a number is read from the series."""
    function, z = opened(scope, binder, "Coeff")
    index = scope.value(index_of(binder)).integer
    if index is None or abs(index) >= MAX_DEPTH:
        raise NoAnswer(f"only a coefficient whose index is a number below {MAX_DEPTH} is read from the series")
    scope.say("Expand the function at 0.")
    return Rewrite(binder, scope.forms.term(laurent_part(scope, function, z, ZERO, index).get(index, 0)))


@rule
def known_coefficient(scope: Scope, binder: Term, front: Term, shift: int, sequences: tuple[Sequence, ...]) -> Rewrite:
    """The coefficients of `front*z**shift` times one series of the table, or times two (Cauchy's product)."""
    opened(scope, binder, "Coeff")
    taken = scope.symbols.union(front.free, *(s.parameter.free | s.ratio.free for s in sequences))
    function, z = open_binder(binder, taken)
    n = scope.simplify(index_of(binder) - shift)
    if len(sequences) not in (1, 2):
        raise NoAnswer("this needs one series or two")
    product = mul(front, z ** number(shift) if shift else ONE)
    _near_zero(scope, z, sequences).require(Relation(function, "==", mul(product, *(s.function(z) for s in sequences))))
    laurent_part(scope, function, z, ZERO, -1)  # so it is meromorphic at 0, and the two agree all around it
    a, *others = sequences
    scope.require(Relation(n, "in"), Relation(n, ">=", number(a.first)))
    scope.say("The function is made of {}.", " and ".join(SERIES[sequence.name].title for sequence in sequences))
    if not others:
        return Rewrite(binder, front * a.term(n))
    (b,) = others
    k = fresh_symbol("k", taken | binder.free)
    return Rewrite(binder, front * make("Sum", a.term(k) * b.term(n - k), k, a.first, n - b.first))


@rule
def coefficient_combination(scope: Scope, binder: Term, step: int, parts: tuple[tuple[Term, Term], ...]) -> Rewrite:
    """If f(z) is a combination of functions of `z**step`, all meromorphic at 0, its coefficient of index `step*m` is
    that combination of theirs of index m. Each part is a constant and a `Coeff`."""
    opened(scope, binder, "Coeff")
    function, z = open_binder(binder, scope.symbols.union(*(c.free | part.free for c, part in parts)))
    if step < 1 or not parts:
        raise NoAnswer("this needs a positive step, and a part")
    summands = []
    for constant, part in parts:
        opened(scope, part, "Coeff")
        scope.require(Relation(index_of(part), "in"), Relation(index_of(part) * step, "==", index_of(binder)))
        laurent_part(scope, body_at(part, z), z, ZERO, -1)
        summands.append(constant * body_at(part, z**step))
    laurent_part(scope, function, z, ZERO, -1)
    near = near_limit(scope, Approach.to(z, ZERO), conditions("0 < z < 1/1000", z=z))
    near.require(Relation(function, "==", add(*summands)))
    if step == 1:
        scope.say("Coefficients are linear in the function.")
    else:
        scope.say("The function is one of {}.", z**step)
    return Rewrite(binder, add(*(constant * part for constant, part in parts)))


@rule
def sum_as_coefficient(scope: Scope, binder: Term, front: Term, n: Term, a: Sequence, b: Sequence) -> Rewrite:
    """The sum of `a(k)*b(n - k)` is a coefficient of the product of their series, less any terms left out."""
    opened(scope, binder, "Sum")
    taken = scope.symbols.union(*(term.free for term in (front, n, a.parameter, a.ratio, b.parameter, b.ratio)))
    body, k = open_binder(binder, taken)
    lower, upper = binder.ends
    z = fresh_symbol("z", taken | binder.free)
    _near_zero(scope, z, (a, b))
    scope.require(Relation(n, "in"))
    before, after = scope.value(lower - a.first).integer, scope.value(n - b.first - upper).integer
    if before is None or after is None or not (0 <= before <= _MAX_MISSING and 0 <= after <= _MAX_MISSING):
        raise NoAnswer("the range is not that of the product, less a few terms")
    scope.require(Relation(upper, ">=", lower - 1))
    scope.assuming(*in_range(k, lower, upper)).require(Relation(body, "==", front * a.term(k) * b.term(n - k)))
    missing = [a.term(number(j)) * b.term(n - j) for j in range(a.first, a.first + before)]
    missing += [a.term(n - j) * b.term(number(j)) for j in range(b.first, b.first + after)]
    scope.say("This is Cauchy's product of {} and {}.", SERIES[a.name].title, SERIES[b.name].title)
    return Rewrite(binder, front * (make("Coeff", a.function(z) * b.function(z), z, n) - add(*missing)))


@rule
def residue_as_coefficient(scope: Scope, binder: Term) -> Rewrite:
    """The residue of `f(z)*z**m` at 0 is the coefficient of `z**(-m - 1)` in f, if f is meromorphic there."""
    body, z = opened(scope, binder, "Residue")
    (point,) = binder.outer
    exponents, rest = [], []
    for factor in body.factors:
        base, exponent = factor.base_and_exponent
        if base.head == "pow" and base.base == z and exponent.integer is not None:
            scope.require(Relation(base.exponent, "in"))
            base, exponent = z, base.exponent * exponent
        if base == z and not exponent.has(z):
            exponents.append(exponent)
        else:
            rest.append(factor)
    scope.require(Relation(point, "=="), *(Relation(exponent, "in") for exponent in exponents))
    laurent_part(scope, mul(*rest), z, ZERO, -1)
    scope.say("The residue is a coefficient.")
    return Rewrite(binder, make("Coeff", mul(*rest), z, scope.simplify(-add(*exponents) - 1)))


@rule
def cauchy_integral(scope: Scope, binder: Term, coefficient: Term) -> Rewrite:
    """Over a period, `f(exp(I*t))*exp(-I*n*t)` has the mean `Coeff(f, z, n)`, if f is analytic in the closed unit disc
    but for a pole at 0."""
    opened(scope, binder, "Integral")
    function, z = opened(scope, coefficient, "Coeff")
    body, t = open_binder(binder, scope.symbols | coefficient.free)
    n, (lower, upper) = index_of(coefficient), binder.ends
    scope.require(Relation(n, "in"), Relation(upper, "==", lower + 2 * PI), Relation(lower, "<", upper))
    Disc(scope, z, ONE, ()).require_analytic(function)
    wave = at(function, z, formula("exp(I*t)", t=t)) * formula("exp(-I*n*t)", n=n, t=t)
    scope.assuming(*between(lower, t, upper)).require(Relation(body, "==", wave))
    scope.say("This is Cauchy's integral over the unit circle.")
    return Rewrite(binder, 2 * PI * coefficient)
