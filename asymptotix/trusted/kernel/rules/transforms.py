"""The calculus of Mellin transforms (Flajolet, Gourdon and Dumas, "Mellin transforms and asymptotics: harmonic sums").

A transform's two variables never occur in its hypotheses.
"""

from dataclasses import replace

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.analysis.language import conditions, formula
from asymptotix.trusted.analysis.laurent import laurent_part
from asymptotix.trusted.analysis.meromorphic import is_meromorphic
from asymptotix.trusted.kernel.mellin_table import TABLE
from asymptotix.trusted.kernel.rules.evaluation import is_transform_of, limit_of, opened
from asymptotix.trusted.kernel.rules.integrals import require_equal_between
from asymptotix.trusted.kernel.statements import Rewrite, Strip, Transform
from asymptotix.trusted.kernel.strips import greatest, image, intersection, is_below, require_below, sign_of
from asymptotix.trusted.kernel.theorems import Given, Scope, rule
from asymptotix.trusted.language.conditions import Approach, Relation, between
from asymptotix.trusted.language.terms import (
    INFINITY,
    MINUS_INFINITY,
    ONE,
    ZERO,
    Term,
    at,
    is_infinite,
    make,
    number,
    substitute,
)

MAX_ORDER = 20
NOWHERE = Strip(ZERO, ZERO)


def require_variables(scope: Context, transform: Transform, *terms: Term) -> tuple[Term, Term]:
    """The transform's two variables, which the hypotheses and the terms must not mention."""
    for variable in (transform.variable, transform.argument):
        scope.require_fresh(variable, terms)
    return transform.variable, transform.argument


def simplified(scope: Context, closed_form: Term, s: Term) -> Term:
    """The shorter of a meromorphic function and its normal form, by the identity theorem."""
    if not is_meromorphic(closed_form, s):
        return closed_form
    try:
        return min(scope.assuming(generic=s).simplify(closed_form), closed_form, key=lambda term: term.size)
    except NoAnswer:
        return closed_form


def value_at(scope: Context, closed_form: Term, s: Term, point: Term) -> Term:
    """A term that, where defined, is the analytic function's value at the point, which may be a removable
    singularity."""
    plain = at(closed_form, s, point)
    try:
        return scope.simplify(plain)
    except NoAnswer:
        try:
            series = laurent_part(scope, closed_form, s, point, 0)
        except NoAnswer:
            return plain
    if min(series, default=0) < 0:
        raise NoAnswer(f"{closed_form} may have a pole at {s} = {point}")
    return scope.forms.term(series.get(0, 0))


def _require_order(order: int) -> None:
    if not 0 <= order <= MAX_ORDER:
        raise NoAnswer(f"a power or order here is a whole number up to {MAX_ORDER}")


@rule
def mellin_table(scope: Scope, name: str, parameters: tuple[Term, ...], order: int, x: Term, s: Term) -> Transform:
    """An entry of the table, at values of its parameters that meet its conditions."""
    entry = TABLE.get(name)
    if entry is None or len(parameters) != len(entry.names) or (order and entry.member is None):
        raise NoAnswer("the table has no such entry")
    _require_order(order)
    scope.require_fresh(x, parameters)
    scope.require_fresh(s, (*parameters, x))
    values = dict(zip(entry.names, parameters, strict=True))
    scope.require(*conditions(entry.conditions, **values), purpose=f"for {entry.title} to converge")
    pair = formula(entry.function), formula(entry.transform)
    if order and entry.member:
        pair = entry.member(*pair, order)
    function, transform = (substitute(term, {**values, "x": x, "s": s}) for term in pair)

    def end(text: str) -> Term:
        term = formula(text, k=order, **values)
        if term.head == "Max":
            return greatest(scope, [scope.simplify(arg) for arg in term.args])
        return term if is_infinite(term) else scope.simplify(term)

    strip, reach, absolute = (Strip(*map(end, ends)) for ends in (entry.strip, entry.reach, entry.absolute))
    is_derivative = order > 0 and name not in ("bose", "fermi")
    scope.say("This is {}.", f"{entry.title}, differentiated" if is_derivative else entry.title)
    return Transform(function, x, s, simplified(scope, transform, s), strip, reach, absolute, entry.regular)


@rule
def mellin_zero(scope: Scope, x: Term, s: Term) -> Transform:
    """The transform of 0 is 0."""
    scope.require_fresh(x)
    scope.require_fresh(s, (x,))
    return Transform(ZERO, x, s, ZERO, Strip(), Strip(), Strip(), regular=True)


@rule
def mellin_scale(
    scope: Scope, base: Given[Transform], front: Term, shift: Term, factor: Term, power: Term
) -> Transform:
    """`front*x**shift*f(factor*x**power)` has the transform `front*factor**(-u)*F(u)/|power|`, with
    u = (s + shift)/power, for a positive factor and real constants, the power being nonzero."""
    x, s = require_variables(scope, base, front, shift, factor, power)
    scope.require(*conditions("c <= c, k > 0", c=front, k=factor))
    strip, reach, absolute = (image(scope, strip, power, -shift) for strip in (base.strip, base.reach, base.absolute))
    u, inner = (s + shift) / power, factor * x**power
    outside = front * (ONE if shift == ZERO else x**shift)
    transform = (
        front * (ONE if factor == ONE else factor**-u) * at(base.formula, s, u) / (power * sign_of(scope, power))
    )
    if inner != x:
        scope.say("Replace {} by {}.", x, inner)
    if outside != ONE:
        scope.say("Multiply by {}.", outside)
    function = outside * at(base.function, x, inner)
    return Transform(function, x, s, simplified(scope, transform, s), strip, reach, absolute, base.regular)


