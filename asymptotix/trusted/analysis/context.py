"""What follows from a list of hypotheses: definedness, normal forms and signs.

Defined first, true second. `value`, `holds` and `require` check that their terms are defined at every point that
the hypotheses allow. `follows` and `signs` are for terms already known to be defined.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, lru_cache
from typing import Protocol

from flint import fmpq

from asymptotix.errors import NoAnswer, NotShown
from asymptotix.trusted.analysis.derivative import smoothness
from asymptotix.trusted.analysis.integrality import Integrality
from asymptotix.trusted.analysis.language import arguments_of, definition_of, domain_of, record_of
from asymptotix.trusted.analysis.nonzero import is_nonzero
from asymptotix.trusted.analysis.normal_form import NormalForm
from asymptotix.trusted.analysis.ranges import Ranges, mentions_imaginary
from asymptotix.trusted.analysis.signs import Signs
from asymptotix.trusted.analysis.zero_test import is_zero
from asymptotix.trusted.arithmetic.balls import ball_signs
from asymptotix.trusted.arithmetic.intervals import Interval
from asymptotix.trusted.arithmetic.rational import Element, Scalar
from asymptotix.trusted.arithmetic.sparse import WIDE
from asymptotix.trusted.language.conditions import (
    COMPARISONS,
    NULL,
    Conditions,
    Relation,
    free_in,
    negate_signs,
    without,
)
from asymptotix.trusted.language.terms import BINDERS, INFINITY, Term, is_infinite, outer_binders, substitute

_FEW_SYMBOLS = 16
_SHORT = 24  # nodes of a condition; a longer one gains from what is known of its parts


class Oracle(Protocol):
    """The source of proved premises. Only the kernel's oracle may serve a rule."""

    def proves(self, hypotheses: Conditions, goal: Relation) -> bool: ...

    def rewrites(self, hypotheses: Conditions, binder: Term) -> Term | None:
        """A term such that, wherever it is defined, the binder is defined and equal to it."""


