"""Poles, decay, discs and signs of coefficients, each where one condition alone keeps the answer true."""

from contextlib import suppress

import pytest
from flint import fmpq

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.discs import Disc, Polar, critical_parts
from asymptotix.trusted.analysis.language import conditions, formula
from asymptotix.trusted.analysis.meromorphic import ClosedForm, is_meromorphic
from asymptotix.trusted.analysis.positive_series import CoefficientSigns
from asymptotix.trusted.analysis.vertical_lines import _Line
from asymptotix.trusted.language.terms import symbol
from tests.trusted.coefficients import coefficient
from tests.trusted.reference import value
from tests.trusted.twins import rows, terms

S, Z = symbol("s"), symbol("z")


def closed_form(text, where=""):
    return ClosedForm(Context(conditions(where), generic=S), formula(text), S)


@pytest.mark.parametrize("text", ["Abs(s)**2", "2**(1/s)", "exp(1/s)", "Integral(1/(s + t), (t, 0, 1))"])
def test_a_kink_a_cut_or_an_essential_singularity_is_not_meromorphic(text):
    assert not is_meromorphic(formula(text), S)


@pytest.mark.parametrize("text", ["Abs(s)**2", "1/(s - I)"])
def test_a_closed_form_is_meromorphic_and_real(text):
    with pytest.raises(NoAnswer):
        closed_form(text)


def test_a_closed_form_is_for_generic_values():
    with pytest.raises(NoAnswer):
        ClosedForm(Context(), S, S)


UNPLACED = """
1/zeta(s) |
1/(1 + 2**s + 3**s) |
1/(s + 2**s) |
1/(1 + gamma(s)) |
1/(1 + exp(a*s)) |
1/(2**s + a) | a != 0
1/(a*2**s + b) | a >= 0, b > 0
1/(a*2**s + b) | a > 0, b >= 0
"""


@pytest.mark.parametrize(("text", "where"), rows(UNPLACED))
@pytest.mark.parametrize("question", [ClosedForm.poles, ClosedForm.decay_rates])
def test_poles_that_lie_in_no_fixed_row_or_column_are_refused(text, where, question):
    form = closed_form(text, where)
    with pytest.raises(NoAnswer):
        question(form)


def test_a_reciprocal_gamma_has_no_poles():
    assert closed_form("1/gamma(s)").poles() == ([], [])


@pytest.mark.parametrize("text", ["exp(-s**2)", "exp(s**4 + s**2)"])
def test_an_exponential_that_grows_along_vertical_lines_has_no_rate(text):
    with pytest.raises(NoAnswer):
        closed_form(text).decay_rates()


# A term, the abscissa of the line, and a height of at least 8.
LINES = """
s**s | 1 | 8
1/(1 + sin(s)/10**9) | -11/7 | 107/5
1/(s - s) | 1 | 8
sin(s - s + 1) | 1 | 8
I*gamma(s) | 1 | 8
polygamma(0, s) | 1 | 8
erfc(s) | 1 | 8
zeta(1 + s/1000) | 0 | 8
zeta_derivative(-1, s, 1) | 2 | 8
zeta_derivative(0, s, -1/2) | 2 | 8
"""


@pytest.mark.parametrize(("text", "abscissa", "height"), rows(LINES))
def test_an_envelope_is_refused_or_holds(text, abscissa, height):
    with suppress(NoAnswer):
        factor, power, rate = map(float, _Line(S, fmpq(abscissa), 8).bound(formula(text), 1))
        size = abs(value(text, s=f"{abscissa} + I*{height}"))
        assert size <= factor * value("t**p*exp(r*t)", t=height, p=power, r=rate)


MIXED = """
tan(-z) |
tan(2 + z) |
atan(-z) |
LambertW(z) |
exp(z) - exp(z**2) |
(exp(z) - 2)**2 |
log(1 + z) |
log(exp(z)*(1 + z)) |
log(1/(1 - z)**3 + 100) |
log(1/(1 - z) - 1/2) |
1/(a - z) | a < 0
1/(a - z) | a != 0
"""


@pytest.mark.parametrize(("text", "where"), rows(MIXED))
def test_a_sign_of_coefficients_is_refused_or_right(text, where):
    with suppress(NoAnswer):
        sign = CoefficientSigns(Context(conditions(where)), Z).of(formula(text))
        assert all(sign * coefficient(f"Coeff({text}, z, {n})", a=-1) > -1e-30 for n in (1, 2, 3, 4, 5, 30))


def test_an_undefined_term_has_no_sign_of_coefficients():
    with pytest.raises(NoAnswer):
        CoefficientSigns(Context(), Z).of(formula("LambertW(-z, -1)"))


def test_the_cut_of_one_branch_is_not_that_of_another():
    with pytest.raises(NoAnswer):
        critical_parts(formula("LambertW(-1/10, z)"), Z)


# A term with a singularity that is not listed, the radius, the modulus of a listed positive point, and the conditions.
SINGULAR = """
1/(z + 1/(1 - 2*z)) | 3/4 | 1/2 |
1/(exp(z) - 1) | 7 | |
1/(1 + a*z + z**2) | 2 | |
1/(2 - exp(z)*cos(z)) | r | | r > 0
sqrt((1 - z)**a) | 1 | 1 | a > 0
sqrt(1 - a*z - (1 - a)*z**2) | 1 | 1 | 0 <= a <= 1
"""


@pytest.mark.parametrize(("text", "radius", "modulus", "where"), rows(SINGULAR))
def test_a_disc_holds_no_singularity_but_those_listed(text, radius, modulus, where):
    disc = Disc(Context(conditions(where)), Z, formula(radius), (Polar(*terms(modulus, "0")),) if modulus else ())
    with pytest.raises(NoAnswer):
        disc.require_analytic(formula(text))