@rule
def mellin_logarithm(scope: Scope, base: Given[Transform], order: int) -> Transform:
    """A factor `log(x)` differentiates the transform."""
    x, s = require_variables(scope, base)
    _require_order(order)
    scope.say("Each factor {} differentiates the transform.", make("log", x))
    transform = simplified(scope, differentiate(base.formula, s, order), s)
    return replace(base, function=base.function * make("log", x) ** order, formula=transform)


@rule
def mellin_same(scope: Scope, base: Given[Transform], function: Term, breaks: tuple[Term, ...]) -> Transform:
    """Functions that agree for all x > 0 but the breaks have one transform."""
    x, s = require_variables(scope, base, *breaks)
    scope.require_fresh(s, (function,))
    known = (base.function,) if base.regular else ()
    require_equal_between(scope, x, (ZERO, *breaks, INFINITY), function, base.function, known)
    if breaks:
        scope.say("This is the same function of {}, except perhaps at {}.", x, list(breaks))
    else:
        scope.say("This is the same function of {}.", x)
    return replace(base, function=function, regular=base.regular and not breaks)


@rule
def mellin_form(scope: Scope, base: Given[Transform], closed_form: Term) -> Transform:
    """Meromorphic functions that agree at all but isolated real points are the same."""
    _, s = require_variables(scope, base)
    if closed_form.has(base.variable) or not (is_meromorphic(closed_form, s) and is_meromorphic(base.formula, s)):
        raise NoAnswer("the two forms must be meromorphic")
    scope.assuming(generic=s).require(Relation(closed_form, "==", base.formula))
    scope.say("Simplify.")
    return replace(base, formula=closed_form)


@rule
def mellin_derivative(scope: Scope, base: Given[Transform]) -> Transform:
    """If f is smooth and O(x**-c) for each c in a strip, then `x*f'(x)` has the transform `-s*F(s)` there, by parts."""
    x, s = require_variables(scope, base)
    if not base.regular:
        raise NoAnswer("the function must be bounded by powers")
    scope.assuming(Relation(x, ">")).require_smooth(base.function, x, x)
    strip, reach = (intersection(scope, strip, base.absolute) for strip in (base.strip, base.reach))
    require_below(scope, strip.left, strip.right)
    scope.say("Integrate by parts; the boundary terms vanish in the strip.")
    function, transform = x * differentiate(base.function, x), simplified(scope, -s * base.formula, s)
    scope.assuming(Relation(x, ">")).require_defined(function)
    return Transform(function, x, s, transform, strip, reach, NOWHERE, regular=False)


@rule
def mellin_antiderivative(scope: Scope, slope: Given[Transform], function: Term, at_zero: bool) -> Transform:
    """Let f be smooth, and let `x*f'(x)` have the transform G. If f tends to 0 at 0, then f has the transform
    `-G(s)/s` in the part of the strip left of 0; if it tends to 0 at infinity, in the part right of 0."""
    x, s = require_variables(scope, slope)
    scope.require_fresh(s, (function,))
    positive = scope.assuming(Relation(x, ">"))
    positive.require_smooth(function, x, x)
    positive.require(Relation(x * differentiate(function, x), "==", slope.function))
    end = Approach.to(x, ZERO if at_zero else INFINITY)
    scope.require(Relation(limit_of(scope, function, end), "=="))
    strip = intersection(scope, slope.strip, Strip(MINUS_INFINITY, ZERO) if at_zero else Strip(ZERO, INFINITY))
    require_below(scope, strip.left, strip.right)
    scope.say("That is {} times the derivative of {}, which tends to 0 as {}; integrate by parts.", x, function, end)
    transform = simplified(scope, -slope.formula / s, s)
    return Transform(function, x, s, transform, strip, slope.reach, slope.absolute, slope.regular)


def require_restriction(scope: Context, transform: Transform, integral: Term, breaks: tuple[Term, ...]) -> None:
    """The transform's function is the integrand on the integral's range, and 0 elsewhere, except at the breaks."""
    body, variable = opened(scope, integral, "Integral")
    x, _ = require_variables(scope, transform, integral, *breaks)
    lower, upper = integral.ends
    require_equal_between(scope, x, (lower, *breaks, upper), at(body, variable, x), transform.function)
    for start, end in ((ZERO, lower), (upper, INFINITY)):
        if start != end:
            require_equal_between(scope, x, (start, end), transform.function, ZERO)


@rule
def mellin_integral(scope: Scope, base: Given[Transform], integral: Term, breaks: tuple[Term, ...]) -> Rewrite:
    """The integral of a function is its transform at 1, if 1 lies in the strip."""
    require_restriction(scope, base, integral, breaks)
    for ends in ((base.strip.left, ONE), (ONE, base.strip.right)):
        require_below(scope, *ends, purpose="for the integral to converge")
    scope.say(
        "The integral is that transform at {}, which lies in the strip.", Relation(base.argument, "==", number(1))
    )
    return Rewrite(integral, value_at(scope, base.formula, base.argument, ONE))


@rule
def mellin_value(scope: Scope, base: Given[Transform], binder: Term) -> Rewrite:
    """`Mellin` is the transform in its strip, and beyond it if the transform is meromorphic."""
    if not is_transform_of(base, binder):
        raise NoAnswer(f"{binder} is the transform of another function")
    (point,) = binder.outer
    left, right = base.strip.left, base.strip.right
    inside = is_below(scope, left, point) and is_below(scope, point, right)
    if not inside and not is_meromorphic(base.formula, base.argument):
        raise NoAnswer(f"cannot show {', '.join(map(str, between(left, point, right)))}, the strip of {binder}")
    scope.say("Take that transform at {}" + ("." if inside else ", by analytic continuation."), point)
    return Rewrite(binder, value_at(scope, base.formula, base.argument, point))
