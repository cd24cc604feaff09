"""Questions whose answer is a formula, which is then compared with values from mpmath."""

from functools import partial

from mpmath import mp

from asymptotix.reading.inputs import Inputs
from asymptotix.trusted.language.terms import INFINITY, outer_binders, replace

from .cases import Case, known
from .formulas import SPECIAL, NoValue, call, combined, decimal, mellin_integral, rational, real_value, value

_SMALL = ["1/2", "1", "2", "3", "3/2", "1/3"]
_CUT_DIGITS = 25
_PLACES = {
    "oo": lambda t: t,
    "0+": lambda t: 1 / t,
    "0-": lambda t: -1 / t,
    "1-": lambda t: 1 - 1 / t,
    "-oo": lambda t: -t,
}


def _agree(found, wanted, digits):
    return abs(found - wanted) <= mp.mpf(10) ** -digits * max(1, abs(wanted))


def _has_value(result):
    """The reference can evaluate no limit or coefficient, and cuts an infinite sum short."""
    return not any(part.head in ("Limit", "Coeff", "Sum", "Integral") for part in result.term.walk())


def _grows(ratio, sizes, factor):
    """Whether the ratio rises well above its first two values, and then again."""
    early = max(ratio(sizes[0]), ratio(sizes[1]), mp.mpf(10) ** -_CUT_DIGITS)
    return (middle := ratio(sizes[2])) > factor * early and ratio(sizes[3]) > factor * middle


def _error_ratio(result, exact, **point):
    error = abs(exact - value(result.term, **point))
    if error <= (abs(exact) or 1) * mp.mpf(10) ** (40 - mp.dps):  # lost in rounding, or in a full cancellation
        return 0
    order = abs(value(result.asymptotic.order, **point))
    return error / order if order else mp.inf


def _near_limit(random):
    """A formula, a limit, and the point that is 1/t away from the limit."""
    limit = random.choice(["oo", *_PLACES])
    inner = ["x", "x", "-x", "1/x", "1 + x", "1 - x", "x**2", "2*x", "x - 1", "1 + 1/x", "x + 1/2"]
    return combined(random, lambda: call(random, random.choice(inner))), limit, _PLACES[limit]


def expansion(random):
    formula, limit, place = _near_limit(random)

    def is_right(result):
        def ratio(care, digits):
            with mp.workdps(60 + care * digits):
                x = place(mp.mpf(10) ** digits * mp.mpf(7) / 9)
                return _error_ratio(result, value(formula, x=x), x=x)

        try:  # exp(-x**4) magnifies the rounding of x, so an alarm must last at a higher precision
            return not all(_grows(partial(ratio, care), (3, 4, 14, 50), 2.5) for care in (8, 24))
        except NoValue:
            return False

    return Case("expand", (formula,), {"limit": f"x -> {limit}", "terms": random.choice([1, 1, 2, 3])}, is_right)


def _bounded_by(exact, points, variable="x"):
    def is_right(result):
        (error,), bound = result.claim.left.args, result.claim.right
        with mp.workdps(80):
            try:
                values = [(exact(error, {variable: x}), value(bound, **{variable: x})) for x in points()]
            except NoValue:
                return False
            return all(abs(found) <= most * (1 + mp.mpf(10) ** -20) + mp.mpf(10) ** -60 for found, most in values)

    return is_right


def error_bound(random):
    formula, start = call(random, random.choice(["x", "1/x", "1/x", "x + 1/x", "1 - 1/x"])), random.choice([1, 2, 10])
    steps = (0, 0.001, 0.3, 1, 2.5, 7, 20, 100)
    is_right = _bounded_by(lambda error, point: value(error, **point), lambda: [start + step for step in steps])
    return Case("inequality", (formula,), {"limit": "x -> oo", "terms": random.randint(1, 2), "start": start}, is_right)


def _summand(random):
    a, b = random.choice(_SMALL), random.choice(_SMALL)
    shapes = ["k**({a})", "k**(-{a})", "log(k + {a})", "log(k)/k**({a})", "1/(k + {a})", "(k + {a})**(-{b})"]
    sign = random.choice(["", "", "(-1)**k*", "(-1)**(k + 1)*"])
    return sign + random.choice(shapes).format(a=a, b=b)


