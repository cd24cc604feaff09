"""Recognising the shape of a term in one variable: powers, binomials, kinks, and products of separate parts."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cmp_to_key
from typing import NamedTuple

from asymptotix.errors import NoAnswer
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.trusted.analysis.derivative import differentiate
from asymptotix.trusted.analysis.language import conditions, formula
from asymptotix.trusted.arithmetic.rational import Element
from asymptotix.trusted.kernel.strips import is_below
from asymptotix.trusted.language.conditions import between
from asymptotix.trusted.language.terms import BINDERS, ONE, ZERO, E, Term, add, at, make, mul

_INVERSE_FUNCTIONS = (
    ("atan(y)", "y > 0"),
    ("asin(y)", "0 < y < 1"),
    ("acos(y)", "0 < y < 1"),
    ("acosh(y)", "y > 1"),
    ("asinh(y)", "y > 0"),
    ("atanh(y)", "0 < y < 1"),
)
_KINKED = ("Abs", "sign", "Heaviside", "Min", "Max")


class Factored(NamedTuple):
    """The factor free of x, and the exponent of each base that makes up the rest. Exponentials have the base E."""

    steady: Term
    moving: dict[Term, Term]


class Power(NamedTuple):
    """`coefficient*x**exponent`, with an exponent that is not 0."""

    coefficient: Term
    exponent: Term


def moving_factors(space: Workspace, element: Element, x: Term) -> Factored:
    steady, moving = [], {}
    for factor in space.term(element).factors:
        base, exponent = (E, factor.argument) if factor.head == "exp" else factor.base_and_exponent
        if not factor.has(x):
            steady.append(factor)
        elif base.has(x) and not exponent.has(x):
            moving[base] = exponent
        else:
            logarithm = space.element(exponent * make("log", base))
            fixed = sum((unit * c for c, unit in logarithm.pieces() if not space.term(unit).has(x)), 0 * logarithm)
            steady.append(make("exp", space.term(fixed)))
            moving[E] = space.tidy(moving.get(E, ZERO) + space.term(logarithm - fixed))
    return Factored(space.tidy(mul(*steady)), moving)


def as_power(space: Workspace, term: Term, x: Term) -> Power | None:
    coefficient, moving = moving_factors(space, space.element(term), x)
    return Power(coefficient, moving[x]) if set(moving) == {x} else None


def as_line(space: Workspace, element: Element, x: Term) -> tuple[Element, Element] | None:
    """a and b, if the element is `a*x + b` with a not 0."""
    if (line := space.context.forms.linear(element, x)) is None:
        return None
    slope, _ = line
    return None if slope.is_zero else line


def groups(space: Workspace, element: Element, indices: list[int]) -> list[Element]:
    """The element as a sum, with one summand for each monomial of its numerator in the given generators."""
    field = element.field
    parts = element.coefficients(indices).items() if not element.is_zero else ()
    return [c * field.monomial(dict(zip(indices, counts, strict=True))) for counts, c in parts]


def summands(space: Workspace, term: Term, x: Term) -> list[Term]:
    """The term multiplied out, with like terms in x collected."""
    element = space.element(term)
    return [space.term(part) for part in groups(space, element, space.context.forms.varying(element.numerator, x))]


def binomial_ratio(space: Workspace, term: Term, x: Term) -> Term | None:
    """The ratio of the two summands of a term that has just two."""
    match summands(space, term, x):
        case [first, second]:
            return space.tidy(first / second)
    return None


def power_logs(space: Workspace, element: Element, x: Term) -> list[tuple[Term, Term, int]] | None:
    """Triples (c, p, j), if the element is a sum of terms `c*x**p*log(x)**j`."""
    logarithm, found = make("log", x), []
    for part in groups(space, element, space.context.forms.varying(element.numerator, x)):
        coefficient, moving = moving_factors(space, part, x)
        logs = moving.pop(logarithm, ZERO).integer
        if logs is None or logs < 0 or set(moving) - {x}:
            return None
        found.append((coefficient, moving.get(x, ZERO), logs))
    return found


def power_log_term(parts: list[tuple[Term, Term, int]], x: Term) -> Term:
    return add(*(c * (ONE if p == ZERO else x**p) * (make("log", x) ** j if j else ONE) for c, p, j in parts))


def solutions(space: Workspace, term: Term, x: Term, value: Term) -> Iterator[Term]:
    """Candidates for x, at which the term has the value. They are found by undoing one operation at a time."""
    if term == x:
        yield value
        return
    moving = [arg for arg in term.args if arg.has(x)]
    others = [arg for arg in term.args if not arg.has(x)]
    if len(moving) == 1 and term.head not in BINDERS:
        (part,) = moving
        for inner in _undone(term, part, others, value):
            yield from solutions(space, part, x, inner)
        return
    if term.head in ("add", "mul") and moving:
        element = space.element(term - value).numerator
        if line := as_line(space, element, x):
            slope, level = line
            yield space.term(-level / slope)
        elif (ratio := binomial_ratio(space, space.term(element), x)) and sum(p == x for p in ratio.walk()) == 1:
            yield from solutions(space, ratio, x, -ONE)
        elif value.head == "symbol":
            yield from _by_known_inverse(space, term, x, value)


def _by_known_inverse(space: Workspace, term: Term, x: Term, value: Term) -> Iterator[Term]:
    """For a term that is a power of `tan(x)`, say, however it is written."""
    y = space.fresh("yz", term, value)
    for text, domain in _INVERSE_FUNCTIONS:
        there = space.without(x).assuming(*conditions(domain, y=y))
        with suppress(NoAnswer):
            if shape := as_power(there, at(term, x, formula(text, y=y)), y):
                yield formula(text, y=(value / shape.coefficient) ** (1 / shape.exponent))


def _undone(term: Term, part: Term, others: list[Term], value: Term) -> list[Term]:
    """Candidates for the value of one argument, given the others and the value of the term."""
    if term.head in ("add", "mul"):
        return [value - add(*others) if term.head == "add" else value / mul(*others)]
    if term.head == "pow" and part != term.base:
        return [make("log", value) / make("log", term.base)]
    if term.head == "pow":
        root = value ** (1 / term.exponent)
        return [root, -root] if (term.exponent.integer or 1) % 2 == 0 else [root]
    inverses = {
        "exp": ("log(y)",),
        "log": ("exp(y)",),
        "sin": ("asin(y)", "pi - asin(y)", "-pi - asin(y)", "2*pi + asin(y)"),
        "cos": ("acos(y)", "-acos(y)", "2*pi - acos(y)"),
        "tan": ("atan(y)", "pi + atan(y)"),
        "atan": ("tan(y)",),
        "sinh": ("asinh(y)",),
        "cosh": ("acosh(y)", "-acosh(y)"),
        "tanh": ("atanh(y)",),
        "Abs": ("y", "-y"),
    }
    return [formula(text, y=value) for text in inverses.get(term.head, ())]


def zeros(space: Workspace, term: Term, x: Term, lower: Term, upper: Term) -> list[Term]:
    """Zeros of the term's factors that certainly lie inside the range. `space` does not mention x."""
    inside, found = space.assuming(*between(lower, x, upper)), []
    for base in moving_factors(inside, inside.element(term).numerator, x).moving:
        for candidate in solutions(inside, base, x, ZERO):
            try:
                point = space.context.simplify(candidate)
            except NoAnswer:
                continue
            if is_below(space.context, lower, point) and is_below(space.context, point, upper):
                found.append(point)
    return found


