"""Facts about entropy, and the inequalities between numbers that are summed to compare divergences."""

from asymptotix.search.library.entry import Entry

_TERM = "D = xlogy(a, a) - xlogy(a, b)"
_MASSES = "a >= 0, b > 0"
_TANGENT = "the tangent of the logarithm"


INFORMATION = {
    "tangent": Entry(
        _TANGENT,
        "a*t <= D - a + b*exp(t)",
        _MASSES,
        _TERM,
        """Implies(a > 0, log(b*exp(t)/a) <= b*exp(t)/a - 1 and D == a*t - a*log(b*exp(t)/a))
        Implies(a <= 0, D == 0)""",
    ),
    "scaled_tangent": Entry(
        "the Donsker-Varadhan inequality",
        "a*(t - log(s)) <= D - a + b*exp(t)/s",
        f"{_MASSES}, s > 0",
        _TERM,
        "a*(t - log(s)) <= D - a + b*exp(t - log(s)) by tangent(t = t - log(s))",
    ),
    "two_tangents": Entry(
        "the data processing inequality",
        "a*(f*log(u) + (1 - f)*log(v)) <= D - a + b*(f*u + (1 - f)*v)",
        f"{_MASSES}, u > 0, v > 0, 0 <= f <= 1",
        _TERM,
        """a*log(u) <= D - a + b*u by tangent(t = log(u))
        a*log(v) <= D - a + b*v by tangent(t = log(v))""",
    ),
    "affinity_term": Entry(
        "Jensen's inequality",
        "2*a*(1 + t) <= D + 2*exp(t)*sqrt(a*b)",
        _MASSES,
        f"{_TERM}; r = exp(t)*sqrt(a*b)/a",
        """Implies(a > 0, r > 0 and log(r) <= r - 1 and D == 2*a*(t - log(r)))
        Implies(a <= 0, D == 0)""",
    ),
    "chi_square_term": Entry(
        "Jensen's inequality",
        "D <= a*(log(s) - 1) + a**2/(b*s)",
        f"{_MASSES}, s > 0",
        f"{_TERM}; r = a/(b*s)",
        """Implies(a > 0, log(r) <= r - 1 and D == a*(log(s) + log(r)))
        Implies(a <= 0, D == 0)""",
    ),
    "pinsker_term": Entry(
        "Pinsker's inequality",
        "0 <= D - a + b and Abs(a - b)**2 <= (2*a + 4*b)/3*(D - a + b)",
        _MASSES,
        f"{_TERM}; h(r) = r*log(r) - r + 1",
        """ForAll((r - 1)**2 <= (2*r + 4)/3*h(r), r, r > 0)
        Implies(a > 0, (a/b - 1)**2 <= (2*(a/b) + 4)/3*h(a/b)) at a/b
        Implies(a > 0, D - a + b == b*h(a/b))
        Implies(a <= 0, D == 0)""",
    ),
    "dominated_term": Entry(
        "the monotonicity of the logarithm",
        "D <= -a*log(c)",
        f"{_MASSES}, c > 0, c*a <= b",
        _TERM,
        """Implies(a > 0, log(c*a/b) <= 0 and D == a*(log(c*a/b) - log(c)))
        Implies(a <= 0, D == 0)""",
    ),
    "root_terms": Entry(
        "the difference of two squares",
        "0 <= a + b - 2*g <= Abs(a - b) and 0 <= g and Abs(a - b)**2 == (a + b - 2*g)*(a + b + 2*g)",
        "a >= 0, b >= 0",
        "g = sqrt(a*b)",
    ),
    "bounded_term": Entry(
        "the bound on a change of the mean", "(a - b)*(f - (l + h)/2) <= (h - l)/2*Abs(a - b)", "l <= f <= h"
    ),
    "overlap_term": Entry(
        "Le Cam's inequality",
        "c*(a + b - Abs(a - b))/2 <= a*f + b*g",
        "a >= 0, b >= 0, f >= 0, g >= 0, f + g >= c",
    ),
    "mixture_term": Entry(
        "the convexity of relative entropy",
        "xlogy(a, a) - xlogy(a, S/n) <= Sum(xlogy(a, a) - xlogy(a, b(i)), i)/n",
        "a >= 0, b(i) > 0, n >= 1",
        "for i from 1 to n; function b(i); S = Sum(b(i), i)",
        """let for j from 1 to n
        S > 0
        ForAll(xlogy(a, y) <= xlogy(a, z) + a*(y/z - 1), y, z, y > 0 and z > 0)
        xlogy(a, b(j)) <= xlogy(a, S/n) + a*(b(j)/(S/n) - 1) at b(j), S/n
        Sum(xlogy(a, S/n) + a*(b(j)/(S/n) - 1), j) == n*xlogy(a, S/n)
        Sum(xlogy(a, b(j)), j) <= Sum(xlogy(a, S/n) + a*(b(j)/(S/n) - 1), j)
        Sum(xlogy(a, a) - xlogy(a, b(j)), j) == n*xlogy(a, a) - Sum(xlogy(a, b(j)), j)""",
    ),
}