def sum_bound(random):
    body = random.choice([_summand(random)] * 3 + [f"1/(1 + {random.choice(_SMALL)}*k/n)"])
    start = random.choice([1, 2, 5])
    is_right = _bounded_by(lambda error, point: value(error, **point), lambda: [*range(start, start + 4), 40, 41], "n")
    options = {"limit": "n -> oo", "terms": random.randint(1, 3), "start": start}

    def if_finite(result):
        """The reference cuts an infinite sum short, so it cannot judge a constant that is one."""
        return None if INFINITY in result.claim.left.walk() else is_right(result)

    return Case("inequality", (f"Sum({body}, (k, 1, n))",), options, if_finite)


def special_bound(random):
    """An integral or an infinite sum whose value is a special function."""
    a = random.choice(_SMALL)
    formula, exact = random.choice(
        [
            (f"Integral(exp(-x*t)/({a} + t), (t, 0, oo))", f"exp({a}*x)*E1({a}*x)"),
            (f"Sum(exp(-{a}*k/x), (k, 1, oo))", f"1/(exp({a}/x) - 1)"),
        ]
    )

    def error(term, point):
        return value(replace(term, dict.fromkeys(outer_binders(term), Inputs().term(exact))), **point)

    options = {"limit": "x -> oo", "terms": random.randint(1, 3), "start": 4}
    return Case("inequality", (formula,), options, _bounded_by(error, lambda: [4, 4.5, 9, 100]))


def _at_integers(formula, exact, terms, sizes):
    def is_right(result):
        def ratio(size):
            return max(_error_ratio(result, exact(n), n=n) for n in (size, size + 1))

        with mp.workdps(60):
            return not _grows(ratio, sizes, 1.5) if _has_value(result) else None

    return Case("expand", (formula,), {"limit": "n -> oo", "where": "n in Integers", "terms": terms}, is_right)


def long_sum(random):
    a, b = random.choice(_SMALL), random.choice(_SMALL)
    riemann = random.choice(["1/(n + {a}*k)", "sqrt(k/n)", "log(1 + {a}*k/n)", "1/(k + n)**({b})", "exp(-{a}*k/n)"])
    peak = random.choice(["binomial(n, k)**2*({a})**k", "binomial(n, k)*k**({b})", "n**k/factorial(k)", "k**n"])
    body = random.choice([_summand(random), _summand(random), riemann, peak]).format(a=a, b=b)
    formula = f"Sum({body}, (k, 1, n))"
    return _at_integers(formula, lambda n: value(formula, n=n), random.randint(1, 3), (20, 30, 150, 750))


def laplace_integral(random):
    phase = random.choice(["t", "t**2", "t + t**2", "log(1 + t)", "sin(t)**2", "(t - 1/2)**2", "t*(1 - t)", "t**3"])
    weight = random.choice(["1", "t**({a})", "1/(1 + {a}*t)", "cos(t)", "log(1 + t)", "exp({a}*t)"])
    body = f"{weight.format(a=random.choice(_SMALL))}*exp(-n*({phase}))"

    def exact(n):
        with mp.workdps(22):
            return mp.quad(lambda t: value(body, t=t, n=n), [0, 0.1, 0.5, 0.9, 1])

    return _at_integers(f"Integral({body}, (t, 0, 1))", exact, random.randint(1, 2), (20, 30, 150, 750))


def _binomial_series(power, ratio, count):
    terms = [mp.one]
    for k in range(count):
        terms.append(terms[-1] * ratio * (power + k) / (k + 1))
    return terms


