"""Candidates for the real solutions of an equation in one unknown. Whoever uses one has a rule check it."""

from collections.abc import Iterator
from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.shapes import moving_factors, solutions
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.analysis.meromorphic import is_polynomial
from asymptotix.trusted.analysis.positive_series import polynomial_coefficients
from asymptotix.trusted.language.terms import ZERO, E, Term, at, make

_SIMPLE = tuple(map(formula, ("0", "1", "-1", "2", "1/2")))


def coefficients_of(space: Workspace, polynomial: Term, x: Term) -> list[Term]:
    found = polynomial_coefficients(space.context, polynomial, x)
    return [space.context.forms.term(found.get(k, 0)) for k in range(max(found, default=0) + 1)]


def _of_factor(space: Workspace, factor: Term, x: Term) -> Iterator[Term]:
    if is_polynomial(factor, x) and len(values := coefficients_of(space, factor, x)) == 3:
        c, b, a = values
        yield from (formula("(-b + q*sqrt(b**2 - 4*a*c))/(2*a)", a=a, b=b, c=c, q=q) for q in (1, -1))
        return
    yield from solutions(space, factor, x, ZERO)
    for value in _SIMPLE:
        with suppress(NoAnswer):
            if space.without(x).context.value(at(factor, x, value)).is_zero:
                yield value
    heads = {part.head: part for part in factor.walk() if part.head in ("sin", "cos", "exp") and part.has(x)}
    if set(heads) == {"exp"}:
        yield from _by_lambert(space, factor, heads["exp"], x)
    if set(heads) == {"sin", "cos"} and heads["sin"].args == heads["cos"].args:
        tangent = space.tidy(heads["sin"] / heads["cos"] - factor / heads["cos"] / _slope(space, factor, heads["sin"]))
        if not tangent.has(x):
            yield from solutions(space, make("tan", *heads["sin"].args), x, tangent)


def _by_lambert(space: Workspace, term: Term, exponential: Term, x: Term) -> Iterator[Term]:
    """For `(a*x + b)*exp(q*x) + d`, and for the same divided by the exponential."""
    forms, rate = space.context.forms, space.tidy(exponential.argument / x)
    parts = space.element(term).coefficients(space.element(exponential).generators)
    if len(parts) == 2 and not rate.has(x):
        low, high = (parts[key] for key in sorted(parts))
        for line, rest, q in ((high, low, rate), (low, high, -rate)):
            if (pair := forms.linear(line, x)) is None:
                continue
            slope, level = pair
            if not slope.is_zero and not forms.varying(rest, x):
                values = {"a": space.term(slope), "b": space.term(level), "d": space.term(rest), "q": q}
                for branch in ("", ", -1"):
                    yield formula(f"LambertW(-d*q/a*exp(b*q/a){branch})/q - b/a", **values)


def _slope(space: Workspace, term: Term, atom: Term) -> Term:
    parts = space.element(term).coefficients(space.element(atom).generators)
    return space.context.forms.term(parts.get((1,), 1))


def real_roots(space: Workspace, term: Term, x: Term) -> Iterator[Term]:
    """`space` holds the range of x. An equation between logarithms is exponentiated."""
    forms = [term]
    if any(part.head == "log" and part.has(x) for part in term.walk()):
        forms.insert(0, make("exp", term) - 1)
    outside = space.without(x).context
    for form in forms:
        with suppress(NoAnswer):
            for base in moving_factors(space, space.element(form).numerator, x).moving:
                for candidate in _of_factor(space, base, x) if base != E else ():
                    with suppress(NoAnswer):
                        yield outside.simplify(candidate)
