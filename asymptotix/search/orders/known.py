"""What is known of an atom from its shape alone, and what the hypotheses say. The prover checks whichever are used."""

from collections.abc import Iterator
from contextlib import suppress

from flint import fmpq

from asymptotix.errors import NoAnswer
from asymptotix.search.orders.facts import Fact, direct, instance, restated
from asymptotix.search.orders.monomials import Monomial, Reader, exponent_of, logarithm
from asymptotix.trusted.analysis.language import conditions
from asymptotix.trusted.arithmetic.balls import rounded_up
from asymptotix.trusted.language.conditions import Conditions, Relation
from asymptotix.trusted.language.terms import BINDERS, ONE, ZERO, Term, add, make, number, split_coefficient

_SHORT_BITS = 32

# For a function of x, or of x and y: an inequality, and its conditions.
_TABLE = {
    "log": [("log(x) <= x - 1", "x >= 1"), ("(x - 1)/x <= log(x)", "x >= 1"), ("Abs(log(x)) <= log(x + 1/x)", "x > 0")],
    "floor": [("floor(x) <= x", "x >= 0"), ("x/2 <= floor(x)", "x >= 1"), ("Abs(floor(x)) <= Abs(x) + 1", "")],
    "ceiling": [
        ("ceiling(x) <= x + 1", "x >= 0"),
        ("x <= ceiling(x)", "x >= 0"),
        ("Abs(ceiling(x)) <= Abs(x) + 1", ""),
    ],
    "Min": [
        ("Min(x, y) <= x", "x >= 0, y >= 0"),
        ("Min(x, y) <= y", "x >= 0, y >= 0"),
        ("Abs(Min(x, y)) <= Abs(x) + Abs(y)", ""),
    ],
    "Max": [("x <= Max(x, y)", ""), ("y <= Max(x, y)", ""), ("Abs(Max(x, y)) <= Abs(x) + Abs(y)", "")],
    "factorial": [
        ("factorial(x) <= E*x**(x + 1/2)*exp(-x)", "x >= 1"),
        ("5/2*x**(x + 1/2)*exp(-x) <= factorial(x)", "x >= 1"),
        ("factorial(x) <= x**x", "x >= 1"),
        ("1 <= factorial(x)", "x >= 1"),
    ],
    "gamma": [("gamma(x) <= factorial(x)/x", "x > 0"), ("factorial(x)/x <= gamma(x)", "x > 0")],
    "loggamma": [("loggamma(x) <= x*log(x)", "x >= 2")],
    "binomial": [
        ("binomial(x, y) <= (E*x/y)**y", "1 <= y <= x, x in Integers, y in Integers"),
        ("(x/y)**y <= binomial(x, y)", "1 <= y <= x, x in Integers, y in Integers"),
        ("binomial(x, y) <= factorial(x)/(factorial(y)*factorial(x - y))", "0 <= y <= x"),
        ("factorial(x)/(factorial(y)*factorial(x - y)) <= binomial(x, y)", "0 <= y <= x"),
    ],
    "harmonic": [("harmonic(x) <= 1 + log(x)", "x >= 1"), ("log(x + 1) <= harmonic(x)", "x >= 0")],
    "LambertW": [("LambertW(x) <= log(1 + x)", "x >= 0"), ("log(1 + x)/2 <= LambertW(x)", "x >= 0")],
    "erfc": [("erfc(x) <= exp(-x**2)", "x >= 0"), ("erfc(x) <= exp(-x**2)/x", "x > 0")],
    "sin": [("Abs(sin(x)) <= Abs(x)", ""), ("x/2 <= sin(x)", "0 <= x <= pi/2")],
    "tanh": [("Abs(tanh(x)) <= Abs(x)", ""), ("x/(1 + x) <= tanh(x)", "x >= 0")],
    "atan": [("Abs(atan(x)) <= Abs(x)", ""), ("x/(1 + x) <= atan(x)", "x >= 0")],
    "cosh": [("cosh(x) <= exp(Abs(x))", ""), ("exp(Abs(x))/2 <= cosh(x)", "")],
    "sinh": [("Abs(sinh(x)) <= Abs(x)*cosh(x)", ""), ("Abs(sinh(x)) <= cosh(x)", "")],
}
_SIGNED_APART = ("log", "floor", "ceiling", "Min", "Max")  # once their sign is known, other entries bound them better
# For a sum that is exp(x) - 1, or 1 - exp(-x), with x >= 0.
_NEAR_ONE = {
    1: ("x <= exp(x) - 1", "exp(x) - 1 <= x*exp(x)", "x*exp(x)/(1 + x) <= exp(x) - 1"),
    -1: ("1 - exp(-x) <= x", "x/(1 + x) <= 1 - exp(-x)"),
}


