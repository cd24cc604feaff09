"""Bringing an integral or sum with a parameter x into harmonic form: a superposition of one function `h(x*u)`.

The result is a rewrite, valid for x > 0, into terms whose Mellin transforms are proved, and plain integrals and sums.
"""

from collections.abc import Iterator
from contextlib import suppress

from asymptotix.errors import NoAnswer, NotApplicable
from asymptotix.search.asymptotics.assembly import Assembler
from asymptotix.search.asymptotics.shapes import (
    as_power,
    compact,
    in_order,
    moving_factors,
    resolved,
    separated,
    solutions,
    summands,
)
from asymptotix.search.asymptotics.splittings import partial_fractions
from asymptotix.search.asymptotics.substitutions import joined, new_integral, result_of, substituted
from asymptotix.search.asymptotics.weights import as_weights, over_range, shift_of, to_one_sided
from asymptotix.search.asymptotics.workspace import Workspace, first_answer, rewrite_of, transform_of
from asymptotix.trusted.kernel.rules import harmonic, integrals, sums
from asymptotix.trusted.kernel.rules.evaluation import limit_of
from asymptotix.trusted.kernel.strips import is_below
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import Approach, Relation, between
from asymptotix.trusted.language.terms import (
    BINDERS,
    INFINITY,
    ONE,
    PI,
    ZERO,
    E,
    Term,
    add,
    at,
    is_infinite,
    make,
    open_binder,
    outer_binders,
)

Reduction = tuple[Theorem | None, list[Theorem]]
_MAX_STEPS = 4


class NotHarmonic(NotApplicable):
    def __init__(self, term: Term) -> None:
        super().__init__(f"{term} is not a superposition of one function at many scales")


def as_harmonic(mellin: Assembler, binder: Term, steps: int = _MAX_STEPS) -> Reduction:
    failure: NoAnswer = NotHarmonic(binder)
    methods = (
        (_integral_at_scales, _prepared_integral) if binder.head == "Integral" else (_sum_at_scales, _prepared_sum)
    )
    for method in methods if steps else ():
        try:
            if (found := method(mellin, binder, steps)) is not None:
                return found
        except NoAnswer as error:
            if isinstance(failure, NotHarmonic):  # which any other cause outranks
                failure = error
    raise failure


def _go_on(mellin: Assembler, rewrite: Theorem, steps: int) -> Reduction:
    """Reduce each binder that a first rewrite leaves. Those that have closed forms may stay."""
    space, further = mellin.positive, []
    for binder in outer_binders(rewrite_of(rewrite).replacement):
        if binder.has(mellin.x) and not (binder.head == "Sum" and not any(map(is_infinite, binder.ends))):
            try:
                further.append(as_harmonic(mellin, binder, steps - 1))
            except NoAnswer:
                if space.rewrites(space.hypotheses, binder) is None:
                    raise
    return joined(space, rewrite, [step for step, _ in further]), [t for _, found in further for t in found]


def _couplings(space: Workspace, body: Term, t: Term, x: Term) -> Iterator[Term]:
    """Quantities in both variables on which the body may depend, most likely first."""
    for term in (body, space.tidy(body)):
        for part in term.walk(into_binders=False):
            if not (part.has(t) and part.has(x)) or part.head in BINDERS or part.head == "mul":
                continue
            if part.head == "pow" and part.exponent.has(x):
                yield space.tidy(part.exponent * make("log", part.base))
            elif part.head == "add":
                for variable in (t, x):
                    first, *others = summands(space, part, variable) or [ONE]
                    yield from (space.tidy(other / first) for other in others)
            elif part.head != "pow":
                yield from map(space.tidy, part.args)


def _scales(space: Workspace, body: Term, t: Term, x: Term) -> list[Term]:
    """Positive functions m(t), such that a part of the body depends on `x*m(t)`."""
    found = []
    for coupling in _couplings(space, body, t, x):
        for part in [coupling, *summands(space, coupling, x)]:
            if part.has(t) and (shape := as_power(space, part, x)):
                size = shape.coefficient / moving_factors(space, space.element(shape.coefficient), t).steady
                for sign in (1, -1):
                    if not shape.exponent.has(t) and space.knows("m > 0", m=size * sign):
                        found.append(space.tidy((size * sign) ** (1 / shape.exponent)))
    return list(dict.fromkeys(found))[:4]


def _split_off(space: Workspace, body: Term, t: Term) -> tuple[Term, Term]:
    """The factor free of t, and the rest."""
    front = moving_factors(space, space.element(body), t).steady
    return front, space.tidy(body / front)


