"""Values that the zeta function gives to sums whose terms behave like powers and logarithms."""

from math import factorial

from flint import fmpq

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.analysis.power_logs import PowerLog, image, power_log_sum, power_logs, series_to
from asymptotix.trusted.kernel.strips import in_range
from asymptotix.trusted.language.conditions import Approach, Relation
from asymptotix.trusted.language.terms import INFINITY, MINUS_ONE, ONE, ZERO, Term, add, make, mul, number


def _divergent_terms(context: Context, body: Term, k: Term) -> list[PowerLog]:
    expander, series, _ = series_to(context, body, Approach.to(k, INFINITY), 2)
    terms = power_logs(expander, series.terms)
    return [term for term in terms if not context.holds_evidently(context.forms.relation(term.power, ">", 1))]


def regularised_sum(context: Context, body: Term, k: Term, first: int, *, alternating: bool = False) -> Term:
    """The constant term at s = 0 of the sum of `body*k**-s` from k = 1 on, plus the terms before that.

    If `alternating`, each term is multiplied by `(-1)**k`.
    """
    terms, start = _divergent_terms(context, body, k), max(first, 1)
    text = "(-1)**a*2**(-p)*(zeta(p, a/2) - zeta(p, (a + 1)/2))" if alternating else "zeta(p, a)"
    parts = [image(context, term, lambda p: formula(text, p=p, a=start)) for term in terms]
    sign, rest = MINUS_ONE**k if alternating else ONE, body - power_log_sum(context, terms, 1 / k) if terms else body
    if not context.assuming(*in_range(k, number(start), INFINITY)).holds_evidently(Relation(rest, "==")):
        parts.append(make("Sum", sign * rest, k, start, INFINITY))
    return add(*parts, make("Sum", sign * body, k, first, 0) if first < 1 else ZERO)


def summation_constant(context: Context, body: Term, k: Term, first: int) -> Term:
    """The constant term in the expansion of the partial sums.

    It is the regularised sum, plus the constant that Euler and Maclaurin's formula has for each natural power of k.
    Boole's formula for an alternating sum has no such constant.
    """
    size = context.assuming(*in_range(k, number(first), INFINITY)).simplify(body * MINUS_ONE**k)
    if MINUS_ONE**k not in size.walk():
        return regularised_sum(context, size, k, first, alternating=True)
    parts = [regularised_sum(context, body, k, first)]
    for term in _divergent_terms(context, body, k):
        degree = (-term.power).integer
        if degree is None and not context.holds(Relation(context.forms.term(term.power), "not in")):
            raise NoAnswer(f"the answer depends on whether {context.forms.term(-term.power)} is an integer")
        if degree is not None and degree >= 0:
            weight = formula("1/2") if degree == 0 else number(fmpq.bernoulli(degree + 1) / factorial(degree + 1))
            parts.append(weight * image(context, term, lambda p, m=degree: mul(*(-p - j for j in range(m)))))  # type: ignore[misc]
    return add(*parts)
