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

s_d_expansion = Formula(
    lemma='logistic-regret/sphere-mass-large-d',
    statement='s_d == sqrt(2)*sqrt(pi)/(2*sqrt(d)) + sqrt(2)*sqrt(pi)/(8*d**(3/2)) + O(1/d**(5/2)) as d -> oo, where d in Integers, d >= 2',
    text='sqrt(2)*sqrt(pi)/(2*sqrt(d)) + sqrt(2)*sqrt(pi)/(8*d**(3/2))',
    symbols=('d',),
    conditions=('d in Integers', 'd >= 2', 'd > 0'),
    status='proved',
    certificate_sha256='3d4845ee46e00eb9fa95c8505545dc0a0934424ed044285983913d7a8ba26593',
    limit='d -> oo',
    remainder_text='1/d**(5/2)',
    tests=lambda d: [np.mod(d, 1) == 0, d >= 2, d > 0],
    compute=lambda d: np.sqrt(2) * np.sqrt(np.pi) / 2 / np.sqrt(d) + np.sqrt(2) * np.sqrt(np.pi) / 8 / np.float_power(d, 3 / 2),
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
    statement='I(w) == pi**2/(12*s_d*w) - 7*pi**4*(d - 2)/(720*s_d*w**3) + O(1/w**5) as w -> oo with d fixed, where d in Integers, d >= 2',
    text='pi**(3/2)*gamma((d + 1)/2)/(6*gamma(d/2)*w) - 7*pi**(7/2)*(d - 2)*gamma((d + 1)/2)/(360*gamma(d/2)*w**3)',
    symbols=('d', 'w'),
    conditions=('d in Integers', 'd >= 2', 'w > 0'),
    status='proved',
    certificate_sha256='55a98c5b550eda52382371e0db45ac9807e1100ba84d1c7ff1fab4e67cd47274',
    limit='w -> oo',
    remainder_text='1/w**5',
    tests=lambda d, w: [np.mod(d, 1) == 0, d >= 2, w > 0],
    compute=lambda d, w: np.float_power(np.pi, 3 / 2) * gamma_quotient([(d + 1) / 2], [d / 2]) / 6 / w - 7 * np.float_power(np.pi, 7 / 2) * (d - 2) * gamma_quotient([(d + 1) / 2], [d / 2]) / 360 / np.float_power(w, 3),
)

J_expansion = Formula(
    lemma='logistic-regret/J-expansion',
    statement='J(w) == 1/(s_d*w) - (d - 2)/(s_d*w**3) + O(1/w**5) as w -> oo with d fixed, where d in Integers, d >= 2',
    text='2*gamma((d + 1)/2)/(sqrt(pi)*gamma(d/2)*w) - 2*(d - 2)*gamma((d + 1)/2)/(sqrt(pi)*gamma(d/2)*w**3)',
    symbols=('d', 'w'),
    conditions=('d in Integers', 'd >= 2', 'w > 0'),
    status='proved',
    certificate_sha256='cff87d0ac7a5c173560bdd1bf869cc940ab22b31cc6c5b19178196e7a68cb5a1',
    limit='w -> oo',
    remainder_text='1/w**5',
    tests=lambda d, w: [np.mod(d, 1) == 0, d >= 2, w > 0],
    compute=lambda d, w: 2 * gamma_quotient([(d + 1) / 2], [d / 2]) / np.sqrt(np.pi) / w - 2 * (d - 2) * gamma_quotient([(d + 1) / 2], [d / 2]) / np.sqrt(np.pi) / np.float_power(w, 3),
)

