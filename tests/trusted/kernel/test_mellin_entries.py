"""Every entry of the table of Mellin transforms, against mpmath's quadrature."""

import pytest
from mpmath import mp

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.language import conditions
from asymptotix.trusted.kernel.mellin_table import TABLE
from asymptotix.trusted.kernel.rules import transforms
from tests.trusted.reference import close, is_true, mellin_integral, value
from tests.trusted.twins import apply, terms

CANDIDATES = ["2/5", "7/4", "2", "-1/3", "-2", "0", "1"]
# Where the first candidate gives a narrow strip, equal parameters, or a function that is slow in mpmath.
OWN_PARAMETERS = {
    "polylogarithm": ["2"],
    "scaled-bessel-k": ["1/10"],
    "bessel-jj": ["2/5", "7/4"],
    "bessel-kk": ["2/5", "-1/3"],
}
# What the functions that oscillate for ever oscillate about.
MEANS = {
    **dict.fromkeys(["sine", "cosine", "sine-integral", "cosine-integral", "bessel-j", "bessel-y"], "0"),
    "bessel-jj": "(besselj(2/5, x)*besselj(7/4, x) + bessely(2/5, x)*bessely(7/4, x))/2",
    "sawtooth": "1/2",
}
MEMBERS = [(name, order) for name, entry in TABLE.items() for order in range(3 if entry.member else 1)]


def entry_at(name, parameters, order=0):
    return apply(transforms.mellin_table, "", name, terms(*parameters), order, *terms("x", "s")).statement


def meets_conditions(name, parameters):
    point = dict(zip(TABLE[name].names, parameters, strict=True))
    return all(is_true(condition, **point) for condition in conditions(TABLE[name].conditions))


def parameters_of(name):
    options = ([text] * len(TABLE[name].names) for text in CANDIDATES)
    found = OWN_PARAMETERS.get(name) or next((p for p in options if meets_conditions(name, p)), None)
    assert found is not None, f"no candidate meets the conditions of {name}: add it to OWN_PARAMETERS"
    return found


@pytest.mark.parametrize(("name", "order"), MEMBERS)
def test_entry_is_the_integral(name, order):
    entry = entry_at(name, parameters_of(name), order)
    left, right = value(entry.strip.left), value(entry.strip.right)
    low = left if mp.isfinite(left) else min(right, 1) - 3
    s = mp.mpc(low + 0.45 * min(right - low, 3), 0.2)
    mean = (lambda x: value(MEANS[name], x=x)) if name in MEANS else None
    found = mellin_integral(lambda x: value(entry.function, x=x), s, min(s.real - left, right - s.real), mean)
    assert close(found, value(entry.formula, s=s), 6), "wrong, unless the function oscillates and is not in MEANS"


@pytest.mark.parametrize(("name", "order"), MEMBERS)
def test_strip_is_no_wider_than_the_function_allows(name, order):
    """Far out, the integrand in log(x) falls just inside each end; if it oscillates, its integral over a wave does."""
    entry = entry_at(name, parameters_of(name), order)

    def size(x):
        return max(abs(value(entry.function, x=x * (1 + mp.mpf(j) / 7))) for j in range(8))

    def falls(abscissa, direction):
        near, far = (mp.mpf(3) ** (direction * k) for k in (30, 90))
        return size(far) * far**abscissa <= size(near) * near**abscissa

    with mp.workdps(130):
        for end, direction in ((entry.strip.left, -1), (entry.strip.right, 1)):
            edge = max(-20, min(value(end), 20)) - direction * mp.mpf(0.1)
            if direction == 1:
                assert falls(min(edge, value(entry.absolute.right) - 0.1), 1)
                edge -= MEANS.get(name) == "0"
            assert falls(edge, direction)


@pytest.mark.parametrize("name", [name for name, entry in TABLE.items() if entry.names])
def test_conditions_are_enforced(name):
    count = len(TABLE[name].names)
    for parameters in ([text] * count for text in [*CANDIDATES, "I"]):
        if parameters[0] != "I" and meets_conditions(name, parameters):
            strip = entry_at(name, parameters).strip
            assert value(strip.left) < value(strip.right)
        else:
            with pytest.raises(NoAnswer):
                entry_at(name, parameters)
