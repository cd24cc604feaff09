"""What holds under a list of hypotheses: what is defined, what is plain to see, and what premises show.

Defined first, true second. `value`, `holds` and `require` check that their terms are defined at every point that
the hypotheses allow. `follows` and `signs` are for terms already known to be defined.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Protocol

from asymptotix.errors import NoAnswer, NotShown
from asymptotix.trusted.analysis.derivative import smoothness
from asymptotix.trusted.analysis.facts import Facts
from asymptotix.trusted.analysis.hypotheses import Mentions, open_ended_calls, readable
from asymptotix.trusted.analysis.language import arguments_of, definition_of, domain_of, record_of
from asymptotix.trusted.analysis.ranges import mentions_imaginary
from asymptotix.trusted.arithmetic.rational import Element
from asymptotix.trusted.arithmetic.sparse import WIDE
from asymptotix.trusted.language.conditions import (
    Conditions,
    Relation,
    free_in,
    without,
)
from asymptotix.trusted.language.terms import BINDERS, INFINITY, Term, is_infinite, outer_binders, substitute


class Oracle(Protocol):
    """The source of proved premises. Only the kernel's oracle may serve a rule."""

    def proves(self, hypotheses: Conditions, goal: Relation) -> bool: ...

    def rewrites(self, hypotheses: Conditions, binder: Term) -> Term | None:
        """A term such that, wherever it is defined, the binder is defined and equal to it."""


def not_shown(condition: str, purpose: str) -> NotShown:
    return NotShown(f"cannot show {condition}, which is needed {purpose}" if purpose else f"cannot show {condition}")


