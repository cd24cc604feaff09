"""Sums, integrals, and means against a measure. Measures are sigma-finite, and functions are taken as measurable.

A mean is defined if its integrand is defined almost everywhere, and is absolutely integrable.
"""

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.continuity import continuous_form
from asymptotix.trusted.kernel.rules.deduction import sequent
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.kernel.statements import Expression, Sequent
from asymptotix.trusted.kernel.theorems import Scope, rule
from asymptotix.trusted.language.conditions import free_in
from asymptotix.trusted.language.propositions import all_of, applied, compare, defined, for_all, needs, put, size_of
from asymptotix.trusted.language.sorts import parameters_of
from asymptotix.trusted.language.terms import HALF, ZERO, add, make


@rule
def mean_linearity(
    scope: Scope, whole: Expression, parts: tuple[tuple[Expression, Expression], ...], constant: Expression
) -> Sequent:
    """If an integrand is a constant plus a linear combination of integrable ones, so is its integral of theirs."""
    span = Span.of(whole, constant, *(term for part in parts for term in part))
    mass, conditions = span.mass() if constant != ZERO else (ZERO, ())
    pointwise = add(*(coefficient * span.body(part) for coefficient, part in parts), constant)
    value = add(*(coefficient * part for coefficient, part in parts), constant * mass if constant != ZERO else ZERO)
    scope.say("linearity")
    agree = span.everywhere(compare(span.body(whole), "==", pointwise))
    return sequent(compare(whole, "==", value), agree, *needs(value), *span.conditions, *conditions)


@rule
def positivity(scope: Scope, integral: Expression, strict: bool) -> Sequent:
    """The integral of what is never negative is not negative. The mean of what is always positive is positive."""
    span, op = Span.of(integral), ">" if strict else ">="
    if strict and not span.is_probability:
        raise NoAnswer("the range may be empty")
    scope.say("monotonicity")
    pointwise = span.everywhere(compare(span.body(integral), op))
    return sequent(compare(integral, op), pointwise, defined(integral), *span.conditions)


@rule
def finitely_many(scope: Scope, binder: Expression) -> Sequent:
    """A finite sum or product of defined terms is defined."""
    span = Span.of(binder, heads=("Sum", "Product", "Mean"))
    if not span.is_finite:
        raise NoAnswer(f"{binder} is infinite")
    return sequent(defined(binder), span.everywhere(defined(span.body(binder))), *span.conditions)


@rule
def domination(scope: Scope, mean: Expression, others: tuple[Expression, ...]) -> Sequent:
    """What is no larger in size than the sizes of some integrable functions together is integrable."""
    span = Span.of(mean, *others, heads=("Mean",))
    bound = compare(size_of(span.body(mean)), "<=", add(*(size_of(span.body(other)) for other in others)))
    return sequent(defined(mean), span.everywhere(bound), *map(defined, others), *span.conditions)


@rule
def bounded_factor(
    scope: Scope, mean: Expression, factor: Expression, box: tuple[tuple[Expression, Expression, Expression], ...]
) -> Sequent:
    """An integrable function times a continuous function of bounded ones is integrable.

    `factor` is the continuous function. For each of its variables, `box` has a lower bound, the function that is put
    in for it, and an upper bound.
    """
    variables, body = parameters_of(factor)
    span = Span.of(mean, factor, *(term for side in box for term in side), heads=("Mean",))
    inner = [applied(function, span.variable) for _, function, _ in box]
    if free_in(variables) & free_in(end for low, _, high in box for end in (low, high)):
        raise NoAnswer("the bounds depend on the factor's variables")

    def within(values: tuple[Expression, ...] | list[Expression]) -> Expression:
        pairs = zip(box, values, strict=True)
        return all_of(*(all_of(compare(low, "<=", y), compare(y, "<=", high)) for (low, _, high), y in pairs))

    on_box = for_all(variables, within(variables), defined(continuous_form(body, variables)))
    product = span.over(put(body, variables, inner) * span.body(mean))
    return sequent(defined(product), defined(mean), on_box, span.everywhere(within(inner)), *span.conditions)