def _kernels(
    mellin: Assembler, inside: Workspace, body: Term, t: Term, scale: Term
) -> tuple[Term, list[tuple[Term, Term]]]:
    """A factor free of t, and pairs g(t), h(x), such that the body is that factor times the sum of
    `g(t)*h(x*scale)`."""
    x = mellin.x
    steady, moving = moving_factors(inside, inside.element(body), t)
    fronts = [steady, ONE]
    if E in moving and (shift := shift_of(inside, scale, t)) is not None:
        with suppress(NoAnswer):
            fronts.append(inside.tidy(steady * make("exp", at(moving[E], t, -shift))))
    for front in dict.fromkeys(fronts):
        pairs = separated(inside, inside.element(at(body / front, x, x / scale)), t, x)
        if pairs is not None:
            if not front.has(x):
                return ONE, [(inside.tidy(front * g), h) for g, h in pairs]
            return front, pairs
    raise NotHarmonic(body)


def _unit_kernel(mellin: Assembler, g: Term, h: Term) -> tuple[Term, Theorem | None]:
    """The weight, and the kernel's transform less the powers that would leave it no strip."""
    front, h = _split_off(mellin.positive, h, mellin.x)
    pieces = mellin.pieces(h)
    if [theorem.rule for theorem in pieces.theorems] == ["mellin-scale"]:
        _, constant, *_ = pieces.theorems[0].arguments
        if constant != ONE and pieces.extra == ZERO:
            front, pieces = front * constant, mellin.pieces(h / constant)
    kernel, _ = mellin.with_strip(pieces)
    return g * front, kernel


def _assembled(
    space: Workspace, inside: Workspace, binder: Term, body: Term, t: Term, parts: list[tuple[Term, Theorem]]
) -> Reduction:
    """The binder as a combination of the harmonic ones, and one more binder for whatever they leave."""
    combination = [(c, transform_of(theorem).function) for c, theorem in parts]
    left = compact(inside, body - add(*(c * at(part.body, part.variable, t) for c, part in combination)))
    if left != ZERO:
        combination.append((ONE, make(binder.head, left, t, *binder.ends)))
    transforms = [theorem for _, theorem in parts]
    if not parts:
        raise NotHarmonic(binder)
    if combination == [(ONE, binder)]:
        return None, transforms
    return space.apply(integrals.linearity, binder, tuple(combination), ()), transforms


def _integral_at_scales(mellin: Assembler, integral: Term, steps: int) -> Reduction | None:
    space, x = mellin.positive, mellin.x
    (body, t), (lower, upper) = open_binder(integral, space.taken | mellin.s.free), integral.ends
    if lower.has(x) or upper.has(x):
        return None

    def at_scale(scale: Term) -> Reduction:
        return _harmonic_integral(mellin, integral) if scale == t else _after_substitution(mellin, integral, t, scale)

    return first_answer(at_scale, _scales(space.assuming(*between(lower, t, upper)), body, t, x))


def _after_substitution(mellin: Assembler, integral: Term, t: Term, scale: Term) -> Reduction:
    space, (lower, upper) = mellin.positive, integral.ends
    u = space.fresh("uvy", integral, mellin.s, t)
    start, end = (limit_of(space.context, scale, Approach.to(t, *near)) for near in ((lower, 1), (upper, -1)))
    if not is_below(space.context, start, end):
        start, end = end, start
    inside = space.assuming(*between(start, u, end))
    failure: NoAnswer = NotApplicable(f"cannot solve {u} = {scale} for {t}")
    for inner in solutions(inside, scale, t, u):
        try:
            new = new_integral(space, integral, u, inner, start, end)
            first = substituted(space, integral, new, inner)
        except NoAnswer as error:
            failure = error
            continue
        rewrite, transforms = _harmonic_integral(mellin, new)
        final = result_of(rewrite, new)
        if final.head == "Integral":  # then one step will do, and it reads better
            return substituted(space, integral, final, inner), transforms
        return joined(space, first, [rewrite]), transforms
    raise failure


def _harmonic_integral(mellin: Assembler, integral: Term) -> Reduction:
    space, x = mellin.positive, mellin.x
    (body, t), (lower, upper) = open_binder(integral, space.taken | mellin.s.free), integral.ends
    inside = space.assuming(*between(lower, t, upper))
    front, pairs = _kernels(mellin, inside, body, t, t)
    parts = []
    for g, h in pairs:
        g, kernel = _unit_kernel(mellin, g, h)
        if kernel is None:
            continue
        pieces = mellin.pieces(at(g, t, x), (), lower, upper)
        weight, _ = mellin.with_strip(pieces)
        if weight is not None:
            density = resolved(inside, at(transform_of(weight).function, x, t))
            inner = (
                b for b in pieces.breaks if is_below(space.context, lower, b) and is_below(space.context, b, upper)
            )
            mass, breaks = make("Integral", density, t, lower, upper), in_order(space, list(inner))
            parts.append((front, mellin.space.apply(harmonic.harmonic_integral, kernel, weight, mass, breaks)))
    return _assembled(space, inside, integral, body, t, parts)


def _prepared_integral(mellin: Assembler, integral: Term, steps: int) -> Reduction | None:
    """Split the range, or move it, so that the integrand depends on a product of the two variables."""
    return first_answer(lambda rewrite: _go_on(mellin, rewrite, steps), _preparations(mellin, integral))