class Context(Facts):
    """With `generic`, facts may fail at isolated values of that symbol, in which all terms must be analytic."""

    def __init__(self, hypotheses: Conditions = (), oracle: Oracle | None = None, generic: Term | None = None) -> None:
        super().__init__(hypotheses, generic)
        self.oracle: Oracle | None = None  # no premise is asked for while the hypotheses are read
        self.symbols = free_in(hypotheses)
        self._defined: set[Term] = set()
        self._rewrites: dict[Term, Term | None] = {}
        self._has_premises = False
        self.usable: list[Relation] = []
        self._assume(readable(hypotheses))
        self.oracle = oracle

    def assuming(self, *conditions: Relation, generic: Term | None = None) -> Context:
        return Context(tuple(dict.fromkeys(self.hypotheses + conditions)), self.oracle, generic)

    def without(self, variable: Term) -> Context:
        """The context of the hypotheses that do not mention the variable."""
        return Context(without(self.hypotheses, variable), self.oracle)

    def _assume(self, hypotheses: list[Relation]) -> None:
        for hypothesis in hypotheses:
            if not open_ended_calls(hypothesis):
                self._bind(hypothesis)
        hard: list[Relation] = []
        for hypothesis in hypotheses:
            if self._bound_symbol(hypothesis):
                self.usable.append(hypothesis)
            else:
                hard.append(hypothesis)
        for hypothesis in hard:
            with suppress(NoAnswer):
                for call in open_ended_calls(hypothesis):
                    self._require_in_domain(call)
                self._learn(hypothesis)
                self.usable.append(hypothesis)
        self._combine(several=len(hard) > 1)

    def value(self, term: Term) -> Element:
        self.require_defined(term)
        return self.forms.of(term)

    def simplify(self, term: Term) -> Term:
        return self.forms.term(self.value(term))

    def take_as_defined(self, term: Term) -> None:
        """Accept a term that a premise shows to be defined. Its binders stay as they are."""
        if term.head in BINDERS:
            self._rewrites.setdefault(term, None)
        elif term == INFINITY:
            raise NoAnswer("oo is not a number")
        else:
            for arg in term.args:
                self.take_as_defined(arg)
        self._defined.add(term)

    def rewritten(self, binder: Term) -> Term | None:
        if binder not in self._rewrites:
            found = self.oracle.rewrites(self.hypotheses, binder) if self.oracle else None
            if found is None:
                raise NoAnswer(f"no rule evaluates {binder}")
            self._rewrites[binder] = found
        return self._rewrites[binder]

    def require_defined(self, term: Term) -> None:
        if term in self._defined or term.value is not None or term.head == "symbol":
            return
        if term == INFINITY:
            raise NoAnswer("oo is not a number")
        if term.head in BINDERS:
            if replacement := self.rewritten(term):
                self.require_defined(replacement)
        else:
            for arg in term.args:
                self.require_defined(arg)
            if term.head not in ("add", "mul", "constant"):
                self._require_in_domain(term)
        self._defined.add(term)

    def _require_in_domain(self, call: Term) -> None:
        function, definition = record_of(call), definition_of(call)
        if definition is None and call.head not in ("pow", "re"):
            for name, arg in arguments_of(call).items():
                if name != function.meromorphic_in and not self.is_real(arg):
                    raise NoAnswer(f"{call} needs a real argument")
        self.require_one_of(domain_of(call), f"for {call} to be defined")
        if definition is not None:
            self.require_defined(definition)

    def require_smooth(self, term: Term, variable: Term, point: Term) -> None:
        """The term is defined where the variable has the value `point`, and analytic in the variable there."""
        values = {variable.name: point}
        self.require_defined(substitute(term, values))
        for alternatives in smoothness(term, variable):
            there = [tuple(condition.substitute(values) for condition in option) for option in alternatives]
            self.require_one_of(there, f"for {term} to be differentiable")

    def require_one_of(self, alternatives: list[Conditions], purpose: str) -> None:
        """One of the alternatives holds. Their terms must be known to be defined."""
        if any(all(map(self.follows, option)) for option in alternatives):
            return
        if not any(all(map(self._established, option)) for option in alternatives) and not self._by_cases(alternatives):
            missing = next((str(c) for option in alternatives for c in option if not self.follows(c)), "it")
            raise not_shown(missing, purpose)

    def _by_cases(self, alternatives: list[Conditions]) -> bool:
        """Whether, wherever a first alternative that is one inequality fails, another plainly holds."""
        match alternatives:
            case [[first], *others] if others and first.op in ("<", "<=", ">", ">="):
                return self._holds_otherwise(first, others)
        return False

    def _holds_otherwise(self, first: Relation, others: list[Conditions]) -> bool:
        if self.oracle is None or self.generic is not None:  # with no oracle, the hypotheses may still be being read
            return False
        if not (first.free and self.is_real(first.left) and self.is_real(first.right)):
            return False
        otherwise = self.assuming(first.opposite())
        return any(all(map(otherwise.follows, option)) for option in others)

    def require(self, *conditions: Relation, purpose: str = "") -> None:
        for condition in conditions:
            try:
                self.require_defined(condition.left)
                self.require_defined(condition.right)
            except NoAnswer:
                if self._is_premise_on_binders(condition):
                    continue
                raise
            if not self._established(condition):
                raise not_shown(str(condition), purpose)

    def _is_premise_on_binders(self, condition: Relation) -> bool:
        """A proved relation has defined sides, even if they hold an integral or sum that has no closed form."""
        finite = not (is_infinite(condition.left) or is_infinite(condition.right))
        if self.oracle is None or not finite or not outer_binders(condition.difference):
            return False
        return self.oracle.proves(self.hypotheses, condition)

    def holds(self, *conditions: Relation) -> bool:
        try:
            self.require(*conditions)
        except NoAnswer:
            return False
        return True

    @contextmanager
    def _unaided(self) -> Iterator[None]:
        oracle, self.oracle = self.oracle, None
        try:
            yield
        finally:
            self.oracle = oracle

    def holds_evidently(self, condition: Relation) -> bool:
        """Like `holds`, but with no premise asked for."""
        with self._unaided():
            return self.holds(condition)

    def is_evidently_smooth(self, term: Term, variable: Term, point: Term) -> bool:
        with self._unaided(), suppress(NoAnswer):
            self.require_smooth(term, variable, point)
            return not point.has(variable) and self.is_real(point) and not mentions_imaginary(term)
        return False

    def _established(self, condition: Relation) -> bool:
        if self.follows(condition):
            return True
        if self.oracle is None or self.follows(condition.opposite()):
            return False
        if not self.oracle.proves(self.hypotheses, condition):
            return False
        self._has_premises = True
        self._learn(condition)
        return True

    def _narrowed(self, condition: Relation) -> Context:
        """Where atoms are many, each operation is slow. A short condition on a few symbols, which no hypothesis ties
        to the others, is then decided from the hypotheses on those few."""
        if len(self.forms.atoms) <= WIDE or self._has_premises or self.generic is not None:
            return self
        bearing = self._mentions.few_bearing_on(condition)
        return self if bearing is None else _Narrow(bearing)

    @cached_property
    def _mentions(self) -> Mentions:
        return Mentions(self.hypotheses)

    def require_fresh(self, variable: Term, terms: Iterable[Term] = ()) -> None:
        """The symbol may serve as a bound variable: neither the hypotheses nor the terms mention it."""
        if variable.head != "symbol" or variable.name in self.symbols or any(term.has(variable) for term in terms):
            raise NoAnswer(f"{variable} is not a fresh variable")


class _Narrow(Context):
    def _narrowed(self, condition: Relation) -> Context:
        return self