def facts_about(reader: Reader, atom: Term) -> Iterator[Fact]:
    yield from _by_range(reader, atom)
    call = atom.argument if atom.head == "Abs" else atom
    values = dict(zip("xy", call.args, strict=False))
    stays_large = call.head == "log" and (reader.context.ranges.of(call).lower or 0) > 0
    for lemma, where in () if stays_large else _TABLE.get(call.head, ()):
        (general,) = conditions(lemma)
        fact = instance(lemma, where, is_standard=True, **values) if general.free == set(values) else None
        is_idle = general.left.head == "Abs" and call == atom and call.head in _SIGNED_APART
        if fact and not is_idle and all(map(reader.knows, conditions(where, **values))):
            yield fact
    if call.head == "exp":
        yield from _about_rounded_exponent(reader, call.argument)
    if call.head == "add":
        yield from _about_sum(reader, atom, call)
    if atom.head == "Abs" and call.head == "symbol":
        yield from _between_bounds(reader, call)
    is_smooth = not any(part.head in ("Max", "Min", "ceiling", "binomial") for part in call.walk())
    if call.head in BINDERS or (call.head == "add" and has_negative_part(call) and is_smooth):
        with suppress(NoAnswer):
            simpler = reader.magnitude(reader.context.simplify(call))
            yield from (direct(atom, simpler), direct(simpler, atom))


def _about_rounded_exponent(reader: Reader, exponent: Term) -> Iterator[Fact]:
    """An exponential changes by a bounded factor when its exponent is rounded, as in `2**ceiling(log(n, 2))`."""
    stated = (high for low, high in comparisons(reader.space.hypotheses) if low == exponent)
    for rounded in (term for term in (exponent, *stated) if term.head in ("floor", "ceiling")):
        x = rounded.argument
        low, high = (x - 1, x) if rounded.head == "floor" else (x, x + 1)
        for a, b in ((low, exponent), (exponent, high)):
            if reader.knows(Relation(a, "<=", b)):
                yield instance("exp(a) <= exp(b)", "a <= b", a=a, b=b)


def has_negative_part(term: Term) -> bool:
    return any(coefficient < 0 for coefficient, _ in map(split_coefficient, term.summands))


def _by_range(reader: Reader, atom: Term) -> Iterator[Fact]:
    def short(end: fmpq) -> fmpq:
        return end if end.height_bits() <= _SHORT_BITS else rounded_up(end, 5)

    span = reader.context.ranges.of(atom)
    if span.lower is not None and span.lower > 0:
        yield direct(number(-short(-span.lower)), atom)
    if span.upper is not None:
        yield direct(atom, number(short(span.upper)))


