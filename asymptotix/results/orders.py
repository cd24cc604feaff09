"""What `big_o` returns."""

from functools import cached_property
from typing import Any

from asymptotix.display.culprits import culprits, followers
from asymptotix.display.prose import Style, equations
from asymptotix.display.verdicts import described
from asymptotix.results.verdicts import Verdict
from asymptotix.trusted.analysis.language import parser
from asymptotix.trusted.kernel.statements import Assertion, BigO
from asymptotix.trusted.language.parser import STORED
from asymptotix.trusted.language.terms import Term, symbol


class OrderBound(Verdict):
    """The result of `big_o`: a constant if it is proved, and a path or a point if it is refuted."""

    claim: BigO

    @cached_property
    def constant_term(self) -> Term | None:
        if not self or self.certificate is None:
            return None
        (step,) = (step for step in self.certificate["steps"] if step["rule"] == "explicit-constant")
        return parser(step["arguments"]["constant"], limits=STORED).whole_term()

    @cached_property
    def constant(self) -> Any:
        """A proved C, in the symbols of `depends_on`. None if the claim is not proved."""
        return None if self.constant_term is None else self._sympy(self.constant_term)

    @cached_property
    def bound(self) -> Any:
        """C times the order. None if the claim is not proved."""
        return None if self.constant_term is None else self._sympy(self.constant_term * self.claim.order)

    @cached_property
    def path(self) -> dict[str, Any] | None:
        """Each symbol's value where a refuted claim fails: a number, or a formula in a new symbol that grows."""
        return None if self.point is None else {name: self._sympy(value) for name, value in self.point}

    @property
    def hidden(self) -> tuple[str, ...]:
        """The symbols that move on the path, less those that the conditions only bound by a formula in the others."""
        return culprits(self.claim, self.where, self.point or ())

    def describe(self, style: Style, shown: Assertion | None = None) -> str:
        if shown is not None:
            return super().describe(style, shown)
        text = described(self.claim, self.where, style)
        if self.constant_term is not None:
            return text + style.sentence(("; the constant is {}", (self.constant_term,)))
        if not self.point or not self.hidden:
            return super().describe(style)
        variable = symbol(min(name for _, value in self.point for name in value.free))
        others = followers(self.claim, self.where, self.point)
        leading = equations(tuple(pair for pair in self.point if pair[0] not in others))
        words = "; the constant would have to hide " + " or ".join(["{}"] * len(self.hidden))
        words += ": the ratio is unbounded as {} grows, along {}"
        text += style.sentence((words, (*map(symbol, self.hidden), variable, leading)))
        return text + (
            style.sentence((", with {} moving in step", ([*map(symbol, sorted(others))],))) if others else ""
        )

    def explain(self) -> str:
        remark = self.outcome.account if self.outcome.steps else ""
        return f"{super().explain()}\n{remark}".rstrip()
