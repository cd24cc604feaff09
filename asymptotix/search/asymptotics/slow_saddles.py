"""Saddle points that move like `LambertW(n)`, as for the Bell numbers. Their terms fit no scale that the rules have,
so they are derived here with no proof, and can only be tested.

With k(j) the j-th derivative of the largest summand of log(f) in log(z), and a(j) that of the others, the integrand is
a Gaussian of variance 1/k(2) times the exponential of the other terms of their Taylor series.
"""

from collections.abc import Iterator
from math import factorial, prod

from flint import arb, fmpq

from asymptotix.search.asymptotics.equations import real_roots
from asymptotix.search.asymptotics.plans import Setting
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.analysis.enclosure import enclose
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.kernel.statements import Asymptotic
from asymptotix.trusted.kernel.summands import factors_of
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.terms import INFINITY, ZERO, Term, add, at, mul, open_binder, outer_binders, replace

_MAX_TERMS = 6
_BITS = 5_000
_SIZES = (fmpq(2) ** 400, fmpq(2) ** 4000)
_LEVEL = 1.2  # a term whose ratio to the order grows by less between the sizes is taken to be within it


def _corrections(space: Workspace, large: Term, rest: Term, z: Term) -> Iterator[tuple[Term, Term]]:
    """The variance, with each relative term in turn, as functions of the radius."""
    forms, count = space.context.forms, 2 * _MAX_TERMS + 2
    k, a = [large], [rest]
    for _ in range(count):
        for row in (k, a):
            row.append(space.tidy(z * differentiate(row[-1], z)))
    # Each entry holds the coefficients of the powers of `I*angle`, for one power of the width.
    exponent = [
        {j + 2: forms.of(k[j + 2]) / factorial(j + 2), j: forms.of(a[j]) / factorial(j)} for j in range(count - 1)
    ]
    series, variance = [{0: forms.field.one}], forms.of(k[2])
    yield k[2], forms.term(1)
    for order in range(1, count - 1):
        series.append({})
        for j in range(1, order + 1):
            for p, c in exponent[j].items():
                for q, d in series[order - j].items():
                    series[order][p + q] = c * d * fmpq(j, order) + series[order].get(p + q, 0)
        if order % 2 == 0:
            moments = (c * prod(range(1, p, 2)) / (-variance) ** (p // 2) for p, c in series[order].items())
            yield k[2], space.term(sum(moments, forms.field.zero))


def slow_saddle_terms(setting: Setting, function: Term, extent: Term | int) -> tuple[Asymptotic, Term] | None:
    """For a coefficient, perhaps times a factor, to an order or a number of terms. With it, the next term."""
    binders = outer_binders(function)
    if [binder.head for binder in binders] != ["Coeff"] or binders[0] not in function.factors:
        return None
    (coefficient,) = binders
    (body, z), (n,) = open_binder(coefficient, setting.close.taken), coefficient.outer
    factors = factors_of(body, z)
    logarithms = [factor.logarithm for factor in factors if factor.has(z)]
    if setting.approach.point != INFINITY or body.has(setting.x) or not logarithms:
        return None
    space = setting.close.assuming(Relation(z, ">"))
    large = max(logarithms, key=lambda term: float(setting.value(term, **{z.name: fmpq(64)})))
    slope = space.tidy(z * differentiate(large, z))
    roots = (root for root in real_roots(space, slope - n, z) if any(part.head == "LambertW" for part in root.walk()))
    radius = next((root for root in roots if setting.value(root, fmpq(64)) > 0), None)
    if radius is None:
        return None
    front, terms = replace(function, {coefficient: formula("1")}), list[Term]()
    constant = mul(*(factor.term for factor in factors if not factor.has(z)))
    f = setting.close.tidy(at(add(*logarithms), z, radius))
    for variance, share in _corrections(space, large, add(*logarithms) - large, z):
        v, c = (setting.close.tidy(at(part, z, radius)) for part in (variance, share))
        term = mul(front, constant, c, formula("exp(f)/(r**n*sqrt(2*pi*v))", f=f, r=radius, n=n, v=v))
        if c != ZERO and (len(terms) == extent or (isinstance(extent, Term) and _is_within(setting, term, extent))):
            return Asymptotic(
                function, add(*terms), extent if isinstance(extent, Term) else term, setting.approach
            ), term
        if c != ZERO:
            terms.append(term)
    return None


def _is_within(setting: Setting, term: Term, order: Term) -> bool:
    early, late = (enclose(term / order, _BITS, {**setting.sample, setting.x.name: size}) for size in _SIZES)
    return isinstance(early, arb) and isinstance(late, arb) and abs(late) < abs(early) * arb(_LEVEL)
