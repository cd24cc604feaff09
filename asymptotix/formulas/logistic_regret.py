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
    certificate_sha256='df8313eb119d021a66829942aefe69fc37aa486e6312e6a76d60c7919e73eeaa',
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
    certificate_sha256='5008354c5cb50f89acfe0a475707ffa4b6b5513152f5d21e8be0e99ea551f4e6',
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
    certificate_sha256='6581102c359be1f192da2ca35b92582293921a089a4bae8c5e0906425fecb3e6',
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
    certificate_sha256='79e52f70a15c1683da69a60acb154d08ac29c51e07f0958254b0a95fc582bcfe',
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
    certificate_sha256='c37f226a3620eecb43639a12caa3e2eb4af4e8631ab37b2921b7a4696cdd415f',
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
    certificate_sha256='da5f6da0974c48565f29279b452fd7760b81385ca73cd11726d4da485405506d',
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
    certificate_sha256='e596921e7a62602b31f638d3a948a6de39de31e437325cc87dec63b53c327373',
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
    certificate_sha256='512e734d3125959b8f1e311ffb55f8088eebe2c64fc567f6c9e22677eb67c471',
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
    certificate_sha256='130f6caaa7f33e2b858beccab5c37a5eaed879da9a449f3fec05da0e48a0f7f3',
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
    certificate_sha256='5efe13cf9a8af38304db06713b1e278f480692f38d308c1780f034e3e361525b',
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
    certificate_sha256='9f076d54d5581c2549382e01c4ab9d1c8615ff4661eba16ab9cbc6dbeccd5805',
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
    certificate_sha256='2068068ea1b64d89680bd43cc69a7cc637e39b7fd0195b9383d5a2832ff1a918',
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
    certificate_sha256='b98ff9557471be91fea54702bba647afc4251a245a4acc344575219a8f5ff474',
    limit='n -> oo',
    remainder_text='1/n**(3/2)',
    tests=lambda n: [np.mod(n, 1) == 0, n > 0],
    compute=lambda n: np.sqrt(2) * np.sqrt(n) / np.sqrt(np.pi) - 2 / 3 + np.sqrt(2) / 3 / np.sqrt(np.pi) / np.sqrt(n),
)