def in_order(space: Workspace, points: list[Term]) -> tuple[Term, ...]:
    def compare(a: Term, b: Term) -> int:
        return -1 if is_below(space.context, a, b) else 1

    return tuple(sorted(dict.fromkeys(points), key=cmp_to_key(compare)))


def switch_of(call: Term) -> Term:
    """The quantity whose sign picks the case of a piecewise function: its argument, or the difference of its two."""
    first, *others = call.args
    return first - add(*others)


def kinks(space: Workspace, term: Term, x: Term, lower: Term, upper: Term) -> tuple[Term, ...]:
    """The points inside the range at which the term changes its formula."""
    found = []
    for part in term.walk(into_binders=False):
        if part.head in _KINKED and part.has(x):
            found += zeros(space, switch_of(part), x, lower, upper)
    return in_order(space, found)


def gaps(space: Workspace, term: Term, x: Term, lower: Term, upper: Term) -> tuple[Term, ...]:
    """The kinks inside the range, and the points at which the term divides by 0."""
    found = list(kinks(space, term, x, lower, upper))
    for part in term.walk(into_binders=False):
        if part.head == "pow" and part.base.has(x) and not space.knows("e >= 0", e=part.exponent):
            found += zeros(space, part.base, x, lower, upper)
    return in_order(space, found)


