"""Transforms, residues, values, expansions and verdicts with known answers, through the public calls."""

import re

import pytest
from mpmath import mp

import asymptotix as ax
from tests.trusted.reference import close, value
from tests.trusted.twins import rows

POINT = {"a": "3/5", "b": "7/4", "d": "3", "n": "4", "t": "1", "x": "5/7"}


@pytest.fixture(autouse=True)
def _precision():
    with mp.workdps(30):
        yield


def replay(result, status="proved"):
    (verdict,) = ax.verify(result.certificate)
    assert result.status == verdict.status == status
    assert (verdict.claim, verdict.where) == (result.claim, result.where)


@pytest.mark.parametrize(
    "claim", ["E1(-1) < 5", "bessely(0, -2) < 5", "besselk(1, x) > 0", "polylog(2, x) < 2", "LambertW(x, -1) <= -1"]
)
def test_a_function_is_undefined_on_its_branch_cut(claim):
    replay(ax.check(claim), "refuted")


TRANSFORMS = """
exp(-x**2) | | gamma(s/2)/2 | 0 | oo
x**a*exp(-b*x) | a > 0, b > 0 | gamma(s + a)/b**(s + a) | -a | oo
exp(-1/x) | | gamma(-s) | -oo | 0
exp(-x) - 1 + x - x**2/2 | | gamma(s) | -3 | -2
(1 - exp(-x))**2/x**2 | | (2**(2 - s) - 2)*gamma(s - 2) | 0 | 2
exp(-x - 1/x) | | 2*besselk(s, 2) | -oo | oo
x*exp(-a*log(x)**2) | a > 0 | sqrt(pi/a)*exp((s + 1)**2/(4*a)) | -oo | oo
log(1 + exp(-x)) | | gamma(s)*dirichlet_eta(s + 1) | 0 | oo
1/(exp(x) - 1)**2 | | gamma(s)*(zeta(s - 1) - zeta(s)) | 2 | oo
1/(exp(x) - 1) - 1/x + 1/2 | | gamma(s)*zeta(s) | -1 | 0
log(x)/(exp(x) - 1) | | gamma(s)*(digamma(s)*zeta(s) + zeta_derivative(1, s, 1)) | 1 | oo
1/cosh(x)**2 | | 2**(2 - s)*gamma(s)*dirichlet_eta(s - 1) | 0 | oo
tanh(x) | | -2**(1 - s)*gamma(s)*dirichlet_eta(s) | -1 | 0
log(1 + x) - x | | pi/(s*sin(pi*s)) | -2 | -1
log(1 + x + x**2) | | 2*pi*cos(pi*s/3)/(s*sin(pi*s)) | -1 | 0
log(Abs((1 + x)/(1 - x))) | | pi*tan(pi*s/2)/s | -1 | 1
log(x)/(x**2 - 1) | | pi**2/(4*sin(pi*s/2)**2) | 0 | 2
1/((x + a)*(x + b)) | 0 < a < b | pi*(a**(s - 1) - b**(s - 1))/((b - a)*sin(pi*s)) | 0 | 2
1/(1 + 2*x*cos(t) + x**2) | 0 < t < pi | pi*sin((1 - s)*t)/(sin(t)*sin(pi*s)) | 0 | 2
(1 + x**a)**(-b) | a > 0, b > 0 | beta(s/a, b - s/a)/a | 0 | a*b
sqrt(1 + x) - 1 | | gamma(s)*gamma(-1/2 - s)/gamma(-1/2) | -1 | -1/2
Abs(1 - x)**(-a) | 0 < a < 1 | beta(s, 1 - a) + beta(a - s, 1 - a) | 0 | a
Max(0, 1 - x)**a | a > 0 | beta(s, a + 1) | 0 | oo
Min(1, x) | | 1/(s + 1) - 1/s | -1 | 0
x - floor(x) | | zeta(-s)/s | -1 | 0
atan(1/x) | | pi/(2*s*cos(pi*s/2)) | 0 | 1
cos(x) - 1 | | gamma(s)*cos(pi*s/2) | -2 | 0
sin(x)**3 | | (3 - 3**-s)*gamma(s)*sin(pi*s/2)/4 | -3 | 1
sin(x**2) | | gamma(s/2)*sin(pi*s/4)/2 | -2 | 2
exp(-a*x)*cos(b*x) | a > 0, b > 0 | gamma(s)*cos(s*atan(b/a))/sqrt(a**2 + b**2)**s | 0 | oo
besselj(1, x)/x | | 2**(s - 2)*gamma(s/2)/gamma(2 - s/2) | 0 | 5/2
besselk(a, 2*sqrt(x)) | a > 0 | gamma(s - a/2)*gamma(s + a/2)/2 | a/2 | oo
lowergamma(a, x) | a > 0 | -gamma(s + a)/s | -a | 0
erf(x) | | -gamma((s + 1)/2)/(s*sqrt(pi)) | -1 | 0
digamma(1 + x) - log(x) | | -pi*zeta(1 - s)/sin(pi*s) | 0 | 1
Derivative(1/(1 + x**2), x) | | pi*(s - 1)/(2*cos(pi*s/2)) | -1 | 3
Sum(exp(-k**2*x), (k, 1, oo)) | | gamma(s)*zeta(2*s) | 1/2 | oo
Sum(1 - exp(-x/2**k), (k, 0, oo)) | | -gamma(s)/(1 - 2**s) | -1 | 0
Integral(exp(-x*cosh(t)), (t, 0, oo)) | | 2**(s - 2)*gamma(s/2)**2 | 0 | oo
Integral(exp(-x*sin(t))*cos(t)**(d - 1), (t, 0, pi/2)) | d >= 2 | gamma(s)*beta(d/2, (1 - s)/2)/2 | 0 | 1
"""


