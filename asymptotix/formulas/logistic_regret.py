"""The proved results of logistic-regret. Written by `asymptotix formulas`: do not edit."""

# fmt: off
# ruff: noqa

import numpy as np
from scipy import special

from asymptotix.formulas.formula import Formula, gamma_quotient

s_d = Formula(
    lemma='logistic-regret/sphere-mass',
    statement='Integral(cos(t)**(d - 1), (t, 0, pi/2)) == sqrt(pi)*gamma(d/2)/(2*gamma((d + 1)/2)), where d in Integers, d >= 2',
    text='sqrt(pi)*gamma(d/2)/(2*gamma((d + 1)/2))',
    symbols=('d',),
    conditions=('d in Integers', 'd >= 2'),
    status='proved',
    certificate_sha256='2993dbfe568a75f74d1eec0650c16d1db5a665d22591594a17db03872d31720c',
    tests=lambda d: [np.mod(d, 1) == 0, d >= 2],
    compute=lambda d: np.sqrt(np.pi) * gamma_quotient([d / 2], [(d + 1) / 2]) / 2,
)

beta_integral = Formula(
    lemma='logistic-regret/beta-integral',
    statement='Integral(sin(t)**s*cos(t)**(d - 1), (t, 0, pi/2)) == gamma((s + 1)/2)*gamma(d/2)/(2*gamma((d + s + 1)/2)), where d in Integers, d >= 2, s > -1',
    text='gamma((s + 1)/2)*gamma(d/2)/(2*gamma((d + s + 1)/2))',
    symbols=('d', 's'),
    conditions=('d in Integers', 'd >= 2', 's > -1'),
    status='proved',
    certificate_sha256='bffa74475a562fdbb52ea82c8906164c53077ea6685af7ab6fbff0643abea3be',
    tests=lambda d, s: [np.mod(d, 1) == 0, d >= 2, s > -1],
    compute=lambda d, s: gamma_quotient([(s + 1) / 2, d / 2], [(d + s + 1) / 2]) / 2,
)

L_transform = Formula(
    lemma='logistic-regret/L-transform',
    statement='Mellin(L(x), x, s) == gamma(s)*(1 - 2**(-s))*zeta(s + 1) for re(s) > 0',
    text='gamma(s)*(1 - 2**(-s))*zeta(s + 1)',
    symbols=('s',),
    conditions=(),
    status='proved',
    certificate_sha256='6ba473e5a6c59352127b5907df1e0c1a6480fc6489555da9d69e153eb4695094',
    argument='s',
    strip_text=('0', 'oo'),
    tests=lambda s: [],
    compute=lambda s: (1 - np.float_power(2, -s)) * special.zeta(s + 1) * gamma_quotient([s], []),
)

I_transform = Formula(
    lemma='logistic-regret/I-transform',
    statement='Mellin(I(w), w, s) == 2**(-s)*(2**s - 1)*gamma((1 - s)/2)*gamma((d + 1)/2)*gamma(s)*zeta(s + 1)/(sqrt(pi)*gamma((d - s + 1)/2)) for 0 < re(s) < 1, where d in Integers, d >= 2',
    text='2**(-s)*(2**s - 1)*gamma((1 - s)/2)*gamma((d + 1)/2)*gamma(s)*zeta(s + 1)/(sqrt(pi)*gamma((d - s + 1)/2))',
    symbols=('d', 's'),
    conditions=('d in Integers', 'd >= 2'),
    status='proved',
    certificate_sha256='d5edf8189a38583e5ce2c1761f40624f0bb509dd0d35e59b4abf705ac8f6cb13',
    argument='s',
    strip_text=('0', '1'),
    tests=lambda d, s: [np.mod(d, 1) == 0, d >= 2],
    compute=lambda d, s: (np.float_power(2, s) - 1) * special.zeta(s + 1) * gamma_quotient([(1 - s) / 2, (d + 1) / 2, s], [(d - s + 1) / 2], [(2, -s)]) / np.sqrt(np.pi),
)

J_transform = Formula(
    lemma='logistic-regret/J-transform',
    statement='Mellin(J(w), w, s) == gamma((1 - s)/2)*gamma((d + 1)/2)*gamma(s)/(sqrt(pi)*gamma((d - s + 1)/2)) for 0 < re(s) < 1, where d in Integers, d >= 2',
    text='gamma((1 - s)/2)*gamma((d + 1)/2)*gamma(s)/(sqrt(pi)*gamma((d - s + 1)/2))',
    symbols=('d', 's'),
    conditions=('d in Integers', 'd >= 2'),
    status='proved',
    certificate_sha256='48ab89e471b22f8bdce700dd4d2237b22f10cc00051a10d711d137571d38a522',
    argument='s',
    strip_text=('0', '1'),
    tests=lambda d, s: [np.mod(d, 1) == 0, d >= 2],
    compute=lambda d, s: gamma_quotient([(1 - s) / 2, (d + 1) / 2, s], [(d - s + 1) / 2]) / np.sqrt(np.pi),
)