sigmoid_expansion = Formula(
    lemma='logistic-regret/P-expansion',
    statement='G(w) == 1 - log(2)/(s_d*w) + 3*(d - 2)*zeta(3)/(4*s_d*w**3) + O(1/w**5) as w -> oo with d fixed, where d in Integers, d >= 2',
    text='1 - 2*gamma((d + 1)/2)*log(2)/(sqrt(pi)*gamma(d/2)*w) + 3*(d - 2)*gamma((d + 1)/2)*zeta(3)/(2*sqrt(pi)*gamma(d/2)*w**3)',
    symbols=('d', 'w'),
    conditions=('d in Integers', 'd >= 2', 'w > 0'),
    status='proved',
    certificate_sha256='2482651df01caf1cae5df8b6e9f43b206513766d250cc451fd2906a8eefd53ae',
    limit='w -> oo',
    remainder_text='1/w**5',
    tests=lambda d, w: [np.mod(d, 1) == 0, d >= 2, w > 0],
    compute=lambda d, w: 1 - 2 * np.log(2) * gamma_quotient([(d + 1) / 2], [d / 2]) / np.sqrt(np.pi) / w + 3 * (d - 2) * special.zeta(3) * gamma_quotient([(d + 1) / 2], [d / 2]) / 2 / np.sqrt(np.pi) / np.float_power(w, 3),
)

shifted_sigmoid_expansion = Formula(
    lemma='logistic-regret/Q-expansion',
    statement='Q(u*w, w) == (polygamma(0, (u + 1)/2) - polygamma(0, u/2))/(2*s_d*w) + O(1/w**3) as w -> oo with u fixed, where d in Integers, d >= 2, 1/2 <= u <= 2',
    text='(polygamma(0, (u + 1)/2) - polygamma(0, u/2))*gamma((d + 1)/2)/(sqrt(pi)*gamma(d/2)*w)',
    symbols=('d', 'u', 'w'),
    conditions=('d in Integers', 'd >= 2', '1/2 <= u', 'u <= 2', 'w > 0'),
    status='proved',
    certificate_sha256='b5c368158e23db3136380d66531bcf6febed9bb7baa70d9d430305a81b1ef7e4',
    limit='w -> oo',
    remainder_text='1/w**3',
    tests=lambda d, u, w: [np.mod(d, 1) == 0, d >= 2, 1 / 2 <= u, u <= 2, w > 0],
    compute=lambda d, u, w: (special.polygamma(0, (u + 1) / 2) - special.polygamma(0, u / 2)) * gamma_quotient([(d + 1) / 2], [d / 2]) / np.sqrt(np.pi) / w,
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

h_expansion = Formula(
    lemma='logistic-regret/h-expansion',
    statement='h(xi) == zeta(3)*xi**2/8 + O(xi**3) as xi -> 0+',
    text='zeta(3)*xi**2/8',
    symbols=('xi',),
    conditions=('xi > 0',),
    status='proved',
    certificate_sha256='ae2c30fe529ce1f0280eee1408705cd1a9ae9767aa540465d0ca4ff07ff8ebe2',
    limit='xi -> 0+',
    remainder_text='xi**3',
    tests=lambda xi: [xi > 0],
    compute=lambda xi: special.zeta(3) * np.float_power(xi, 2) / 8,
)

small_k_expansion = Formula(
    lemma='logistic-regret/small-k-sum',
    statement='Sum(k**k*exp(-k)/factorial(k), (k, 1, n)) == sqrt(2)*sqrt(n)/sqrt(pi) - 2/3 + sqrt(2)/(3*sqrt(pi)*sqrt(n)) + O(1/n**(3/2)) as n -> oo, where n in Integers',
    text='sqrt(2)*sqrt(n)/sqrt(pi) - 2/3 + sqrt(2)/(3*sqrt(pi)*sqrt(n))',
    symbols=('n',),
    conditions=('n in Integers', 'n > 0'),
    status='proved',
    certificate_sha256='7507fb569b16363f60e788b3a213b983f7b0cdc21a9e0cb58fff968c8eba1ee1',
    limit='n -> oo',
    remainder_text='1/n**(3/2)',
    tests=lambda n: [np.mod(n, 1) == 0, n > 0],
    compute=lambda n: np.sqrt(2) * np.sqrt(n) / np.sqrt(np.pi) - 2 / 3 + np.sqrt(2) / 3 / np.sqrt(np.pi) / np.sqrt(n),
)