@pytest.mark.parametrize(("function", "where", "expected", "left", "right"), rows(TRANSFORMS))
def test_mellin(function, where, expected, left, right):
    result = ax.mellin(function, "x", "s", where=where)
    for s in ("3/10 + I/7", "-7/3 - 2*I"):
        assert close(value(result.term, s=s, **POINT), value(expected, s=s, **POINT))
    for found, wanted in zip(result.strip, (left, right), strict=True):
        assert value(str(found), **POINT) == value(wanted, **POINT)
    replay(result)


RESIDUES = """
gamma(s) | -n | n in Integers, n >= 0 | (-1)**n/factorial(n)
gamma(s)**2 | -1 | | 2 - 2*EulerGamma
zeta(s)**2*x**s/s | 1 | x > 0 | x*log(x) + (2*EulerGamma - 1)*x
zeta(s)**3 | 1 | | 3*EulerGamma**2 - 3*stieltjes(1)
gamma(s)/(1 - 2**(-s)) | 0 | | 1/2 - EulerGamma/log(2)
pi*cot(pi*s)/s**2 | 0 | | -pi**2/3
1/sin(s)**5 | 0 | | 3/8
1/(1 + s**2)**2 | I | | -I/4
s**a/(1 + s**2) | I | | exp(I*pi*a/2)/(2*I)
1/(exp(s) - 1) | 2*pi*I | | 1
exp(a*s)/(s - b)**3 | b | | a**2*exp(a*b)/2
1/((s - a)*(s - b)) | a | a != b | 1/(a - b)
Derivative(zeta(s), s)/zeta(s) | -2 | | 1
Mellin(1/(exp(x) - 1), x, s) | 0 | | -1/2
gamma(s)*zeta(s) | -2 | | 0
s**2*exp(1/s) | 0 | | 1/6
"""


@pytest.mark.parametrize(("function", "point", "where", "expected"), rows(RESIDUES))
def test_residue(function, point, where, expected):
    result = ax.residue(function, "s", at=point, where=where)
    assert close(value(result.term, **POINT), value(expected, **POINT))
    replay(result)


VALUES = """
Integral(exp(-x**2 + b*x), (x, -oo, oo)) | | sqrt(pi)*exp(b**2/4)
Integral(log(x)*exp(-x), (x, 0, oo)) | | -EulerGamma
Integral(atan(x)/x, (x, 0, 1)) | | Catalan
Integral(log(1 - x)*log(x), (x, 0, 1)) | | 2 - pi**2/6
Integral(sin(x)/x, (x, 0, oo)) | | pi/2
Integral(cos(x**2), (x, 0, oo)) | | sqrt(pi/8)
Integral(x**2/cosh(x), (x, -oo, oo)) | | pi**3/4
Integral((exp(-a*x) - exp(-b*x))/x, (x, 0, oo)) | a > 0, b > 0 | log(b/a)
Integral(cos(x)**(d - 1), (x, 0, pi/2)) | d > 0 | beta(d/2, 1/2)/2
Integral(x**(n - 1)*exp(-sqrt(b*x)), (x, 0, oo)) | n > 0, b > 0 | 2*gamma(2*n)/b**n
Integral(x**2, (x, 1, 0)) | | -1/3
Sum(1/(2*k + 1)**2, (k, 0, oo)) | | pi**2/8
Sum((-1)**k/(2*k + 1), (k, 0, oo)) | | pi/4
Sum(k/3**k, (k, 1, oo)) | | 3/4
Product(1 + 1/k, (k, 1, 9)) | | 10
Limit((1 - cos(x))/x**2, x, 0) | | 1/2
Derivative(x**x, x) | x > 0 | x**x*(log(x) + 1)
Mellin(1/(exp(x) + 1), x, 1) | | log(2)
"""


