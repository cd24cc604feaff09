"""Singularity analysis: the coefficients of a function, from its expansions at the singularities nearest to 0."""

from functools import cache
from math import comb, factorial

from flint import fmpq, fmpq_poly

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.discs import Disc, Polar
from asymptotix.trusted.analysis.expander import Expander
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.analysis.laurent import laurent_part
from asymptotix.trusted.analysis.power_logs import (
    MAX_SPAN,
    PowerLog,
    power_log_sum,
    require_sector,
    require_span,
    sector_series,
)
from asymptotix.trusted.arithmetic.growth import Growth
from asymptotix.trusted.arithmetic.rational import Element, evaluate
from asymptotix.trusted.kernel.rules.evaluation import index_of, opened
from asymptotix.trusted.kernel.rules.logic import require_real
from asymptotix.trusted.kernel.rules.orders import require_limit
from asymptotix.trusted.kernel.statements import Asymptotic
from asymptotix.trusted.kernel.theorems import Scope, pending, rule
from asymptotix.trusted.language.conditions import Approach, Relation
from asymptotix.trusted.language.terms import INFINITY, ONE, PI, ZERO, Term, add, at, fresh_symbol, make, mul

# The coefficient of `n**power*log(n)**logs`, by (power, logs).
_Terms = dict[tuple[Element, int], Element]


@cache
def _logarithm_term(j: int) -> fmpq_poly:
    bernoulli = fmpq_poly.bernoulli_poly(j + 1)
    return (bernoulli - bernoulli(1)) * fmpq((-1) ** (j + 1), j * (j + 1))


@cache
def _ratio_term(k: int) -> fmpq_poly:
    """As a polynomial in a, the coefficient of `n**(a - 1 - k)` in `gamma(n + a)/gamma(n + 1)` (DLMF 5.11.8)."""
    products = (_logarithm_term(j) * _ratio_term(k - j) * j for j in range(1, k + 1))
    return sum(products, fmpq_poly()) / k if k else fmpq_poly([1])


def _transfer(context: Context, term: PowerLog, count: int, shift: Term, total: _Terms) -> None:
    """Add the first terms of the coefficients of `s**-a*log(s)**m`, where s = 1 - z. For m = 0 they are
    `gamma(n + a)/(gamma(a)*gamma(n + 1))`, and each logarithm is a derivative in -a."""
    a, m, forms = -term.power, term.logs, context.forms
    reciprocal = make("rgamma", forms.term(a) + shift)
    taylor = laurent_part(context, reciprocal, shift, ZERO, m) if m else {0: context.value(at(reciprocal, shift, ZERO))}
    for i, front in taylor.items():
        for k in range(0 if front.is_zero else count):
            polynomial = _ratio_term(k)
            for j in range(m - i + 1):
                weight = (-1) ** m * comb(m, i) * comb(m - i, j) * factorial(i)
                key = a - 1 - k, m - i - j
                total[key] = term.coefficient * front * evaluate(polynomial, a) * weight + total.get(key, 0)
                polynomial = polynomial.derivative()


def _contribution(context: Context, point: Polar, terms: _Terms, n: Term) -> Term:
    """The terms times `point**-n`, with those of the conjugate point."""
    summands = []
    for (power, logs), coefficient in terms.items():
        parts = context.forms.real_and_imaginary(coefficient)
        if parts is None or not context.forms.is_real(power):
            term = context.forms.term(coefficient) * n ** context.forms.term(power)
            raise NoAnswer(f"cannot take the real part of {term}")
        a, b = map(context.forms.term, parts)
        text = "a" if point.angle == ZERO else "a*(-1)**n" if point.angle == PI else "2*(a*cos(n*t) + b*sin(n*t))"
        growth = n ** context.forms.term(power) * (make("log", n) ** logs if logs else ONE)
        if not coefficient.is_zero:
            summands.append(formula(text, a=a, b=b, n=n, t=point.angle) * growth)
    return point.modulus**-n * add(*summands)


def _opened(
    scope: Scope, binder: Term, approach: Approach, radius: Term, points: tuple[Polar, ...], span: int
) -> tuple[Term, Disc, Term]:
    """The function, its disc, and a new symbol, for an index that tends to infinity."""
    require_span(span)
    x, (function, z) = approach.variable, opened(scope.assuming(*approach.near), binder, "Coeff")
    if any(term.has(x) for term in (function, radius, *(point.point for point in points))):
        raise NoAnswer(f"the function and the disc must be free of {x}")
    scope.require(Relation(index_of(binder), "in"))
    require_limit(scope, index_of(binder), approach, INFINITY)
    context = scope.without(x)
    s = fresh_symbol("s", context.symbols.union(function.free, *(point.point.free for point in points)))
    return function, Disc(context, z, radius, points), s


