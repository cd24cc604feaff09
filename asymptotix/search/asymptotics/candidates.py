"""Guesses at which entry of the Mellin table, at which scale, accounts for a product of functions."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice

from asymptotix.search.asymptotics.shapes import Power, as_power, binomial_ratio, moving_factors, summands
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.trusted.analysis.language import formula
from asymptotix.trusted.kernel.mellin_table import TABLE
from asymptotix.trusted.language.terms import MINUS_ONE, ONE, ZERO, E, Term, make, mul

Factors = dict[Term, Term]
_ELEMENTARY = ("add", "mul", "pow", "exp", "log", "Abs", "Heaviside", "symbol", "number", "constant")
_DAMPED_WAVES = {"sin": "damped-sine", "cos": "damped-cosine"}


@dataclass(frozen=True)
class Candidate:
    """An entry of the table, with `factor*x**power` for x."""

    entry: str
    factor: Term
    power: Term
    parameters: tuple[Term, ...] = ()
    order: int = 0


def _positive_power(space: Workspace, term: Term | None, x: Term, sign: int = 1) -> Power | None:
    """c and p, if the term is `sign*c*x**p` with c > 0."""
    shape = as_power(space, term * sign, x) if term else None
    return shape if shape and space.knows("c > 0", c=shape.coefficient) else None


def _inverted(space: Workspace, shape: Power) -> Power:
    return Power(space.tidy(1 / shape.coefficient), space.tidy(-shape.exponent))


def _rising(space: Workspace, shape: Power) -> Power:
    """A power or its reciprocal, whichever increases."""
    return _inverted(space, shape) if space.knows("p < 0", p=shape.exponent) else shape


def _sums(space: Workspace, factors: Factors) -> Factors:
    """The sums among the bases, other than those that only multiply."""
    return {b: e for b, e in factors.items() if b.head == "add" and (e.integer is None or e.integer < 0)}


def _logarithms(factors: Factors, x: Term) -> Factors:
    return {base.argument: e for base, e in factors.items() if base.head == "log" and base.argument != x}


def _lowest(space: Workspace, exponents: list[Term]) -> Term:
    return min(exponents, key=lambda e: space.element(e - exponents[0]).rational or 0, default=ZERO)


def _polynomial_bases(space: Workspace, factors: Factors, x: Term) -> Iterator[tuple[Term, Term, int]]:
    """A polynomial P, with the exponents of P and of log(P)."""
    sums, logarithms = _sums(space, factors), _logarithms(factors, x)
    logs = max((e.integer or 0 for e in logarithms.values()), default=0)
    if sums or logarithms:
        yield mul(*{**sums, **logarithms}), _lowest(space, list(sums.values())), logs


def _binomial_powers(space: Workspace, factors: Factors, x: Term) -> Iterator[Candidate]:
    for base, exponent, logs in _polynomial_bases(space, factors, x):
        if shape := _positive_power(space, binomial_ratio(space, base, x), x):
            shape = _rising(space, shape)
            if (exponent, logs) in ((ZERO, 1), (MINUS_ONE, 0)):
                yield Candidate("logarithm" if logs else "pole", *shape)
            power = next((a for k in range(40) if space.knows("a > 0", a=(a := space.tidy(k - exponent)))), -exponent)
            yield Candidate("beta-line", *shape, (power,), logs)
            if E in factors and (rate := _positive_power(space, factors[E], x, -1)):
                for scale in (shape, _inverted(space, shape)):
                    yield Candidate("exponential-pole", *scale, (space.tidy(rate.coefficient / scale.coefficient),))
        elif shape := _positive_power(space, binomial_ratio(space, base, x), x, -1):
            factor, power = _rising(space, shape)
            yield Candidate("log-ratio", factor, power)
            for above in (b for b, e in factors.items() if b.head == "add" and e == ONE):
                if other := _positive_power(space, binomial_ratio(space, above, x), x, -1):
                    yield Candidate("power-ratio", factor, power, (space.tidy(_rising(space, other).exponent / power),))


def _distances(space: Workspace, factors: Factors, x: Term) -> Iterator[Candidate]:
    for inside in _logarithms(factors, x):
        if inside.head == "Abs" and (shape := _positive_power(space, binomial_ratio(space, inside.argument, x), x, -1)):
            yield Candidate("log-distance", *_rising(space, shape))


def _quadratics(space: Workspace, factors: Factors, x: Term) -> Iterator[Candidate]:
    for base, exponent in _sums(space, factors).items():
        parts = summands(space, base, x)
        for middle in range(3) if len(parts) == 3 and exponent.integer else ():
            first, last = parts[:middle] + parts[middle + 1 :]
            shape = _positive_power(space, last / first, x)
            cosine = space.tidy(parts[middle] / first / formula("2*sqrt(r)", r=last / first)) if shape else x
            if shape and not cosine.has(x):
                factor, power = _rising(space, shape)
                scale = space.tidy(formula("sqrt(c)", c=factor)), space.tidy(power / 2)
                entry = "real-quadratic" if space.knows("c > 1", c=cosine) else "quadratic"
                yield Candidate(entry, *scale, (cosine,), -1 - (exponent.integer or 0))


def _hyperbolas(space: Workspace, factors: Factors, x: Term) -> Iterator[Candidate]:
    for base, exponent in _sums(space, factors).items():
        for root in (part for part in base.walk() if part.head == "pow" and part.base.head == "add"):
            if shape := _positive_power(space, binomial_ratio(space, root.base, x), x):
                factor, power = _rising(space, shape)
                scale = space.tidy(formula("sqrt(c)", c=factor)), space.tidy(power / 2)
                for entry in ("hyperbola", "hyperbola-slope"):
                    yield Candidate(entry, *scale, (space.tidy(-exponent),))


def _exponentials(space: Workspace, factors: Factors, x: Term) -> Iterator[Candidate]:
    exponent = factors.get(E, ZERO)
    if shape := _positive_power(space, exponent, x, -1):
        yield Candidate("exponential", *shape)
        for wave in (base for base in factors if base.head in _DAMPED_WAVES):
            yield Candidate(_DAMPED_WAVES[wave.head], *shape, (space.tidy(wave.argument / -exponent),))
    match [_positive_power(space, part, x, -1) for part in summands(space, exponent, x)]:
        case [Power(a, power), Power(b, _)]:
            factor, size = (space.tidy(formula(text, a=a, b=b)) for text in ("sqrt(a/b)", "sqrt(a*b)"))
            yield Candidate("two-exponentials", factor, power, (size,))
    in_log = {
        moving_factors(space, space.element(p), x).moving.get(make("log", x)): p for p in summands(space, exponent, x)
    }
    if square := in_log.get(formula("2")):
        yield Candidate("log-normal", ONE, space.tidy(formula("sqrt(-q/log(x)**2)", q=square, x=x)))


def _geometric_series(space: Workspace, factors: Factors, x: Term) -> Iterator[Candidate]:
    """Denominators and logarithms of `1 - z*exp(-u)`."""
    for base, exponent, logs in _polynomial_bases(space, factors, x):
        ratio = binomial_ratio(space, base, x)
        if ratio is None:
            continue
        size, moving = moving_factors(space, space.element(ratio), x)
        if set(moving) != {E}:
            continue
        falling = _positive_power(space, moving[E], x, -1)
        shape = falling or _positive_power(space, moving[E], x)
        if shape is None:
            continue
        if size not in (ONE, MINUS_ONE):
            yield Candidate("fugacity", *shape, (space.tidy(-size if falling else -1 / size),))
        elif logs:
            yield Candidate("log-fermi" if size == ONE else "log-bose", *shape)
        elif exponent.integer is not None:
            entry, order = "fermi" if size == ONE else "bose", -1 - exponent.integer
            u = shape.coefficient * x**shape.exponent
            lead = formula("(1 + z*exp(-u))**e", z=size, u=u, e=exponent)
            product = mul(*(b**e for b, e in factors.items() if b == E or b in _sums(space, factors)))
            left = moving_factors(space, space.element(product / lead), x).moving.get(E, ZERO)
            yield Candidate(entry, *shape, (space.tidy(-left / u),), order)


@cache
def _special_calls() -> dict[str, list[Term]]:
    """For each entry that has them, its calls of functions that are not elementary. Damped waves are found apart."""
    calls = {name: [p for p in formula(e.function).walk() if p.head not in _ELEMENTARY] for name, e in TABLE.items()}
    return {name: found for name, found in calls.items() if found and name not in _DAMPED_WAVES.values()}


def _special_functions(space: Workspace, factors: Factors, x: Term) -> Iterator[Candidate]:
    calls = [b for b, e in factors.items() if b.head not in _ELEMENTARY for _ in range(min(e.integer or 1, 3))]
    for name, pattern in _special_calls().items():
        heads = [call.head.replace("frac", "floor") for call in pattern]
        if heads not in ([call.head for call in calls], [call.head for call in dict.fromkeys(calls)]):
            continue
        first_call = calls[0]
        *_, argument = first_call.args
        for shape in filter(None, (_positive_power(space, argument, x, sign) for sign in (1, -1))):
            orders = [order for *leading, _ in (call.args for call in calls) for order in leading]
            orders.append(factors[first_call])  # for an entry that is a power of the call
            yield Candidate(name, *shape, tuple(orders[: len(TABLE[name].names)]))


_ON_HALF_LINE: list[Callable[[Workspace, Factors, Term], Iterator[Candidate]]] = [
    _special_functions,
    _exponentials,
    _geometric_series,
    _binomial_powers,
    _quadratics,
    _hyperbolas,
    _distances,
]


def for_logarithms(space: Workspace, function: Term, x: Term) -> Iterator[Candidate]:
    """Candidates for the logarithms as typed, which the normal form would split into factors."""
    for call in dict.fromkeys(part for part in function.walk(into_binders=False) if part.head == "log"):
        if call.argument.head == "add" and call.has(x) and len(space.term(space.element(call.argument)).factors) > 1:
            for recogniser in (_geometric_series, _binomial_powers):
                yield from islice(recogniser(space, {call: ONE}, x), 1)


def on_half_line(space: Workspace, factors: Factors, x: Term) -> Iterator[Candidate]:
    for recogniser in _ON_HALF_LINE:
        yield from recogniser(space, factors, x)


def up_to(space: Workspace, factors: Factors, x: Term, end: Term, side: int) -> Iterator[Candidate]:
    """Candidates that vanish above the end (side 1) or below it (side -1)."""

    def scale(power: Term) -> tuple[Term, Term]:
        power = space.tidy(make("Abs", power) * side)
        return space.tidy(end**-power), power

    for base, exponent, logs in _polynomial_bases(space, factors, x):
        shape = as_power(space, binomial_ratio(space, base, x) or ONE, x)
        if shape:
            yield Candidate("beta", *scale(shape.exponent), (space.tidy(exponent + 1),), logs)
            yield Candidate("half-pole", *scale(shape.exponent))
            yield Candidate("half-log-ratio", *scale(shape.exponent))
    if E in factors and (shape := _positive_power(space, factors[E], x, -1)):
        entry = "exponential-head" if space.knows("p > 0", p=shape.exponent * side) else "exponential-tail"
        yield Candidate(
            entry,
            space.tidy(end**-shape.exponent),
            shape.exponent,
            (space.tidy(shape.coefficient * end**shape.exponent),),
        )
    for base, exponent in factors.items():
        if (exponent.integer is None or exponent.integer < 0) and make("log", x) in base.walk():
            yield Candidate("log-power", *scale(ONE), (space.tidy(exponent + 1),))
    yield Candidate("beta", *scale(ONE), (ONE,))