@pytest.mark.parametrize(("term", "where", "expected"), rows(VALUES))
def test_evaluate(term, where, expected):
    result = ax.evaluate(term, where=where)
    assert close(value(result.term, **POINT), value(expected, **POINT))
    replay(result)


@pytest.mark.parametrize(("term", "where", "expected"), rows(VALUES))
def test_a_value_off_by_a_little_is_refuted(term, where, expected):
    replay(ax.check(f"{term} == {expected} + 10**-30", where=where), "refuted")


EXPANSIONS = """
Integral(exp(-t**2)/(t + x), (t, 0, oo)) | x -> 0+ | x**2*log(x) | | -log(x) - EulerGamma/2 + sqrt(pi)*x
Integral(exp(-t)/(1 + x*t), (t, 0, oo)) | x -> 0+ | x**4 | | 1 - x + 2*x**2 - 6*x**3
Integral(atan(x*t)/(1 + t**2), (t, 0, oo)) | x -> oo | log(x)/x**3 | | pi**2/4 - (log(x) + 1)/x
Integral(1/sqrt(1 - (1 - x)*sin(t)**2), (t, 0, pi/2)) | x -> 0+ | x**2*log(x) | |
    log(4/sqrt(x)) + x*(log(4/sqrt(x)) - 1)/4
Integral((1 - (1 - t)**x)/t, (t, 0, 1)) | x -> oo | x**-4 | | log(x) + EulerGamma + 1/(2*x) - 1/(12*x**2)
Integral(t**a*exp(-t)/(t + x), (t, 0, oo)) | x -> 0+ | x | 0 < a < 1 | gamma(a) - pi*x**a/sin(pi*a)
Integral(t**2/(exp(t - x) + 1), (t, 0, oo)) | x -> oo | x**-3 | | x**3/3 + pi**2*x/3
Integral(tanh(x*t)/t, (t, 0, 1)) | x -> oo | x**-2 | | log(4*x/pi) + EulerGamma
Integral(log(1 + t)/t, (t, 0, x)) | x -> oo | x**-3 | | log(x)**2/2 + pi**2/6 - 1/x + 1/(4*x**2)
Integral(exp(-t**2/2)*log(1 + exp(x*t)), (t, -oo, oo)) | x -> oo | x**-5 | | x + pi**2/(6*x) - 7*pi**4/(360*x**3)
Integral(exp(-x*sin(t))*cos(t)**(d - 1), (t, 0, pi/2)) | x -> oo | x**-5 | d > 1 | 1/x - (d - 2)/x**3
Integral(log(1 + exp(-x*sin(t)))*cos(t)**(d - 1), (t, 0, pi/2)) | x -> oo | x**-5 | d > 1 |
    pi**2/(12*x) - 7*pi**4*(d - 2)/(720*x**3)
Sum(exp(-k**2*x), (k, -oo, oo)) | x -> 0+ | x**3 | | sqrt(pi/x)
Sum(1/(exp(k*x) - 1), (k, 1, oo)) | x -> 0+ | x**3 | | (EulerGamma - log(x))/x + 1/4 - x/144
Sum((-1)**k*log(k)*exp(-k*x), (k, 1, oo)) | x -> 0+ | x | | log(pi/2)/2
Sum(exp(-k**b*x), (k, 1, oo)) | x -> 0+ | x**2 | b > 0 | gamma(1 + 1/b)*x**(-1/b) - 1/2 - zeta(-b)*x
Sum(x/k - log(1 + x/k), (k, 1, oo)) | x -> oo | x**-3 | |
    (x + 1/2)*log(x) + (EulerGamma - 1)*x + log(2*pi)/2 + 1/(12*x)
Sum(exp(-2**k*x), (k, 0, oo)) | x -> 0+ | x**2 | | 1/2 + x + ([gamma(z)*x**-z] - log(x) - EulerGamma)/log(2)
Sum(1 - exp(-x/2**k), (k, 0, oo)) | x -> oo | x**-2 | | 1/2 + (log(x) + EulerGamma - [gamma(z)*x**-z])/log(2)
Sum(1/(1 + 2**k*x), (k, 0, oo)) | x -> 0+ | x**2 | | 1/2 + x + ([pi*x**-z/sin(pi*z)] - log(x))/log(2)
Sum(1 - (1 - 2**-k)**x, (k, 1, oo)) | x -> oo | 1/x | | (log(x) + EulerGamma - [gamma(z)*x**-z])/log(2) - 1/2
Sum(2**k*(1 - (1 - 2**-k)**x - x*2**-k*(1 - 2**-k)**(x - 1)), (k, 1, oo)) | x -> oo | 1 | |
    x*(1 - [z*gamma(z - 1)*x**-z])/log(2)
Sum(x**(2**k), (k, 0, oo)) | x -> 1- | 1 - x | |
    1/2 + ([gamma(z)*(-log(x))**-z] - log(1 - x) - EulerGamma)/log(2)
Sum(sqrt(k)*x**k, (k, 1, oo)) | x -> 1- | 1 | | sqrt(pi)*((1 - x)**(-3/2)/2 - 3*(1 - x)**(-1/2)/8)
Product(1 + exp(-k*x), (k, 1, oo)) | x -> 0+ | x**2*exp(pi**2/(12*x)) | | exp(pi**2/(12*x))*(1 + x/24)/sqrt(2)
log(Product(1 + x/k**2, (k, 1, oo))) | x -> oo | 1/x | | pi*sqrt(x) - log(2*pi*sqrt(x))
loggamma(x) | x -> oo | x**-3 | | (x - 1/2)*log(x) - x + log(2*pi)/2 + 1/(12*x)
"""