def coefficient(random):
    """A product of two series whose coefficients are known, so that Cauchy's product gives the truth."""

    def factor():
        a, r = random.choice([*_SMALL, "-1/2", "-3/2"]), random.choice(["1", "1", "-1", "2", "1/2", "-2"])
        return random.choice(
            [(f"(1 - ({r})*z)**(-({a}))", lambda n: _binomial_series(value(a), value(r), n))] * 3
            + [(f"log(1/(1 - ({r})*z))", lambda n: [0] + [value(r) ** k / k for k in range(1, n + 1)])]
            + [(f"exp(({r})*z)", lambda n: [value(r) ** k / mp.factorial(k) for k in range(n + 1)])]
        )

    (first, left), (second, right) = factor(), factor()

    def exact(n):
        with mp.workdps(60 + n // 2):  # terms of both signs cancel
            return mp.fdot(left(n), right(n)[::-1])

    formula = f"Coeff({first}*{second}, z, n)"
    if random.random() < 0.7:
        return _at_integers(formula, exact, random.randint(1, 2), (20, 30, 150, 750))

    def is_right(result):
        with mp.workdps(40):
            return all(_agree(value(result.term, n=n), exact(n), 20) for n in (2, 3, 4, 9))

    return Case("evaluate", (formula,), {"where": "n >= 2"}, is_right)


def finite_sum(random):
    """The closed form must hold at every allowed point, where the range is empty or the ratio is 1 too."""
    factors = ["k", "k**2", "a**k", "(-1)**k", "2**k", "binomial(n, k)", "(k + a)", "1/((k + 1)*(k + 2))", "(n - k)"]
    formula = f"Sum({'*'.join(random.sample(factors, random.randint(1, 2)))}, (k, {random.randint(0, 2)}, n))"
    least, ratios = random.choice([-1, 0, 1, 2]), random.choice([("a > 1", ["2"]), ("a > 0", ["1", "1/2"])])

    def is_right(result):
        points = [{"n": n, "a": a} for n in range(least, 6) for a in ratios[1]]
        values = [(real_value(result.term, 40, **point), real_value(formula, 40, **point)) for point in points]
        return all(None not in pair and _agree(*pair, 14) for pair in values)

    return Case("evaluate", (formula,), {"where": f"n >= {least}, {ratios[0]}"}, is_right)


def quadrature(random):
    """An integral of a smooth function, against a number one part in a million away."""
    factors = ["exp(-t)", "sin(t)", "t**2", "1/(1 + t**2)", "log(1 + t)", "sqrt(1 + t)", "cos(3*t)", "erf(t)", "t"]
    formula = f"Integral({'*'.join(random.sample(factors, 2))}, (t, {rational(random)}, {rational(random)}))"
    exact, above = real_value(formula, 20), random.random() < 0.5
    return known(above, f"{formula} < {decimal(exact + (1e-6 if above else -1e-6) * (1e-3 + abs(exact)), 15)}")


def residue(random):
    factors = ["gamma(s)", "zeta(s)", "1/s", "1/(s - 1)", "1/sin(pi*s)", "2**(-s)", "gamma(s/2)", "rgamma(s)", "1/s**2"]
    factors += ["digamma(s)", "cot(pi*s)", "zeta(2*s)", "gamma(1 - s)", "1/(1 - 2**(-s))", "tan(pi*s)", "exp(s)"]
    formula, point = "*".join(random.sample(factors, random.randint(1, 3))), random.choice(SPECIAL)

    def is_right(result):
        with mp.workdps(40):
            steps = [mp.expjpi(mp.mpf(2 * j + 1) / 8) / 1000 for j in range(8)]
            mean = mp.fsum(step * value(formula, s=value(point) + step) for step in steps) / 8
            return _agree(value(result.term), mean, 12)

    return Case("residue", (formula, "s", point), {}, is_right)


def transform(random):
    shapes = ["exp(-{0})", "1/(1 + {0})", "log(1 + {0})", "1/(exp({0}) + 1)", "exp(-{0}) - 1", "erfc({0})", "E1({0})"]
    shapes += ["atan({0})", "(1 + {0})**(-3/2)", "log(1 + exp(-{0}))", "sech({0})", "1/(exp({0}) - 1)"]
    inner = f"({random.choice(_SMALL)}*x**({random.choice(['1', '1', '2', '-1', '1/2'])}))"
    formula = f"{random.choice(['1', 'x', 'log(x)', '1/sqrt(x)'])}*({random.choice(shapes).format(inner)})"

    def is_right(result):
        left, right = (value(end) for end in (result.transform.strip.left, result.transform.strip.right))
        margin = min((right - left) / 2, 2)
        s = mp.mpc(left + margin if mp.isfinite(left) else min(right - margin, 1), 0.25)
        return _agree(value(result.term, s=s), mellin_integral(lambda x: value(formula, x=x), s, margin), 4)

    return Case("mellin", (formula,), {}, is_right)


def threshold(random):
    """The best constant is the limit of a ratio at 0, or its value at an inner point."""
    r = rational(random)
    statement, where, best = random.choice(
        [
            (f"log(1 + {r}*x) <= c*x", "x >= 0", r),
            (f"x*exp(-{r}*x) <= c", "x >= 0", f"1/({r}*E)"),
            (f"{r}*x <= c*(1 + x**2)", "", f"{r}/2"),
            (f"1 - cos({r}*x) <= c*x**2", "", f"{r}**2/2"),
        ]
    )

    def is_right(result):
        with mp.workdps(50):
            return value(result.threshold.limit) - 1e-40 <= value(best) <= value(result.threshold.valid) + 1e-40

    return Case("best_constant", (statement, "c"), {"where": where}, is_right)