def _about_sum(reader: Reader, atom: Term, total: Term) -> Iterator[Fact]:
    parts = total.args
    if atom != total:
        names = {f"x{place}": part for place, part in enumerate(parts)}
        triangle = f"Abs({' + '.join(names)}) <= {' + '.join(f'Abs({name})' for name in names)}"
        fact = instance(triangle, "", is_standard=False, **names)
        yield restated(fact, atom, add(*map(reader.magnitude, parts)))
    elif all(reader.has_sign(part, ">=") for part in parts):
        for place, part in enumerate(parts):
            yield restated(direct(ZERO, add(*parts[:place], *parts[place + 1 :])), part, total)
    for sign, lemmas in _NEAR_ONE.items():
        power = sign * add(total, number(sign))
        if len(parts) == 2 and power.head in ("exp", "pow") and exponent_of(power).value is None:
            exponent = power.argument if power.head == "exp" else power.exponent * logarithm(power.base)
            if reader.has_sign(sign * exponent, ">="):
                for fact in (instance(lemma, "x >= 0", x=sign * exponent) for lemma in lemmas):
                    is_upper = fact.left.head == "add" and ONE * -sign in fact.left.args
                    yield restated(fact, *((atom, fact.right) if is_upper else (fact.left, atom)))


def comparisons(hypotheses: Conditions) -> Iterator[tuple[Term, Term]]:
    """The smaller and the larger side of each hypothesis."""
    for hypothesis in hypotheses:
        if hypothesis.op in ("<", "<=", "=="):
            yield hypothesis.left, hypothesis.right
        if hypothesis.op in (">", ">=", "=="):
            yield hypothesis.right, hypothesis.left


def _between_bounds(reader: Reader, x: Term) -> Iterator[Fact]:
    for low in (low for low, high in comparisons(reader.space.hypotheses) if high == x):
        for high in (high for other, high in comparisons(reader.space.hypotheses) if other == x):
            yield instance(
                "Abs(x) <= Max(Abs(a), Abs(b))", "a <= x, x <= b", direct(low, x), direct(x, high), x=x, a=low, b=high
            )


def given_facts(reader: Reader) -> Iterator[Fact]:
    """The hypotheses, as typed and with subtracted terms moved across, and what follows by solving them."""
    for low, high in comparisons(reader.space.hypotheses):
        fact = direct(low, high)
        yield fact
        if has_negative_part(low) or has_negative_part(high):
            parts = [*high.summands, *(-part for part in low.summands)]
            below = add(*(-part for part in parts if has_negative_part(part)))
            yield restated(fact, below, add(*(part for part in parts if not has_negative_part(part))))
        if low.head == "Abs" and low.argument.head == "add":
            yield from _near(reader, fact, low.argument.args)
        if high.head == "add" and low.free & high.free - reader.fixed:
            yield from _self_bounding(reader, fact)


def _near(reader: Reader, fact: Fact, parts: tuple[Term, ...]) -> Iterator[Fact]:
    """From `Abs(x + y) <= b`, a bound on each of x and y by the other."""
    for place, part in enumerate(parts):
        rest = add(*parts[:place], *parts[place + 1 :])
        found = instance("Abs(x) <= b + Abs(y)", "Abs(x + y) <= b", fact, x=part, y=rest, b=fact.right)
        yield restated(found, make("Abs", part), fact.right + reader.magnitude(rest))


def _self_bounding(reader: Reader, fact: Fact) -> Iterator[Fact]:
    """Young's inequality solves `x <= a + b*x**p` for x, if 0 < p < 1."""
    x, parts = fact.left, fact.right.args
    if (
        not all(reader.knows(Relation(term, ">=")) for term in (x, *parts))
        or len(powers := reader.read(x).monomial) != 1
    ):
        return
    ((atom, degree),) = powers.items()
    holders = [part for part in parts if atom in reader.read(part).monomial]
    shares = {(reader.read(part).monomial[atom] / degree).rational for part in holders}
    if len(shares) == 1 and (p := shares.pop()) is not None and 0 < p < 1:
        slopes = [c * reader.term(m / Monomial({atom: m[atom]})) for c, m in map(reader.read, holders)]
        a, b = (
            add(*(part for part in parts if part not in holders)),
            add(*slopes) / reader.read(x).constant ** number(p),
        )
        where = f"x <= a + b*x**({p}), x >= 0, a >= 0, b >= 0"
        yield instance(f"x <= a/({1 - p}) + b**({1 / (1 - p)})", where, fact, x=x, a=a, b=b)
