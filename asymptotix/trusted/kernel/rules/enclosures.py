"""Bounds on integrals and sums that have no closed form, and their use."""

from flint import arb, fmpq

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.boxes import integrate
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.analysis.enclosure import enclose, precision
from asymptotix.trusted.analysis.expander import Expander
from asymptotix.trusted.analysis.language import conditions, formula
from asymptotix.trusted.arithmetic.balls import lower_bound, upper_bound
from asymptotix.trusted.arithmetic.growth import power_of_x, times
from asymptotix.trusted.kernel.rules.evaluation import body_at, limit_of, opened
from asymptotix.trusted.kernel.rules.logic import WEAK, require_comparison, require_real
from asymptotix.trusted.kernel.statements import Bounds, Rewrite
from asymptotix.trusted.kernel.strips import in_span, is_below, require_below
from asymptotix.trusted.kernel.theorems import Given, Scope, rule
from asymptotix.trusted.language.conditions import COMPARISONS, Approach, Relation
from asymptotix.trusted.language.terms import (
    INFINITY,
    MINUS_INFINITY,
    ZERO,
    Term,
    add,
    at,
    fresh_symbol,
    is_infinite,
    make,
    number,
    open_binder,
    replace,
    symbol,
)

_COMBINING_BITS = 512


def _as_bounds(binder: Term, ball: arb) -> Bounds:
    lower, upper = lower_bound(ball), upper_bound(ball)
    if lower is None or upper is None:
        raise NoAnswer(f"no finite bound on {binder} was found")
    # Rounded outward to a digit beyond their difference, so that they read as decimals.
    width = upper - lower
    unit = fmpq(10) ** ((width.p.bit_length() - width.q.bit_length()) * 3 // 10 - 2)
    return Bounds(binder, number((lower / unit).floor() * unit), number((upper / unit).ceil() * unit))


def _ball(term: Term, bits: int) -> arb:
    ball = enclose(term, bits)
    if not isinstance(ball, fmpq | arb):
        raise NoAnswer(f"balls do not evaluate {term}")
    return arb(ball)


def numerical_bounds(binder: Term, lower: Term, upper: Term) -> Bounds:
    """Rational bounds, from bounds that are constants."""
    with precision(128):
        return _as_bounds(binder, _ball(lower, 128).union(_ball(upper, 128)))


def tail_integral(body: Term, approach: Approach, start: fmpq, depth: int) -> arb:
    """A bound on the integral of |body| between the threshold and the limit, by comparison with a power."""
    expander = Expander(Context(), approach, depth, start=start)
    assert expander.gauge is not None
    total = arb(0)
    for growth, size in expander.of(body).majorant().errors.items():
        growth = times(growth, power_of_x(0 if is_infinite(approach.point) else -2))
        exponent = dict(growth).get(0, 0)
        powers: list[int | fmpq] = [fmpq(2), fmpq(9, 8)]
        if isinstance(exponent, int | fmpq):
            powers += [-exponent, (1 - 7 * exponent) / fmpq(8)]
        bounds = (
            expander.gauge.supremum(times(growth, power_of_x(p))) * arb(start) ** (1 - p) / (p - 1)
            for p in powers
            if p > 1
        )
        total += size * min((bound.upper() for bound in bounds if bound.is_finite()), default=arb.nan())
    return total


@rule
def quadrature(scope: Scope, integral: Term, starts: tuple[Term, Term], accuracy: int, depth: int) -> Bounds:
    """An integral of a function of one variable lies in the sum of enclosures of its parts.

    The middle is integrated by Taylor's theorem. An end with a nonzero start is bounded by its series, from that
    threshold on; any other end is a point near which the integrand is bounded.
    """
    body, t = opened(scope, integral, "Integral")
    if integral.free or any(start.value is None or start.value < 0 for start in starts) or not 1 <= accuracy <= 2000:
        raise NoAnswer("quadrature needs an integral with no parameters, and rational thresholds")
    bits = 2 * accuracy + 64 + max(start.value.height_bits() for start in starts if start.value is not None)
    total, span = arb(0), []
    with precision(bits):
        for end, side, start in zip(integral.ends, (1, -1), starts, strict=True):
            if is_infinite(end) and (start == ZERO or Approach.to(t, end).side != side):
                raise NoAnswer("an infinite end needs a threshold, and must lie on its own side")
            inner = _ball(start * -side if is_infinite(end) else end + (side / start if start != ZERO else ZERO), bits)
            if start.value:
                total += arb(0, tail_integral(body, Approach.to(t, end, side), start.value, depth).upper())
            point = lower_bound(inner.mid())
            value = enclose(body, bits, {t.name: inner})
            if point is None or not isinstance(value, fmpq | arb) or not inner.contains(arb(point)):
                raise NoAnswer(f"the integrand is not bounded near {end}")
            total += value * (point - inner) * side
            span.append(point)
        low, high = span
        if not low < high:
            raise NoAnswer("the ends are out of order")
        middle, parts = integrate(body, t, (low, high), arb(2) ** -accuracy)
        noun = "part" if parts == 1 else "parts"
        further = "" if starts == (ZERO, ZERO) else ", and bound each singular end by its series"
        scope.say(f"Integrate by Taylor's theorem in balls, on {{}} {noun}{further}.", parts)
        return _as_bounds(integral, total + middle)


@rule
def summation(scope: Scope, binder: Term, start: int, bits: int, depth: int) -> Bounds:
    """An infinite sum of constants is its terms before `start`, plus the sum of its term's series from there on.

    Each power or geometric term of that series has a closed sum. The rest is bounded by one such.
    """
    body, k = opened(scope, binder, "Sum")
    first, last = binder.ends
    if binder.free or first.integer is None or last != INFINITY or start < max(first.integer, 2):
        raise NoAnswer("this needs an infinite sum with no parameters")
    with precision(bits):
        expander = Expander(Context(), Approach.to(k, INFINITY), depth, start=fmpq(start))
        assert expander.gauge is not None
        series, total = expander.of(body), _ball(make("Sum", body, k, first, start - 1), bits)
        rest = list(series.errors.items())
        for growth, coefficient in series.terms.items():
            exponent, logs = (dict(growth).get(base, 0) for base in (0, 1))
            summable = growth == power_of_x(exponent, logs) if isinstance(logs, int) and logs >= 0 else False
            if summable and expander.is_steady(coefficient) and expander.measure(exponent) < -1:
                values = {
                    "c": expander.forms.term(coefficient),
                    "s": expander.forms.term(-exponent),
                    "a": number(start),
                }
                total += _ball(
                    formula("c*(-1)**m*zeta_derivative(m, s, a)", m=expander.forms.term(logs), **values), bits
                )
            else:
                rest.append((growth, expander.gauge.size(coefficient)))
        for growth, size in rest:  # the sum of k**-2 from the start on is at most 1/(start - 1)
            total += arb(0, (size * expander.gauge.supremum(times(growth, power_of_x(2))) / (start - 1)).upper())
        scope.say(
            "Add the terms before {} in balls, and sum the expansion of the later ones, with its remainder.", start
        )
        return _as_bounds(binder, total)


@rule
def integral_test(scope: Scope, binder: Term, start: int) -> Bounds:
    """If f is convex and falls to 0 from start - 1/2 on, its sum from the start lies between the integral from the
    start plus half the first term, and the integral from start - 1/2 (the trapezoid and midpoint rules)."""
    body, k = opened(scope, binder, "Sum")
    first, last = binder.ends
    if last != INFINITY or first.integer is None or first.integer > start:
        raise NoAnswer("this needs an infinite sum from an integer")
    beyond = scope.assuming(*conditions("k >= n - 1/2", k=k, n=start))
    beyond.require_smooth(body, k, k)
    beyond.require(Relation(body, ">="), Relation(beyond.simplify(differentiate(body, k, 2)), ">="))
    head = make("Sum", body, k, first, start - 1)
    lower = scope.simplify(make("Integral", body, k, start, INFINITY) + at(body, k, start) / 2)
    upper = scope.simplify(make("Integral", body, k, start - fmpq(1, 2), INFINITY))
    scope.say("The terms are convex, so the trapezoid and midpoint rules bound the tail from {} by integrals.", start)
    return numerical_bounds(binder, head + lower, head + upper)


@rule
def comparison(scope: Scope, binder: Term, lower: Term, upper: Term) -> Bounds:
    """An integral or sum lies between others, if its body lies between theirs and they converge.

    The lower one has the same range, or is 0. The upper one may have a larger range, on which its body is nonnegative.
    An integrand must be smooth inside the range.
    """
    opened(scope, binder, "Integral", "Sum")
    body, t = open_binder(binder, scope.symbols | lower.free | upper.free)
    first, last = binder.ends
    if upper.head != binder.head or (lower != ZERO and (lower.head != binder.head or lower.ends != (first, last))):
        raise NoAnswer("the bounds must be of the same kind, and the lower over the same range")
    if first == INFINITY or last == MINUS_INFINITY:
        raise NoAnswer("the range is reversed")
    require_real(scope, lower, upper)
    inside, above = scope.assuming(*in_span(binder.head, t, first, last)), body_at(upper, t)
    if binder.head == "Integral":
        require_below(scope, first, last)
        inside.require_smooth(body, t, t)
    else:
        scope.require(*(Relation(end, "in") for end in (first, last) if not is_infinite(end)))
    if upper.ends != (first, last):
        earlier, later = upper.ends
        if not (is_below(scope, earlier, first, "<=") and is_below(scope, last, later, "<=")):
            raise NoAnswer("the upper bound's range is too small")
        scope.assuming(*in_span(upper.head, t, earlier, later)).require(Relation(above, ">="))
    below = ZERO if lower == ZERO else body_at(lower, t)
    inside.require(Relation(below, "<=", body), Relation(body, "<=", above))
    scope.say("Compare term by term." if binder.head == "Sum" else "Compare the integrands.")
    return Bounds(binder, lower, upper)


@rule
def rewritten_bounds(scope: Scope, rewrite: Given[Rewrite], known: tuple[Given[Bounds], ...]) -> Bounds:
    """Bounds on a term hold for what is rewritten to it. Numerical bounds on its parts are combined in balls."""
    scope.say("Put these together.")
    if [bounds.term for bounds in known] == [rewrite.replacement]:
        (whole,) = known
        return Bounds(rewrite.term, whole.lower, whole.upper)
    names = {bounds.term: symbol(f"part {place}") for place, bounds in enumerate(known)}
    with precision(_COMBINING_BITS):
        balls = {
            names[b.term].name: _ball(b.lower, _COMBINING_BITS).union(_ball(b.upper, _COMBINING_BITS)) for b in known
        }
        ball = enclose(replace(rewrite.replacement, names), _COMBINING_BITS, balls)
        return _as_bounds(rewrite.term, arb(ball) if isinstance(ball, fmpq | arb) else arb.nan())


@rule
def within_bounds(scope: Scope, goal: Relation, known: tuple[Given[Bounds], ...]) -> Relation:
    """A relation holds if it does with each bounded binder replaced by any number within its bounds."""
    taken, names, ranges = {*scope.symbols, *goal.free}.union(*((b.lower + b.upper).free for b in known)), {}, []
    for bounds in known:
        names[bounds.term] = name = fresh_symbol("y", taken)
        taken.add(name.name)
        ranges += [
            Relation(name, ">=", scope.simplify(bounds.lower)),
            Relation(name, "<=", scope.simplify(bounds.upper)),
        ]
    scope.assuming(*ranges).require(Relation(replace(goal.left, names), goal.op, replace(goal.right, names)))
    scope.say("Take {}.", [Relation(name, "==", term) for term, name in names.items()])
    return goal


@rule
def termwise(scope: Scope, goal: Relation, parts: tuple[tuple[Term, Term], ...], t: Term, primitive: Term) -> Relation:
    """A combination of convergent integrals or sums over one range has the sign that the same combination of their
    bodies has throughout. Each part is a coefficient and a binder.

    What else the goal holds is the change of `primitive` across the range, whose derivative or difference joins the
    bodies, plus a rest of the same sign.
    """
    if not parts or goal.op not in COMPARISONS or goal.op == "!=":
        raise NoAnswer("this needs an equation or inequality between integrals or sums")
    (_, model), *_ = parts
    opened(scope, model, "Integral", "Sum")
    lower, upper = model.ends
    scope.require_fresh(t, (goal.difference, *(term for part in parts for term in part)))
    for _, binder in parts:
        if binder.head != model.head or binder.ends != (lower, upper):
            raise NoAnswer("the parts have other ranges")
        scope.cite(scope.hypotheses, Relation(make("Abs", binder), "<", INFINITY))
        scope.take_as_defined(binder)
    require_comparison(scope, goal)
    is_sum = model.head == "Sum"
    if not is_below(scope, lower, upper, "<=" if is_sum else "<"):
        raise NoAnswer("the range may be empty")
    inside = scope.assuming(*in_span(model.head, t, lower, upper))
    if not is_sum:
        inside.require_smooth(primitive, t, t)
    share = at(primitive, t, t + 1) - primitive if is_sum else differentiate(primitive, t)
    start, end = (
        at(primitive, t, place + shift)
        if is_sum and not is_infinite(place)
        else limit_of(scope, primitive, Approach.to(t, place, side))
        for place, shift, side in ((lower, 0, 1), (upper, 1, -1))
    )
    rest = scope.simplify(goal.difference - add(*(c * binder for c, binder in parts)) - (end - start))
    scope.require(Relation(rest, WEAK[goal.op]))
    inside.require(Relation(add(*(c * body_at(binder, t) for c, binder in parts), share), goal.op))
    if primitive != ZERO:
        scope.say("Write the other terms as the change of {} across the range.", primitive)
    scope.say("The relation holds term by term." if is_sum else "The relation holds between the integrands.")
    return goal