def _concluded(scope: Scope, function: Term, disc: Disc, found: Asymptotic) -> Asymptotic:
    with pending(found, f"the function has no other singularity for |{disc.z}| <= {disc.radius}"):
        disc.require_analytic(function)
    inside = Relation(make("Abs", disc.z), "<=", disc.radius)
    scope.say("It is analytic elsewhere for {}, so singularity analysis applies.", inside)
    return found


@rule
def singularity_analysis(
    scope: Scope, binder: Term, approach: Approach, radius: Term, points: tuple[Polar, ...], span: int
) -> Asymptotic:
    """Let f be analytic in a closed disc but for poles inside, and points of the rim at which it expands in powers and
    logarithms in a slit neighbourhood. Each adds the coefficients of its expansion's terms, and a remainder O(s**p)
    adds `O(radius**-n*n**(-p - 1))` (Flajolet and Odlyzko; Flajolet and Sedgewick, theorems IV.10 and VI.5).

    The expansions are taken `span` powers beyond their first.
    """
    function, disc, s = _opened(scope, binder, approach, radius, points, span)
    context, z, n = disc.context, disc.z, index_of(binder)
    parts, orders = [], [] if disc.rim else [ONE]
    for point in points:
        centre = context.simplify(point.point)
        local, total = at(function, z, centre * (1 - s)), _Terms()
        if point in disc.rim:
            terms, cut = sector_series(context, local, Approach.to(s, ZERO), span, ray=True, relative=True)
            orders.append(n ** context.forms.term(-cut - 1))
        else:
            cut = context.forms.field.zero
            terms = [PowerLog(c, cut + k, 0) for k, c in laurent_part(context, local, s, ZERO, -1).items()]
        for term in terms:
            gap = context.ranges.of(context.forms.term(cut - term.power)).upper
            if gap is None or gap > MAX_SPAN:
                raise NoAnswer(f"the singularity at {centre} needs too many terms")
            _transfer(context, term, int(gap.floor()) + 1, s, total)
        parts.append(_contribution(context, point, total, n))
        singular = [term for term in terms if term.logs or term.power.integer is None or term.power.integer < 0]
        if singular:
            largest = power_log_sum(context, singular[:1], 1 - z / centre)
            scope.say("At {} the singular part begins with {}.", Relation(z, "==", centre), largest)
    return _concluded(scope, function, disc, Asymptotic(binder, add(*parts), radius**-n * add(*orders), approach))


@rule
def logarithmic_singularity(scope: Scope, binder: Term, approach: Approach, point: Polar, count: int) -> Asymptotic:
    """The same for one real singularity, with any rational powers b of `L == -log(s)`. The coefficients of
    `s**-a*L**b` are `n**(a - 1)` times a series in `log(n)**(b - k)`, of which `count` terms are taken. The k-th has
    `binomial(b, k)` times the k-th derivative of `1/gamma` at a (Flajolet and Sedgewick, theorems VI.2 and VI.3)."""
    if point.count != 1:
        raise NoAnswer("the singularity must be real")
    function, disc, s = _opened(scope, binder, approach, point.modulus, (point,), count)
    centre = point.modulus if point.angle == ZERO else -point.modulus
    context, n, local = disc.context, index_of(binder), at(function, disc.z, centre * (1 - s))
    expander = Expander(context, Approach.to(s, ZERO), count + 1, laurent=True, ray=True)
    series = expander.of(local)
    require_sector(expander, local)

    def exponents(growth: Growth) -> tuple[Term, Term]:
        a, b = (context.forms.term(dict(growth).get(base, 0)) for base in (0, 1))
        if a.value is None or b.value is None or any(base not in (0, 1) for base, _ in growth):
            raise NoAnswer(f"{expander.growth_term(growth)} is not a rational power times one of a logarithm")
        return a, b

    def size(a: Term, b: Term) -> Term:
        return n ** (a - 1) * make("log", n) ** b

    parts, orders = [], [size(*exponents(error)) for error in series.errors]
    for growth, coefficient in series.terms.items():
        a, b = exponents(growth)
        if b != ZERO or a.integer is None or a.integer > 0:  # a polynomial adds nothing
            require_real(context, front := context.forms.term(coefficient))
            for k, c in laurent_part(context, make("rgamma", a + s), s, ZERO, count - 1).items():
                parts.append(front * mul(*(b - j for j in range(k))) * context.forms.term(c) * size(a, b - k))
            orders.append(size(a, b - count))
    scope.say(
        "At {} the function expands in powers of {}.", Relation(disc.z, "==", centre), make("log", 1 - disc.z / centre)
    )
    return _concluded(
        scope, function, disc, Asymptotic(binder, centre**-n * add(*parts), centre**-n * add(*orders), approach)
    )