def with_waves(text):
    """`[f]` stands for the sum of f over z = 2*pi*I*k/log(2), for all integers k but 0."""
    return re.sub(
        r"\[(.*)\]",
        lambda match: f"Sum(2*re({match[1].replace('z', '(2*pi*I*k/log(2))')}), (k, 1, oo))",
        text,
    )


@pytest.mark.parametrize(("function", "limit", "order", "where", "expected"), rows(EXPANSIONS))
def test_expand(function, limit, order, where, expected):
    result = ax.expand(function, limit=limit, order=order, where=where)
    for x in ("5/7", "1/13"):
        point = {**POINT, "x": x}
        assert close(value(result.term, **point), value(with_waves(expected), **point))
        assert close(value(result.asymptotic.order, **point), value(order, **point))
    replay(result)


def test_expansion_by_terms_skips_those_that_vanish():
    result = ax.expand("Sum(1/(k + x)**2, (k, 0, oo))", limit="x -> oo", terms=4)
    assert close(value(result.term, x=3), value("1/x + 1/(2*x**2) + 1/(6*x**3) - 1/(30*x**5)", x=3))
    replay(result)


# A true claim, a part of it, and what makes it false when put in the place of that part.
CLAIMS = """
zeta(2)*zeta(4) == pi**6/540 | | | 540 | 541
(2 + sqrt(5))**(1/3) - (sqrt(5) - 2)**(1/3) == 1 | | | == | >
atan(1) + atan(2) + atan(3) == pi | | | pi | 0
gamma(1/6) == gamma(1/3)**2*sqrt(3/pi)/2**(1/3) | | | /2**(1/3) | /2**(2/3)
digamma(1/4) == -EulerGamma - pi/2 - 3*log(2) | | | - pi | + pi
pi**4 + pi**5 < exp(6) | | | < | >=
sin(2017*2**(1/5)) > -1 | | | > | ==
log(1 + exp(-10**4)) < exp(-10**4) | | | < | ==
floor(tanh(200)) == 0 | | | == 0 | == 1
10**(10**10) > 9**(10**10) + 1 | | | > | <
harmonic(12366) < 10 | | | 12366 | 12367
x/x == 1 | x > 0 | | x > 0 | x >= 0
sqrt(x**2) == x | x >= 0 | | x >= 0 | x >= -1
log(x*y) == log(x) + log(y) | x > 0, y > 0 | | x > 0, y > 0 | x*y > 0
gamma(x)*gamma(1 - x) == pi/sin(pi*x) | 0 < x < 1 | | x < 1 | x <= 1
x**2 + y**2 >= 2*x*y | | | >= | >
n**2 >= n | n in Integers | | n in Integers | n > 0
Mellin(exp(-x**2), x, s) == gamma(s/2)/2 | s > 0 | | )/2 | )
Mellin(log(1 + x), x, s) == pi/(s*sin(pi*s)) | -1 < s < 0 | | == pi | == -pi
Residue(1/((s - a)*(s - b)), s, a) == 1/(a - b) | a > b | | 1/(a - b) | 1/(b - a)
harmonic(n) == log(n) + EulerGamma + O(1/n) | | n -> oo | O(1/n) | O(1/n**2)
Sum(exp(-k**2*x), (k, 1, oo)) == sqrt(pi/x)/2 - 1/2 + O(x**5) | | x -> 0+ | - 1/2 | + 1/2
Integral(exp(-t)/(t + x), (t, 0, oo)) == -log(x) - EulerGamma + O(x*log(x)) | | x -> 0+ | O(x*log(x)) | O(x)
Abs(x) == x + O(x**2) | | x -> 0+ | 0+ | 0
x**a == O(x) | a <= 1 | x -> oo | a <= 1 | a <= 2
"""


