"""The correspondence between a transform's poles and its function's behaviour at 0 and infinity."""

from collections.abc import Callable
from dataclasses import replace

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis import vertical_lines
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.enclosure import precision
from asymptotix.trusted.analysis.expander import Expander
from asymptotix.trusted.arithmetic.balls import rounded_up
from asymptotix.trusted.kernel.residue_terms import Side
from asymptotix.trusted.kernel.rules.transforms import require_variables, simplified
from asymptotix.trusted.kernel.statements import Asymptotic, Estimate, Strip, Transform
from asymptotix.trusted.kernel.strips import greatest, intersection, is_below, least, oriented, require_below
from asymptotix.trusted.kernel.theorems import Given, Scope, rule
from asymptotix.trusted.language.conditions import Approach, Relation
from asymptotix.trusted.language.terms import INFINITY, ONE, ZERO, Term, add, is_infinite, make, outer_binders

_SEARCH_DEPTHS = (0, 1, 2, 4, 8, 16)

# The coefficients of `x**-p*log(x)**j`, by (p, j).
PowerTerms = dict[tuple[Term, int], Term]


class NoStrip(NoAnswer):
    """A function is too large at 0 or at infinity, or both, for its Mellin integral to converge anywhere."""

    def __init__(self, message: str, strip: Strip) -> None:
        super().__init__(message)
        self.strip = strip


def power_terms(context: Context, term: Term, x: Term) -> PowerTerms:
    """A finite sum of constants times powers of x and whole powers of `log(x)`, term by term."""
    expander = Expander(context, Approach.to(x, INFINITY), 1)
    allowed = all(
        not part.has(x) or part in (x, make("log", x)) or part.head in ("add", "mul")
        or (part.head == "pow" and part.base in (x, make("log", x)) and not part.exponent.has(x))
        for part in term.walk()
    )  # fmt: skip
    if not allowed:
        raise NoAnswer(f"{term} is not a sum of powers and logarithms")
    terms = {}
    for growth, coefficient in expander.of(term).terms.items():
        power, logs = (dict(growth).get(base, 0) for base in (0, 1))
        if not isinstance(logs, int) or logs < 0:
            raise NoAnswer(f"{term} has a logarithm to a power that is not a whole number")
        terms[context.forms.term(-power), logs] = context.forms.term(coefficient)
    context.assuming(Relation(x, ">")).require_defined(term)
    return terms


def _edge(scope: Scope, parts: tuple[Transform, ...], extra: PowerTerms, direction: int) -> Term:
    """How far the strip of a sum extends on one side: to the first term of its expansion that does not cancel."""
    edges = [part.strip.right if direction > 0 else part.strip.left for part in parts]
    limits = [part.reach.right if direction > 0 else part.reach.left for part in parts]
    nearest = least if direction > 0 else greatest
    edge = nearest(scope, [*edges, *(pole for pole, _ in extra)])
    try:
        sides = [
            None if is_infinite(e) or e == b else Side(scope, p, direction)
            for p, e, b in zip(parts, edges, limits, strict=True)
        ]
        survivor = None
        for depth in _SEARCH_DEPTHS:
            terms, cuts, final = dict(extra), [], True
            for side, own, limit in zip(sides, edges, limits, strict=True):
                cut, op = own, "<="
                if side is not None:
                    cut, op = scope.simplify(survivor or own + direction * depth), "<"
                    if not side.before(cut, limit):
                        cut, op = limit, "<="
                    if is_infinite(cut) or side.columns_within(cut, op):
                        return edge
                    for pole, coefficients in side.real_poles(cut, op):
                        for logs, coefficient in coefficients.items():
                            terms[pole, logs] = terms.get((pole, logs), ZERO) + coefficient
                cuts.append(cut)
                final &= op == "<="
            left = [pole for (pole, _), coefficient in terms.items() if not scope.is_zero(scope.value(coefficient))]
            edge = nearest(scope, [*left, *cuts])
            ordered = [oriented(edge, cut, direction) for cut in cuts]
            if final or (any(edge == pole for pole in left) and all(is_below(scope, a, b, "<=") for a, b in ordered)):
                break
            if edge.head in ("Min", "Max") and left:  # of unknown order, so look as far as the poles that are left
                if survivor or set(edge.args) <= set(left):
                    break
                survivor = nearest(scope, left)
    except NoAnswer:
        pass  # the edge found so far stands
    return edge


@rule
def mellin_sum(scope: Scope, parts: tuple[Given[Transform], ...], extra: Term) -> Transform:
    """The transform of a sum is the sum of the continued transforms; powers of x and `log(x)` add nothing to it.

    Its strip runs between the first terms of its expansions at 0 and at infinity. Proof: split the integral at 1. Each
    part's two halves continue through its reach, and those of a power cancel each other.
    """
    if not parts or len({(part.variable, part.argument) for part in parts}) != 1:
        raise NoAnswer("a sum needs parts in the same variables")
    first, *_ = parts
    x, s = require_variables(scope, first)
    scope.require_fresh(s, (extra,))
    powers = power_terms(scope, extra, x)
    strip = Strip(_edge(scope, parts, powers, -1), _edge(scope, parts, powers, 1))
    function = add(*(part.function for part in parts), extra)
    if not is_below(scope, strip.left, strip.right):
        at_zero, at_infinity = (_power(scope, x, end) for end in (strip.left, strip.right))
        raise NoStrip(
            f"it behaves like {at_zero} at 0 and like {at_infinity} at infinity, up to logarithms, so its Mellin "
            f"integral needs {strip.left} < Re {s} < {strip.right}",
            strip,
        )
    if extra != ZERO:
        scope.say("Add the transforms; the terms {} only move the strip.", extra)
    elif len(parts) > 1:
        scope.say("Add the transforms.")
    for end, place in ((strip.left, "0"), (strip.right, "infinity")):
        if not is_infinite(end):
            scope.say("At {}, the expansions cancel up to the power {}.", place, _power(scope, x, end))
    reach = intersection(scope, *(part.reach for part in parts))
    absolute = intersection(scope, *(part.absolute for part in parts))
    transform = simplified(scope, add(*(part.formula for part in parts)), s)
    return Transform(function, x, s, transform, strip, reach, absolute, all(part.regular for part in parts))