@rule
def exchange(scope: Scope, double: Expression) -> Sequent:
    """A finite sum commutes with any integral that its terms have; two means, if the size is integrable (Fubini)."""
    outer = Span.of(double)
    nested = outer.body(double)
    inner = Span.of(nested, double, outer.variable)
    if outer.variable.name in free_in(inner.outer):
        raise NoAnswer("the inner range depends on the outer variable")
    body = inner.body(nested)
    if outer.is_finite or inner.is_finite:
        finite, other = (outer, inner) if outer.is_finite else (inner, outer)
        condition = finite.everywhere(defined(other.over(body)))
    elif outer.head == inner.head == "Mean":
        condition = defined(outer.over(inner.over(size_of(body))))
    else:
        raise NoAnswer("these do not commute in general")
    scope.say("an exchange of order")
    return sequent(compare(double, "==", inner.over(outer.over(body))), condition, *outer.conditions, *inner.conditions)


@rule
def cauchy_schwarz(scope: Scope, middle: Expression, first: Expression, second: Expression, c: Expression) -> Sequent:
    """If `h**2 <= c*u*v` with c, u and v never negative, the same holds for their integrals."""
    span = Span.of(middle, first, second, c)
    h, u, v = map(span.body, (middle, first, second))
    pointwise = span.everywhere(compare(u, ">="), compare(v, ">="), compare(h**2, "<=", c * u * v))
    scope.say("the Cauchy-Schwarz inequality")
    conditions = pointwise, compare(c, ">="), *needs(middle, first, second), *span.conditions
    return sequent(compare(middle**2, "<=", c * first * second), *conditions)


@rule
def hoelder(
    scope: Scope, middle: Expression, first: Expression, second: Expression, c: Expression, r: Expression
) -> Sequent:
    """If `h <= c*u**r*v**(1 - r)` with c, u and v never negative and 0 < r < 1, the same holds for their integrals."""
    span = Span.of(middle, first, second, c, r)
    h, u, v = map(span.body, (middle, first, second))
    pointwise = span.everywhere(compare(u, ">="), compare(v, ">="), compare(h, "<=", c * u**r * v ** (1 - r)))
    scope.say("the Cauchy-Schwarz inequality" if r == HALF else "Hölder's inequality")
    conditions = pointwise, compare(c, ">="), compare(r, ">"), compare(r, "<", 1), *needs(middle, first, second)
    return sequent(compare(middle, "<=", c * first**r * second ** (1 - r)), *conditions, *span.conditions)


@rule
def inner_product_of_integral(scope: Scope, vector: Expression, integral: Expression) -> Sequent:
    """An inner product with a fixed vector commutes with an integral of vectors."""
    span = Span.of(integral, vector)
    scope.say("linearity")
    equation = compare(make("dot", vector, integral), "==", span.over(make("dot", vector, span.body(integral))))
    return sequent(equation, *needs(vector, integral), *span.conditions)


def _finite_product(product: Expression, *others: Expression) -> Span:
    span = Span.of(product, *others, heads=("Product",))
    if not span.is_finite_sum:
        raise NoAnswer(f"{product} is infinite")
    return span


@rule
def factor_by_factor(scope: Scope, smaller: Expression, larger: Expression, equal: bool) -> Sequent:
    """Finite products of equal factors are equal; and those of ordered factors that are not negative are ordered."""
    span = _finite_product(smaller, larger)

    def related(a: Expression, b: Expression) -> Expression:
        return compare(a, "==", b) if equal else all_of(compare(0, "<=", a), compare(a, "<=", b))

    scope.say("a comparison of the factors")
    pointwise = span.everywhere(related(span.body(smaller), span.body(larger)))
    return sequent(related(smaller, larger), pointwise, *span.conditions)


@rule
def exponential_of_sum(scope: Scope, product: Expression) -> Sequent:
    """A finite product of positive factors is the exponential of the sum of their logarithms."""
    span = _finite_product(product)
    factor = span.body(product)
    logarithm = factor.argument if factor.head == "exp" else make("log", factor)
    equation = compare(product, "==", make("exp", make("Sum", logarithm, span.variable, *span.outer)))
    return sequent(equation, span.everywhere(compare(factor, ">")), *span.conditions)