def resolved(space: Workspace, term: Term) -> Term:
    """The term as it stands, but with each `Abs`, `Heaviside`, `Min` and `Max` whose case is known written out."""
    term = term.with_args(resolved(space, arg) for arg in term.args) if term.head not in BINDERS else term
    for sign in (1, -1):
        if term.head == "Heaviside" and space.knows("x > 0", x=term.argument * sign):
            return ONE if sign > 0 else ZERO
        if term.head == "Abs" and space.knows("x >= 0", x=term.argument * sign):
            return add(*(summand * sign for summand in term.argument.summands))
        if term.head in ("Min", "Max") and space.knows("x >= 0", x=switch_of(term) * sign):
            larger, smaller = term.args if sign > 0 else reversed(term.args)
            return smaller if term.head == "Min" else larger
    if term.head == "pow" and not term.exponent.args and term.exponent != ZERO:
        return term
    if term.head == "pow":
        exponent = space.tidy(term.exponent)
        return ONE if exponent == ZERO else term.base**exponent
    return ZERO if term.head == "mul" and ZERO in term.args else term


def separated(space: Workspace, element: Element, a: Term, b: Term) -> list[tuple[Term, Term]] | None:
    """The element as a sum of few products of a term free of b and a term in b that is free of a."""
    first: list[Term] = []
    second: list[Term] = []
    mixed: list[Term] = []
    for factor in space.term(element).factors:
        parts = [make("exp", s) for s in summands(space, factor.argument, b)] if factor.head == "exp" else [factor]
        for part in parts:
            if not part.has(b):
                first.append(part)
            elif not part.has(a):
                second.append(part)
            else:
                mixed.append(part)
    rest, forms = space.element(mul(*mixed)), space.context.forms
    in_a = forms.varying(rest, a)
    if set(in_a) & set(forms.varying(rest, b)):
        return None
    if forms.varying(rest.denominator, a) and forms.varying(rest.denominator, b):
        _, monomial, _ = rest.denominator.factors()
        if rest.denominator.length > 1:
            return None
        below = rest.field.monomial({index: count for index, count in monomial.items() if index in in_a})
        first, rest = [*first, 1 / space.term(below)], rest * below
    pairs: list[tuple[Element, Element]] = []
    for counts, right in rest.coefficients(in_a).items():
        left = rest.field.monomial(dict(zip(in_a, counts, strict=True)))
        for place, (other_left, other_right) in enumerate(pairs):
            if not forms.varying(right / other_right, b):
                pairs[place] = other_left + left * right / other_right, other_right
                break
        else:
            pairs.append((left, right))
    products = [(space.term(left) * mul(*first), space.term(right) * mul(*second)) for left, right in pairs]
    return [(space.tidy(left), space.tidy(right)) for left, right in products]


def changed_variable(space: Workspace, body: Term, old: Term, inner: Term, new: Term) -> Term:
    """The integrand after a substitution, in a space that holds the new variable's range."""
    slope = space.tidy(differentiate(inner, new))
    return compact(space, at(body, old, inner) * (slope if space.knows("x > 0", x=slope) else -slope))


def compact(space: Workspace, term: Term) -> Term:
    """The normal form, but with `(1 - u)**a*(u + 1)**a` written `(1 - u**2)**a`."""
    factors: list[Term] = []
    for factor in space.tidy(term).factors:
        base, exponent = factor.base_and_exponent
        for place, (other, power) in enumerate(f.base_and_exponent for f in factors):
            if base.head == other.head == "add" and power == exponent:
                product = space.element(base * other)
                if product.length == 2:
                    factors[place] = space.context.forms.expanded(product) ** exponent
                    break
        else:
            factors.append(factor)
    return mul(*factors)