def _power(context: Context, x: Term, pole: Term) -> Term:
    exponent = -pole if is_infinite(pole) else context.simplify(-pole)
    return ONE if exponent == ZERO else x**exponent


def _inverted(scope: Context, say: Callable[..., None], base: Transform, direction: int) -> Side:
    """The poles on one side, once it is shown that the inversion integral holds and may be moved across them."""
    require_variables(scope, base)
    strip = intersection(scope, base.strip, base.absolute)
    if not base.regular:
        raise NoAnswer("the inversion formula needs a continuous function")
    require_below(scope, strip.left, strip.right, "for the Mellin integral to converge absolutely")
    side = Side(scope, replace(base, strip=strip), direction)
    rates = side.closed_form.decay_rates()
    scope.require(*(Relation(rate, ">") for rate in rates), purpose="for the transform to decay along vertical lines")
    height = make("Abs", make("im", base.argument))
    if rates:
        bound = add(*(make("exp", -rate * height) for rate in rates))
        say("Along vertical lines the transform is at most a power of {} times {}.", height, bound)
    else:
        say("Along vertical lines the transform falls like a Gaussian.")
    return side


@rule
def mellin_continuation(scope: Scope, base: Given[Transform]) -> Transform:
    """By the mapping theorem, all the poles of a transform that decays exponentially mirror its function."""
    side = _inverted(scope, scope.say, base, 1)
    if side.columns:
        raise NoAnswer("the transform has poles off the real line")
    scope.say("So the inversion integral can be moved across every pole.")
    return replace(side.transform, reach=Strip(), absolute=Strip())


@rule
def mellin_mapping(scope: Scope, base: Given[Transform], at_zero: bool, cut: Term) -> Asymptotic:
    """The mapping theorem (Flajolet, Gourdon and Dumas, Theorem 4).

    Let f be continuous, with an absolutely convergent transform F that is meromorphic and decays exponentially along
    vertical lines. Then f(x) is the sum of the residues of `F(s)*x**-s` between the strip and a line beyond `cut`, plus
    O(x**-cut): on the left as x -> 0, and on the right, with the opposite sign, as x -> oo.
    """
    x, s = require_variables(scope, base, cut)
    side = _inverted(scope, scope.say, base, -1 if at_zero else 1)
    if not side.before(side.far, cut):
        raise NoAnswer(f"the line at {cut} is not certainly beyond the far end of the strip")
    real = side.real_poles(cut)
    periodic = [side.periodic(column) for column in side.columns_within(cut)]
    scope.say(
        "So the inversion integral can be moved {} past {}.",
        "left" if at_zero else "right",
        Relation(make("re", s), "==", cut),
    )
    for pole, coefficients in real:
        order = {0: "simple pole", 1: "double pole", 2: "triple pole"}.get(max(coefficients), "multiple pole")
        scope.say("The {} at {} gives {}.", order, Relation(s, "==", pole), side.sum_of([(pole, coefficients)]))
    for abscissa, coefficients in periodic:
        if coefficients:
            scope.say("The other poles on the line {} give a periodic term.", Relation(make("re", s), "==", abscissa))
    waves = tuple(outer_binders(side.sum_of(periodic)))
    approach = Approach.to(x, ZERO if at_zero else INFINITY)
    return Asymptotic(base.function, side.sum_of(real + periodic), side.power(scope, cut), approach, waves)


@rule
def mellin_estimate(scope: Scope, base: Given[Transform], at_zero: bool, cut: Term) -> Estimate:
    """The same for every x > 0, on a line with no pole: the rest is at most `x**-cut` times the transform's integral
    along that line, in absolute value and over 2*pi."""
    x, s = base.variable, base.argument
    fixed = scope.without(x)
    scope.require(Relation(x, ">"))
    side = _inverted(fixed, scope.say, base, -1 if at_zero else 1)
    if cut.value is None or not side.before(side.far, cut) or base.formula.free - s.free:
        raise NoAnswer(
            "an explicit remainder needs a transform with no other symbol, and a rational line past its strip"
        )
    if side.columns_within(cut):
        raise NoAnswer("no explicit remainder is known for an expansion with periodic terms")
    with precision(vertical_lines.BITS):
        size = rounded_up(vertical_lines.mean_modulus(base.formula, s, cut.value))
    scope.say("Move the inversion integral to {}, and bound it there in balls.", Relation(make("re", s), "==", cut))
    return Estimate(base.function, side.sum_of(side.real_poles(cut)), side.power(fixed, cut) * size)
