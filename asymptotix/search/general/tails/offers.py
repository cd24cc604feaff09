"""The two layers of the search for a tail bound, and what passes between them.

The outer layer knows events, and nothing of why a variable concentrates. It covers the goal's event by a few `Tail`s,
each `variable >= level` (`covers.py`), takes union bounds (`concentration.py`), and picks the tilt (`tilts.py`).

The inner layer is the list in `providers.py`. A provider is a function from a reasoner and a `Tail` to offers, and
yields none at once if the variable is not of its kind. An offer states a formula, which must be cheap to find. Its
`prove` is called only when that formula is known to be good enough, and may raise `NoAnswer`.

| Offer | Its `prove` gives |
| --- | --- |
| `Bound(value, prove)` | `P(tail.event) <= value` |
| `Tilted(growth, prove)` | for the reasoner and a tilt t that the curve allows, one of the two facts below |

    E(exp(t*tail.variable)) <= exp(growth.at(t))
    P(tail.event) <= exp(growth.at(t) - t*tail.level)

The first is enough for a tail with no `ranges`, whose `given` events are then left out. The second is for a maximal
inequality, or one that uses the `given` events. An exponent may have any form that algebra shows to be no larger.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from asymptotix.search.general.facts import Fact
from asymptotix.search.general.outcomes import chance_of
from asymptotix.search.general.reasoner import Reasoner
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.language.propositions import TRUE, all_of, applied, compare, exists
from asymptotix.trusted.language.sorts import CHANCE
from asymptotix.trusted.language.terms import Term, make


@dataclass(frozen=True)
class Piece:
    """The event that a condition on the outcome holds for some indices in the `ranges`, the outermost first.

    The outcome and the indices are new to the reasoner, which assumes nothing of them.
    """

    outcome: Term
    condition: Term
    ranges: tuple[Span, ...]

    @property
    def event(self) -> Term:
        event = self.condition
        for span in reversed(self.ranges):
            event = exists(span.variable, span.inside, event)
        return event

    @property
    def chance(self) -> Term:
        return chance_of(self.event, self.outcome)


@dataclass(frozen=True)
class Tail(Piece):
    """Its condition is `variable >= level` and the `given` events. The level is not random.

    Sums over one range are one `Sum`, with their signs inside it. A factor of known sign, such as 1/n, is divided out.
    """

    variable: Term
    level: Term
    given: tuple[Term, ...]


@dataclass(frozen=True)
class Gaussian:
    """That of Hoeffding's and Azuma's inequalities."""

    def at(self, t: Term) -> Term:
        return t**2 / 2

    def allows(self, t: Term) -> Term:
        return compare(t, ">")


@dataclass(frozen=True)
class Limited(Gaussian):
    """That of a sub-exponential variable."""

    scale: Term

    def allows(self, t: Term) -> Term:
        return all_of(compare(t, ">"), compare(self.scale * t, "<", 1))


@dataclass(frozen=True)
class Gamma(Limited):
    """That of Bernstein's inequality."""

    def at(self, t: Term) -> Term:
        return t**2 / (2 * (1 - self.scale * t))


@dataclass(frozen=True)
class Poisson(Gaussian):
    """That of Bennett's and Freedman's inequalities. It is also weakened to the others."""

    jump: Term

    def at(self, t: Term) -> Term:
        return (make("exp", t * self.jump) - 1 - t * self.jump) / self.jump**2


@dataclass(frozen=True)
class Formula(Gaussian):
    """Any other. Both parts are functions of the tilt."""

    function: Term
    domain: Term | None = None

    def at(self, t: Term) -> Term:
        return applied(self.function, t)

    def allows(self, t: Term) -> Term:
        return all_of(compare(t, ">"), TRUE if self.domain is None else applied(self.domain, t))


Curve = Gaussian | Limited | Gamma | Poisson | Formula


@dataclass(frozen=True)
class Growth:
    """A bound on the logarithm of a moment generating function. For most curves, `size` bounds the variance."""

    mean: Term
    size: Term
    curve: Curve = Gaussian()

    def at(self, t: Term) -> Term:
        return t * self.mean + self.size * self.curve.at(t)


@dataclass(frozen=True)
class Bound:
    value: Term
    prove: Callable[[Reasoner], Fact]


@dataclass(frozen=True)
class Tilted:
    growth: Growth
    prove: Callable[[Reasoner, Term], Fact]


Provider = Callable[[Reasoner, Tail], Iterable[Bound | Tilted]]


def is_plain_mean(term: Term) -> bool:
    return term.head == "Mean" and term.outer == (CHANCE,)
