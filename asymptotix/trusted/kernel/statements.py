"""What a theorem can say. Each statement is made for every point that the theorem's hypotheses allow."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from asymptotix.errors import NoAnswer
from asymptotix.trusted.language.conditions import Approach, Relation
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.sorts import TRUTH, IllSorted
from asymptotix.trusted.language.terms import INFINITY, MINUS_INFINITY, Term, make, substitute

# A term that may be a general one. No rule about real numbers takes it.
Expression = Annotated[Term, "general"]
SymbolName = Annotated[str, "name"]
Values = tuple[tuple[SymbolName, Expression], ...]


@dataclass(frozen=True)
class Rewrite:
    """Wherever `replacement` is defined, `term` is defined and equal to it."""

    term: Term
    replacement: Term


@dataclass(frozen=True)
class Undefined:
    term: Term


@dataclass(frozen=True)
class Bounds:
    """`term` is defined and real, and lies weakly between `lower` and `upper`, which are defined."""

    term: Term
    lower: Term
    upper: Term


@dataclass(frozen=True)
class Estimate:
    """All three terms are defined and real, and `|function - main| <= error`."""

    function: Term
    main: Term
    error: Term

    @property
    def relation(self) -> Relation:
        return Relation(make("Abs", self.function - self.main), "<=", self.error)


@dataclass(frozen=True)
class Diverges:
    """The binder has no finite value. With `direction` 1 or -1, it diverges upward or downward."""

    term: Term
    direction: int


@dataclass(frozen=True)
class Threshold:
    """The relation holds throughout if `constant` is `valid`, and fails somewhere for each value beyond `limit`.

    Beyond means below if `least`, and otherwise above.
    """

    relation: Relation
    constant: Term
    valid: Term
    limit: Term
    least: bool


@dataclass(frozen=True)
class Asymptotic:
    """Near the limit, all three terms are defined and `|function - main| <= C*|order|`.

    C and the neighbourhood may depend on the other symbols. Each of `waves` is real and bounded there.
    """

    function: Term
    main: Term
    order: Term
    approach: Approach
    waves: tuple[Term, ...] = ()

    @property
    def free(self) -> frozenset[str]:
        parts = (self.function, self.main, self.order, self.approach.point)
        return frozenset().union(*(part.free for part in parts)) - self.approach.variable.free

    def substitute(self, values: Mapping[str, Term]) -> Asymptotic:
        """The statement at constant values of the other symbols."""
        old = self.approach
        values = {name: value for name, value in values.items() if name != old.variable.name}
        function, main, order, point = (
            substitute(t, values) for t in (self.function, self.main, self.order, old.point)
        )
        return Asymptotic(function, main, order, Approach(old.variable, point, old.side))


@dataclass(frozen=True)
class Exceeds:
    """`|function - main|/|order|` tends to infinity, so the bound is false."""

    bound: Asymptotic


@dataclass(frozen=True)
class BigO:
    """For some C >= 0 that depends only on the symbols `depends_on`, `|function| <= C*order` at every allowed point."""

    function: Term
    order: Term
    depends_on: tuple[Term, ...]

    def inequality(self, constant: Term) -> Relation:
        return Relation(make("Abs", self.function), "<=", constant * self.order)


@dataclass(frozen=True)
class Strip:
    """The complex numbers whose real part lies strictly between the ends, which may be infinite."""

    left: Term = MINUS_INFINITY
    right: Term = INFINITY


@dataclass(frozen=True)
class Transform:
    """`formula`, in `argument`, is the Mellin transform of the real `function` of `variable`.

    The integral converges in `strip`, where it equals the formula with its removable singularities filled. The
    function may be undefined at finitely many points. The other fields say more, for the use of rules:

    - The formula is meromorphic in `reach`, and its poles there mirror the function. That is, for each c in `reach`
      that is no pole, take from the function the residues of `formula*variable**(-argument)` between c and the strip,
      with the signs of the mapping theorem: what is left has a Mellin integral that converges at c.
    - For c in `absolute` too, that integral converges absolutely.
    - If `regular`, the function is continuous for all positive values, and for those c what is left is at most a
      constant times `variable**(-c)`.
    """

    function: Term
    variable: Term
    argument: Term
    formula: Term
    strip: Strip
    reach: Strip
    absolute: Strip
    regular: bool


@dataclass(frozen=True)
class Conjunction:
    """Its text has one scope for all the parts: their limits, or what their constants depend on."""

    parts: tuple[Relation | Asymptotic | BigO, ...]

    def __post_init__(self) -> None:
        if len({isinstance(part, Asymptotic) for part in self.parts}) != 1:
            raise NoAnswer("a conjunction has parts, and either all or none are near a limit")
        if len({part.depends_on for part in self.parts if isinstance(part, BigO)}) > 1:
            raise NoAnswer("the constants of the parts depend on different symbols")


@dataclass(frozen=True)
class Sequent:
    """Whatever the symbols stand for, the conclusion is true if the hypotheses are. The label means nothing."""

    hypotheses: tuple[Expression, ...]
    conclusion: Expression
    label: str = ""

    def __post_init__(self) -> None:
        for proposition in (*self.hypotheses, self.conclusion):
            if sort_of(proposition) != TRUTH:
                raise IllSorted("a proposition is missing", proposition)


Assertion = Sequent | Relation | Asymptotic | Conjunction | Transform | Threshold | BigO
Point = tuple[tuple[str, Term], ...]


@dataclass(frozen=True)
class Holds:
    """The claim is true, and the hypotheses allow the point."""

    claim: Assertion
    point: Point


@dataclass(frozen=True)
class Fails:
    """The hypotheses allow the point, and the claim is false there.

    Against a `BigO`, the point may move with one new symbol, which grows through the integers.
    """

    claim: Assertion
    point: Point


@dataclass(frozen=True)
class FailsIn(Fails):
    """The sequent is false in a finite instance, which takes the place of a point."""

    dimension: int
    values: Values


Statement = Assertion | FailsIn | Rewrite | Undefined | Bounds | Estimate | Diverges | Exceeds | Holds | Fails


def parts_of(claim: Assertion) -> tuple[Sequent | Relation | Asymptotic | Transform | Threshold | BigO, ...]:
    return claim.parts if isinstance(claim, Conjunction) else (claim,)
