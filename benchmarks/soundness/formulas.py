"""Random formulas over every function of the table, and their values from mpmath."""

from mpmath import mp

from asymptotix.trusted.analysis.functions import FUNCTIONS
from tests.trusted.reference import NoValue, is_true, mellin_integral, value

__all__ = ["NoValue", "is_true", "mellin_integral", "value"]

CALLS = sorted(key for key in FUNCTIONS if key[0] != "pow")
SPECIAL = ["0", "1", "-1", "2", "-2", "3", "-3", "1/2", "-1/2", "3/2", "-3/2", "1/3"]
_ORDERS = ["0", "1", "2", "3", "1/2", "-1/2", "3/2", "1/3", "-1", "5/2"]
# The parameter that takes the inner formula, where that is not the last, and the choices for the other parameters.
_SHAPES = {
    ("polygamma", 2): ["0, {}", "1, {}", "2, {}", "3, {}"],
    ("harmonic", 2): ["{}, 2", "{}, 3", "{}, 1/2"],
    ("zeta", 2): ["{}, 1/2", "{}, 3", "2, {}", "5/2, {}", "-1/2, {}"],
    ("zeta_derivative", 3): ["1, {}, 1", "2, {}, 1/2", "1, 3, {}"],
    ("stieltjes", 2): ["0, {}", "1, {}"],
    ("LambertW", 2): ["{}, -1", "{}, 0"],
    ("binomial", 2): ["{}, 2", "{}, 1/2", "3, {}", "1/2, {}"],
}
_SLOW = {"stieltjes"}  # in mpmath


def rational(random, size=4):
    """A positive rational that a sampler is unlikely to try."""
    denominator = random.choice([3, 7, 11, 37, 101, 1009])
    return f"({random.randint(1, size * denominator)}/{denominator})"


def call(random, inner, *, slow=False):
    name, count = random.choice(CALLS)
    if name in _SLOW and not slow:
        return call(random, inner)
    if (name, count) == ("stieltjes", 1):
        return f"stieltjes({random.randrange(3)})"
    shapes = _SHAPES.get((name, count)) or (["{}"] if count == 1 else [f"{order}, {{}}" for order in _ORDERS])
    return f"{name}({random.choice(shapes).format(inner)})"


def combined(random, make):
    """One formula from `make`, or two joined by an operator."""
    shape = random.choice(["{0}", "{0}", "{0}", "{0} + {1}", "{0} - {1}", "{0}*{1}", "{0}/{1}", "{0}**2", "sqrt({0})"])
    return f"({shape.format(make(), make())})"


def real_value(formula, digits, /, **point):
    """The value, or None where there is no real one."""
    with mp.workdps(digits):
        try:
            return value(formula, **point)
        except NoValue:
            return None


def decimal(number, digits=45):
    return f"({mp.nstr(number, digits, min_fixed=1, max_fixed=0)})"
