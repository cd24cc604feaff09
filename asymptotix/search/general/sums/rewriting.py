"""Rewriting a term or a proposition one atom at a time, with a fact that ties the result to the start."""

from collections.abc import Callable, Hashable
from contextlib import suppress

from asymptotix.errors import NoAnswer
from asymptotix.search.general.facts import Fact, by, inferred
from asymptotix.search.general.parts import all_atoms, replaced
from asymptotix.search.general.reasoner import CONDITION, Reasoner
from asymptotix.trusted.kernel.rules import deduction, index_ranges
from asymptotix.trusted.kernel.spans import Span
from asymptotix.trusted.kernel.theorems import Rule
from asymptotix.trusted.language.like_terms import collected, multiples_in
from asymptotix.trusted.language.operators import sort_of
from asymptotix.trusted.language.propositions import applied, conjuncts, defined, fresh_like, implication, shape
from asymptotix.trusted.language.sorts import TRUTH, declared
from asymptotix.trusted.language.terms import Term, make

_MAX_STEPS = 60

# From an atom to a fact that it equals something nearer to the form that is sought.
Step = Callable[[Reasoner, Term], Fact | None]


def value_in(equation: Fact) -> Term:
    _, value = equation.claim.args
    return value


def _tidy_index(index: Term) -> Term:
    multiples = multiples_in(index)
    is_whole = multiples is not None and all(multiple.q == 1 for multiple in multiples.values())
    return collected(index) if is_whole else tidy(index)


def tidy(term: Term) -> Term:
    """With like terms collected in the indices, the exponents and the ends of ranges."""
    match term.head, term.args:
        case "Call" | "Le" | "Lt" | "Ge" | "Gt" | "Ne", parts:
            return term.with_args(map(_tidy_index, parts))
        case "Sum" | "Product", (body, index, *ends):
            return make(term.head, tidy(body), index, *map(_tidy_index, ends))
        case "pow", (base, exponent):
            return tidy(base) ** _tidy_index(exponent)
    return term.with_args(map(tidy, term.args))


def tidied(equation: Fact) -> Fact:
    """An equation with a tidy right side."""
    old, new = equation.claim.args
    if tidy(new) == new:
        return equation
    claim = make("Eq", old, tidy(new))
    return inferred(claim, equation, using=[by(index_ranges.like_terms, equation.claim, claim)])


def equation_by(reasoner: Reasoner, rule: Rule, *arguments: object) -> Fact:
    """From a rule whose equation holds if either side has a value."""
    fact = reasoner.apply(rule, *arguments)
    if fact.claim.head == "Implies":
        _, equation = fact.claim.args
        old, new = map(defined, equation.args)
        has_value = reasoner.recall(new) or reasoner.attempt(old, CONDITION) or reasoner.prove(new)
        fact = inferred(equation, fact, has_value)
    return reasoner.remember(tidied(fact))


def for_every(reasoner: Reasoner, x: Term, condition: Term, fact: Fact) -> Fact:
    """A fact that was shown for a new variable that meets a condition, for all its values."""
    new = [part for part in conjuncts(condition) if shape(part) not in reasoner.known]
    closed = inferred(implication(condition, fact.claim), fact, dropping=new)
    return Fact.of(by(deduction.generalisation, closed.theorem(), x))


def with_terms(reasoner: Reasoner, binder: Term, span: Span, equation: Fact) -> Fact:
    """That a binder keeps its value with the right side of an equation, shown inside its span, for its body."""
    there = reasoner.copy()
    there.remember(for_every(reasoner, span.variable, span.inside, equation))
    return reasoner.remember(equation_by(there, index_ranges.same_terms, binder, span.over(value_in(equation))))


class Rewriting:
    """`link` says that the start equals `current`; or, for a proposition, that it follows from `current`."""

    def __init__(self, reasoner: Reasoner, start: Term) -> None:
        self.reasoner, self.start, self.current = reasoner, start, start
        self._link: Fact | None = None
        self._is_proposition = sort_of(start) == TRUTH

    @property
    def has_moved(self) -> bool:
        return self._link is not None

    def _tie(self, current: Term) -> Term:
        return make("Implies", current, self.start) if self._is_proposition else make("Eq", self.start, current)

    @property
    def link(self) -> Fact:
        if self._link is not None:
            return self._link
        return Fact(self._tie(self.start)) if self._is_proposition else self.reasoner.prove(defined(self.start))

    def name(self, label: str) -> None:
        """For the account of the proof."""
        self._link = self.link.labelled(label)

    def put_in(self, equation: Fact) -> None:
        old, new = equation.claim.args
        (hole,) = fresh_like([declared(sort_of(old), "y")], self.start.free | self.current.free | new.free)
        holed = replaced(self.current, old, hole)
        if not self._is_proposition and self._link is None and holed == hole:
            self._link, self.current = equation, new
            return
        theorem = by(deduction.equals_for_equals, make("Lambda", self._tie(holed), hole), old, new)
        link, current = self.link, applied(make("Lambda", holed, hole), new)
        self._link, self.current = inferred(self._tie(current), link, equation, using=[theorem]), current

    def collect(self) -> None:
        if (current := tidy(self.current)) != self.current:
            link, claim = self.link, self._tie(current)
            self._link = inferred(claim, link, using=[by(index_ranges.like_terms, link.claim, claim)])
            self.current = current

    def exhaust(self, step: Step) -> None:
        """Take the step at each atom, innermost first, and at the atoms that it brings in."""
        settled: set[Hashable] = set()
        for _ in range(_MAX_STEPS):
            self.collect()
            for atom in reversed(all_atoms(self.current)):
                equation = None
                if shape(atom) not in settled:
                    with suppress(NoAnswer):
                        equation = step(self.reasoner, atom)
                if equation is not None and shape(value_in(equation)) != shape(atom):
                    self.put_in(equation)
                    break
                settled.add(shape(atom))
            else:
                return

    def concluded(self, proof: Fact) -> Fact:
        """The proposition at the start, from a proof of the current one."""
        return inferred(self.start, self.link, proof)


def in_terms(reasoner: Reasoner, binder: Term, rewrite: Callable[[Rewriting], None]) -> Fact | None:
    """That a sum, product or mean equals one whose body is rewritten."""
    span = span_in(reasoner, binder)
    body = Rewriting(reasoner.inside(span.variable, span.inside), span.body(binder))
    rewrite(body)
    return with_terms(reasoner, binder, span, body.link) if body.has_moved else None


def span_in(reasoner: Reasoner, binder: Term) -> Span:
    """With a variable that is new here."""
    (variable,) = fresh_like([binder.variable], reasoner.names | binder.free)
    return Span(binder.head, variable, binder.outer)