def _preparations(mellin: Assembler, integral: Term) -> Iterator[Theorem]:
    space, x = mellin.positive, mellin.x
    (body, t), (lower, upper) = open_binder(integral, space.taken), integral.ends
    u = space.fresh("vuy", integral, mellin.s)

    def change(inner: Term, start: Term, end: Term) -> Theorem:
        return substituted(space, integral, new_integral(space, integral, u, inner, start, end), inner)

    inside = space.assuming(*between(lower, t, upper))
    # A shift: the integrand depends on t - c(x). The substitution scales that difference by c(x).
    shifts = (shift_of(inside, c.argument if c.head == "exp" else c, t) for c in _couplings(inside, body, t, x))
    centre = next((space.tidy(-shift) for shift in shifts if shift is not None and shift.has(x)), None)
    sizes = [make("Abs", end) for end in (centre, upper, lower) if end is not None and end.has(x)]
    points = [centre, ZERO] if centre else [ZERO]
    if any(part.head in ("sin", "cos") and part.has(t) for part in body.walk()):
        points += [PI / 2, PI, -PI / 2]
    for point in points:
        if is_below(space.context, lower, point) and is_below(space.context, point, upper):
            yield space.apply(integrals.split_range, integral, point)
            return
    for origin in dict.fromkeys([centre or ZERO, ZERO] if sizes else []):
        with suppress(NoAnswer):
            size = space.tidy(sizes[0]) * (1 if is_below(space.context, origin, lower, "<=") else -1)
            ends = [INFINITY if is_infinite(end) else space.tidy((end - origin) / size) for end in (lower, upper)]
            if not any(end.has(x) for end in ends):
                yield change(origin + size * u, *in_order(space, ends))


def _sum_scales(inside: Workspace, body: Term, k: Term, x: Term) -> list[Term]:
    """In `exp(-k*x)` the index can be shifted freely, so the weight's own shifts are candidates too."""
    scales = _scales(inside, body, k, x)
    bases = [b.argument if b.head == "log" else b for b in moving_factors(inside, inside.element(body), k).moving]
    shifts = (shift_of(inside, base, k) for base in bases if not base.has(x))
    return scales + [k + shift for shift in shifts if shift is not None and shift != ZERO and k in scales]


def _rates_and_shifts(inside: Workspace, body: Term, k: Term, x: Term) -> Iterator[tuple[Term, Term | None]]:
    """The scales of the form `(k + shift)**rate`, and with no shift those of the form `exp(rate*k)`."""
    for scale in _sum_scales(inside, body, k, x):
        factors = moving_factors(inside, inside.element(scale), k).moving
        (base, exponent), *others = factors.items()
        shift = None if base == E else shift_of(inside, base, k)
        rate = inside.tidy(exponent / k) if base == E else exponent
        if not (others or rate.has(k) or (base != E and shift is None)):
            yield rate, shift


def _sum_at_scales(mellin: Assembler, binder: Term, steps: int) -> Reduction | None:
    space, x = mellin.positive, mellin.x
    (body, k), (first, last) = open_binder(binder, space.taken | mellin.s.free), binder.ends
    if is_infinite(first) or first.has(x) or last != INFINITY:
        return None
    inside = over_range(space, k, first)

    def at_rate(choice: tuple[Term, Term | None]) -> Reduction:
        rate, shift = choice
        scale = make("exp", rate * k) if shift is None else (k + shift) ** rate
        front, pairs = _kernels(mellin, inside, body, k, scale)
        parts = []
        for g, h in pairs:
            g, kernel = _unit_kernel(mellin, g, h)
            for c, weights in as_weights(inside, g, k, first, shift) if kernel else ():
                parts.append((front * c, mellin.space.apply(harmonic.harmonic_sum, kernel, weights, rate, k)))
        return _assembled(space, inside, binder, body, k, parts)

    return first_answer(at_rate, _rates_and_shifts(inside, body, k, x))


def _prepared_sum(mellin: Assembler, binder: Term, steps: int) -> Reduction | None:
    """Make the sum one-sided, take off a first term at which the scale vanishes, or use partial fractions."""
    space, (first, last) = mellin.positive, binder.ends
    rewrite = to_one_sided(space, binder)
    if rewrite is None and last == INFINITY and space.context.holds(Relation(first, "<=")):
        rewrite = space.apply(sums.split_sum, binder, ONE)
    elif rewrite is None and last == INFINITY:
        body, k = open_binder(binder, space.taken)
        inside = over_range(space, k, first)
        for parts in partial_fractions(inside, inside.element(body), k):
            if len(parts) > 1:
                combination = tuple((ONE, make("Sum", inside.term(part), k, first, INFINITY)) for part in parts)
                rewrite = space.apply(integrals.linearity, binder, combination, ())
    return None if rewrite is None else _go_on(mellin, rewrite, steps)