I_expansion = Formula(
    lemma='logistic-regret/I-expansion',
    statement='I(w) == pi**2/(12*s_d*w) - 7*pi**4*(d - 2)/(720*s_d*w**3) + O(1/w**5) as w -> oo, where d in Integers, d >= 2',
    text='pi**(3/2)*gamma((d + 1)/2)/(6*gamma(d/2)*w) - 7*pi**(7/2)*(d - 2)*gamma((d + 1)/2)/(360*gamma(d/2)*w**3)',
    symbols=('d', 'w'),
    conditions=('d in Integers', 'd >= 2', 'w > 0'),
    status='proved',
    certificate_sha256='c7a73e9291021674d3c7e627f15dc482b903d943e311f04075e911181a059097',
    limit='w -> oo',
    remainder_text='1/w**5',
    tests=lambda d, w: [np.mod(d, 1) == 0, d >= 2, w > 0],
    compute=lambda d, w: np.float_power(np.pi, 3 / 2) * gamma_quotient([(d + 1) / 2], [d / 2]) / 6 / w - 7 * np.float_power(np.pi, 7 / 2) * (d - 2) * gamma_quotient([(d + 1) / 2], [d / 2]) / 360 / np.float_power(w, 3),
)

J_expansion = Formula(
    lemma='logistic-regret/J-expansion',
    statement='J(w) == 1/(s_d*w) - (d - 2)/(s_d*w**3) + O(1/w**5) as w -> oo, where d in Integers, d >= 2',
    text='2*gamma((d + 1)/2)/(sqrt(pi)*gamma(d/2)*w) - 2*(d - 2)*gamma((d + 1)/2)/(sqrt(pi)*gamma(d/2)*w**3)',
    symbols=('d', 'w'),
    conditions=('d in Integers', 'd >= 2', 'w > 0'),
    status='proved',
    certificate_sha256='913891f29839fc301187fdf019fcf5da90143c89044929f5d3e3bf286f9d22ad',
    limit='w -> oo',
    remainder_text='1/w**5',
    tests=lambda d, w: [np.mod(d, 1) == 0, d >= 2, w > 0],
    compute=lambda d, w: 2 * gamma_quotient([(d + 1) / 2], [d / 2]) / np.sqrt(np.pi) / w - 2 * (d - 2) * gamma_quotient([(d + 1) / 2], [d / 2]) / np.sqrt(np.pi) / np.float_power(w, 3),
)

orthant_integral = Formula(
    lemma='logistic-regret/orthant-integral',
    statement='Integral(y**(k - 1)*exp(-sqrt(c*y)), (y, 0, oo))/factorial(k - 1) == 2*c**(-k)*gamma(2*k)/gamma(k), where c > 0, k in Integers, k >= 1',
    text='2*c**(-k)*gamma(2*k)/gamma(k)',
    symbols=('c', 'k'),
    conditions=('c > 0', 'k in Integers', 'k >= 1'),
    status='proved',
    certificate_sha256='4273fa2f5cf0e71d51c05308618195a4b313c96fa5d2d27507d32bf05630dfbf',
    tests=lambda c, k: [c > 0, np.mod(k, 1) == 0, k >= 1],
    compute=lambda c, k: 2 * gamma_quotient([2 * k], [k], [(c, -k)]),
)

sigmoid_expansion = Formula(
    lemma='logistic-regret/P-expansion',
    statement='P(w) == 1 - log(2)/(s_d*w) + 3*(d - 2)*zeta(3)/(4*s_d*w**3) + O(1/w**5) as w -> oo, where d in Integers, d >= 2',
    text='1 - 2*gamma((d + 1)/2)*log(2)/(sqrt(pi)*gamma(d/2)*w) + 3*(d - 2)*gamma((d + 1)/2)*zeta(3)/(2*sqrt(pi)*gamma(d/2)*w**3)',
    symbols=('d', 'w'),
    conditions=('d in Integers', 'd >= 2', 'w > 0'),
    status='proved',
    certificate_sha256='502e1cb54757ca322f903c5516d824e2889cdd290e33d71e22eed5b22a3543f0',
    limit='w -> oo',
    remainder_text='1/w**5',
    tests=lambda d, w: [np.mod(d, 1) == 0, d >= 2, w > 0],
    compute=lambda d, w: 1 - 2 * np.log(2) * gamma_quotient([(d + 1) / 2], [d / 2]) / np.sqrt(np.pi) / w + 3 * (d - 2) * special.zeta(3) * gamma_quotient([(d + 1) / 2], [d / 2]) / 2 / np.sqrt(np.pi) / np.float_power(w, 3),
)

shifted_sigmoid_expansion = Formula(
    lemma='logistic-regret/Q-expansion',
    statement='Q(u*w, w) == (polygamma(0, (u + 1)/2) - polygamma(0, u/2))/(2*s_d*w) + O(1/w**3) as w -> oo, where d in Integers, d >= 2, 1/2 <= u <= 2',
    text='(polygamma(0, (u + 1)/2) - polygamma(0, u/2))*gamma((d + 1)/2)/(sqrt(pi)*gamma(d/2)*w)',
    symbols=('d', 'u', 'w'),
    conditions=('d in Integers', 'd >= 2', '1/2 <= u', 'u <= 2', 'w > 0'),
    status='proved',
    certificate_sha256='1e27c6a08d869fd0f9e275069f42ffa5a21f758fcaeebe86472f4ba6b5aaad64',
    limit='w -> oo',
    remainder_text='1/w**3',
    tests=lambda d, u, w: [np.mod(d, 1) == 0, d >= 2, 1 / 2 <= u, u <= 2, w > 0],
    compute=lambda d, u, w: (special.polygamma(0, (u + 1) / 2) - special.polygamma(0, u / 2)) * gamma_quotient([(d + 1) / 2], [d / 2]) / np.sqrt(np.pi) / w,
)