class Context:
    """With `generic`, facts may fail at isolated values of that symbol, in which all terms must be analytic."""

    def __init__(self, hypotheses: Conditions = (), oracle: Oracle | None = None, generic: Term | None = None) -> None:
        self.hypotheses, self.generic = hypotheses, generic
        self.oracle: Oracle | None = None
        self.symbols = free_in(hypotheses)
        self.bindings: dict[Term, Term] = {}
        self.integer_symbols: set[Term] = set()
        self.forms, self.ranges = NormalForm(self), Ranges(self)
        self.integrality, self._signs = Integrality(self), Signs(self)
        self._defined: set[Term] = set()
        self._rewrites: dict[Term, Term | None] = {}
        self._true: set[Relation] = set()
        self._not_plain: set[Relation] = set()
        self._has_premises = False
        self.usable: list[Relation] = []
        self._assume([h for h in hypotheses if not any(map(_is_opaque, (h.left, h.right)))])
        self.oracle = oracle

    def assuming(self, *conditions: Relation, generic: Term | None = None) -> Context:
        return Context(tuple(dict.fromkeys(self.hypotheses + conditions)), self.oracle, generic)

    def without(self, variable: Term) -> Context:
        """The context of the hypotheses that do not mention the variable."""
        return Context(without(self.hypotheses, variable), self.oracle)

    def _assume(self, hypotheses: list[Relation]) -> None:
        implied = [c for h in hypotheses for side in (h.left, h.right) for c in _needed_for(side)]
        hypotheses = sorted(implied + hypotheses, key=lambda h: h.left.size + h.right.size)
        for hypothesis in hypotheses:
            if not _open_ended_calls(hypothesis):
                self._bind(hypothesis)
        hard: list[Relation] = []
        for hypothesis in hypotheses:
            (self.usable if self._bound_symbol(hypothesis) else hard).append(hypothesis)
        for hypothesis in hard:
            with suppress(NoAnswer):
                for call in _open_ended_calls(hypothesis):
                    self._require_in_domain(call)
                self._learn(hypothesis)
                self.usable.append(hypothesis)
        for polynomial, signs in self._signs.known if len(hard) > 1 else ():
            self._signs.bound_atoms(polynomial, signs)
        self._signs.learn_chains()
        self.forms.forget()
        self._not_plain.clear()

    def _bind(self, hypothesis: Relation) -> None:
        name, value = hypothesis.left, hypothesis.right
        if name.head != "symbol":
            return
        if hypothesis.op == "in":
            self.integer_symbols.add(name)
        elif hypothesis.op == "==" and not any(value.has(other) for other in (name, *self.bindings)):
            self.bindings.setdefault(name, value)

    def _bound_symbol(self, hypothesis: Relation) -> bool:
        """Take in a bound of a symbol by a rational, and say whether that was all of the hypothesis."""
        if hypothesis.op in ("not in", "!=") or self.bindings:
            return False
        if hypothesis.op == "in":
            return hypothesis.left.head == "symbol"
        name, bound, signs = hypothesis.left, hypothesis.right, COMPARISONS[hypothesis.op]
        if name.value is not None:
            name, bound, signs = bound, name, negate_signs(signs)
        if name.head != "symbol" or bound.value is None:
            return False
        self.ranges.restrict(name, Interval.around(bound.value) + Interval.with_signs(signs))
        return True

    def _learn(self, fact: Relation) -> None:
        self._true.add(fact)
        element = self.forms.of(fact.difference)
        if fact.op not in COMPARISONS:
            self.integrality.learn(element, fact.op)
        elif self.forms.is_real(element) and element.rational is None:
            self._signs.learn(element, COMPARISONS[fact.op])
        self._not_plain.clear()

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

    def is_real_binder(self, binder: Term) -> bool:
        if binder.head == "Sum" and binder.args[0].head == "re":
            return True
        return not mentions_imaginary(binder)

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
            raise NotShown(f"cannot show {missing}, which is needed {purpose}")

    def _by_cases(self, alternatives: list[Conditions]) -> bool:
        """Whether, wherever a first alternative that is one inequality fails, another plainly holds."""
        if len(alternatives) < 2 or len(alternatives[0]) != 1 or (first := alternatives[0][0]).op[0] not in "<>":
            return False
        if self.oracle is None or self.generic is not None:  # with no oracle, the hypotheses may still be being read
            return False
        if not (first.free and self.is_real(first.left) and self.is_real(first.right)):
            return False
        otherwise = self.assuming(first.opposite())
        return any(all(map(otherwise.follows, option)) for option in alternatives[1:])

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
                raise NotShown(f"cannot show {condition}" + f", which is needed {purpose}" * bool(purpose))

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

    def follows(self, condition: Relation) -> bool:
        """Whether a relation between defined terms is true, as far as that is plain to see."""
        if condition not in self._true and condition not in self._not_plain:
            (self._true if self._narrowed(condition)._decide(condition) else self._not_plain).add(condition)
        return condition in self._true

    def _narrowed(self, condition: Relation) -> Context:
        """Where atoms are many, each operation is slow. A short condition on a few symbols, which no hypothesis ties
        to the others, is then decided from the hypotheses on those few."""
        if len(self.forms.atoms) <= WIDE or self._has_premises or self.generic is not None:
            return self
        if not condition.free or condition.difference.size > _SHORT or outer_binders(condition.difference):
            return self
        names, places = set(condition.free), set[int]()
        while len(names) <= _FEW_SYMBOLS and len(places) <= WIDE:
            further = {place for name in names for place in self._mentions.get(name, ())} - places
            if not further:
                return _Narrow(tuple(self.hypotheses[place] for place in sorted(places)))
            places |= further
            names |= free_in(self.hypotheses[place] for place in further)
        return self

    @cached_property
    def _mentions(self) -> dict[str, list[int]]:
        """For each symbol, the places of the hypotheses on it."""
        places: dict[str, list[int]] = {}
        for place, hypothesis in enumerate(self.hypotheses):
            for name in hypothesis.free:
                places.setdefault(name, []).append(place)
        return places

    def _decide(self, condition: Relation) -> bool:
        op, difference = condition.op, condition.difference
        if op == "in":
            return self.is_integer(self.forms.of(difference))
        if op == "not in":
            return self.integrality.is_not_integer(self.forms.of(difference))
        if op == "==":
            return condition.left == condition.right or self.is_zero(self.forms.of(difference))
        if self._signs.of_term(difference, COMPARISONS[op]) & ~COMPARISONS[op] == 0:
            return op == "!=" or (self.is_real(condition.left) and self.is_real(condition.right))
        return op == "!=" and self.is_nonzero(self.forms.of(difference))

    def signs(self, element: Scalar) -> int:
        """The signs that an element may have. All of them, if it may not be real."""
        return self._signs.of(element) if isinstance(element, Element) else ball_signs(fmpq(element))

    def is_real(self, term: Term) -> bool:
        return self.ranges.is_real(term) or self.forms.is_real(self.forms.of(term))

    def is_zero(self, element: Element) -> bool:
        if element.is_zero or element.rational is not None:
            return element.is_zero
        atoms = (self.forms.atoms[index] for index in element.generators)
        unrelated = all(not atom.term.args or (atom.kind == "exp" and atom.real) for atom in atoms)
        return not (unrelated and all(h.op in ("<", ">", "!=") for h in self.hypotheses)) and is_zero(self, element)

    def is_nonzero(self, element: Element) -> bool:
        return is_nonzero(self, element)

    def is_integer(self, element: Element) -> bool:
        return self.integrality.is_integer(element)

    def moves(self, element: Element) -> bool:
        """Whether the element is affine in the generic symbol, with a slope that is not 0."""
        line = self.forms.linear(element, self.generic) if self.generic is not None else None
        return line is not None and not self.signs(line[0]) & NULL

    def require_fresh(self, variable: Term, terms: Iterable[Term] = ()) -> None:
        """The symbol may serve as a bound variable: neither the hypotheses nor the terms mention it."""
        if variable.head != "symbol" or variable.name in self.symbols or any(term.has(variable) for term in terms):
            raise NoAnswer(f"{variable} is not a fresh variable")


class _Narrow(Context):
    def _narrowed(self, condition: Relation) -> Context:
        return self


@lru_cache(maxsize=8192)
def _is_opaque(term: Term) -> bool:
    return bool(outer_binders(term)) or any(part == INFINITY or part.head == "O" for part in term.walk())


@lru_cache(maxsize=8192)
def _open_ended_calls(relation: Relation) -> tuple[Term, ...]:
    """The calls that may have a value outside their record's domain, where its identities and facts need not hold."""
    calls = (part for part in relation.difference.walk() if part.args and part.head not in ("add", "mul"))
    return tuple(
        c for c in calls if not record_of(c).undefined and (record_of(c).definition or record_of(c).domain != ("",))
    )


@lru_cache(maxsize=8192)
def _needed_for(term: Term) -> Conditions:
    """Conditions that hold wherever a term is defined, and so wherever a hypothesis with that side holds."""
    return tuple(c for call in term.walk() if _has_exact_domain(call) for c in domain_of(call)[0] if c.free)


def _has_exact_domain(call: Term) -> bool:
    """Whether the record's domain is necessary as well as sufficient."""
    return (call.head == "pow" and call.args[1].value is not None) or call.head in ("log", "asin")