@pytest.mark.parametrize(("claim", "where", "limit", "part", "change"), rows(CLAIMS))
def test_claim_is_proved_and_its_twin_refuted(claim, where, limit, part, change):
    replay(ax.check(claim, where=where, limit=limit))
    claim, where, limit = (text.replace(part, change) for text in (claim, where, limit))
    replay(ax.check(claim, where=where, limit=limit), "refuted")


def test_counterexample_where_a_cube_vanishes():
    assert ax.check("x**3 > 0", where="x >= 0").counterexample == {"x": 0}


FALSE = """
Integral(1/x**2, (x, -1, 1)) == -2 | |
Integral(1/x, (x, -1, 1)) == 0 | |
Integral(sin(x), (x, 0, oo)) == 1 | |
Integral(x/(1 + x**2), (x, -oo, oo)) == 0 | |
Integral(x**(a - 1)*exp(-x), (x, 0, oo)) == gamma(a) | -1 < a < 0 |
Sum(k, (k, 1, oo)) == -1/12 | |
Sum((-1)**k, (k, 0, oo)) == 1/2 | |
Sum(2**k, (k, 0, oo)) == -1 | |
Mellin(exp(x), x, s) == gamma(s) | s > 0 |
Residue(log(s)/(1 + s)**2, s, -1) == -1 | |
Derivative(Abs(x), x) == sign(x) | |
Sum(1 - exp(-x/2**k), (k, 0, oo)) == (log(x) + EulerGamma)/log(2) + 1/2 + O(1/x) | | x -> oo
Sum((-1)**k*x**(2**k), (k, 0, oo)) == 1/2 + O(sqrt(1 - x)) | | x -> 1-
"""


@pytest.mark.parametrize(("claim", "where", "limit"), rows(FALSE))
def test_formal_manipulation_is_not_proved(claim, where, limit):
    assert ax.check(claim, where=where, limit=limit).status != "proved"


def refuses(call, *arguments, **options):
    with pytest.raises(ax.NoAnswer) as refusal:
        call(*arguments, **options)
    assert not isinstance(refusal.value, ax.TimedOut)
    return str(refusal.value)


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        ("exp(x)", "diverges"),
        ("1", "diverges"),
        ("log(x)", "diverges"),
        ("1/(1 + exp(-x))", "strip"),
        ("loggamma(1 + x)", "strip"),
        ("exp(-x) + log(1 + x)", "strip"),
        ("1/(1 - x)", ""),
        ("exp(-x)/(1 - x)**2", ""),
        ("log(1 - x)", ""),
        ("Sum(1/(1 + k*x), (k, 1, oo))", ""),
    ],
)
def test_function_without_a_transform(function, cause):
    assert cause in refuses(ax.mellin, function)


@pytest.mark.parametrize(
    ("call", "arguments", "options", "decided"),
    [
        (ax.mellin, ["(1 + x)**(-a)"], {}, "a > 0"),
        (ax.mellin, ["exp(-a*x)"], {}, "a > 0"),
        (ax.mellin, ["exp(-x**a)"], {}, "a < 0"),
        (ax.residue, ["1/(s*(s - a))", "s", 0], {}, "a != 0"),
        (ax.evaluate, ["Integral(x**a, (x, 0, 1))"], {}, "a > -1"),
        (ax.evaluate, ["Sum(k**a, (k, 1, oo))"], {}, "a < -1"),
        (ax.expand, ["x**a + x"], {"limit": "x -> oo", "terms": 1}, "a > 1"),
        (ax.expand, ["Sum(k**a*exp(-k*x), (k, 1, oo))"], {"limit": "x -> 0+", "order": "x"}, "a > 0"),
    ],
)
def test_answer_that_depends_on_a_parameter_needs_a_condition(call, arguments, options, decided):
    refuses(call, *arguments, **options)
    replay(call(*arguments, **options, where=decided))


def test_conditions_cannot_choose_the_strip():
    with pytest.raises(ax.InputError):
        ax.mellin("exp(-x)", where="s < 0")
