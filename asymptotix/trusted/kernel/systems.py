"""Relations as a system of polynomials. Every other atom is a variable, with true facts about it."""

from collections.abc import Iterable, Iterator
from itertools import permutations
from math import gcd

from asymptotix.errors import NoAnswer
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.language import conditions
from asymptotix.trusted.analysis.ranges import facts_about
from asymptotix.trusted.arithmetic.intervals import Interval
from asymptotix.trusted.arithmetic.rational import Element
from asymptotix.trusted.language.conditions import COMPARISONS, Conditions

_MAX_PAIRED = 4

Comparison = tuple[Element, str]
Implication = tuple[list[Comparison], list[Comparison]]


def strides_of(elements: Iterable[Element]) -> dict[int, int]:
    """For each generator in use, the greatest power of it in which all the polynomials are polynomials."""
    strides: dict[int, int] = {}
    pending = list(elements)
    while pending:
        element = pending.pop()
        for part in (element.numerator, element.denominator):
            for index, count in (pair for _, monomial in part.monomials() for pair in monomial.items()):
                if index not in strides and index in element.field.relations:
                    _, value = element.field.relations[index]
                    pending.append(value)
                strides[index] = gcd(strides.get(index, element.field.grains[index]), count)
    return dict(sorted(strides.items()))


class System:
    """The hypotheses and some further relations between defined terms. What is no real comparison is left out."""

    def __init__(self, context: Context, further: Conditions) -> None:
        self.context, self.forms = context, context.forms
        self.clauses: list[Implication] = []
        self.tangents: list[Comparison] = []
        for relation in (*context.usable, *further):
            self._add((), (relation,))
        for index in self._strides():
            self._add_facts(index)
        self._add_exponential_facts()
        self._add_logarithm_facts()
        self.strides = self._strides()

    def _add(self, premises: Conditions, facts: Conditions) -> None:
        if all(relation.op in COMPARISONS for relation in (*premises, *facts)):
            try:
                given, then = ([(self.forms.of(r.difference), r.op) for r in side] for side in (premises, facts))
            except NoAnswer:
                return
            if all(self.forms.is_real(element) for element, _ in given + then):
                self.clauses.append((given, then))

    def _strides(self) -> dict[int, int]:
        sides = (side for clause in self.clauses for side in clause)
        return strides_of(element for side in (*sides, self.tangents) for element, _ in side)

    def _add_facts(self, index: int) -> None:
        atom = self.forms.atoms[index]
        if atom.kind in ("plain", "log"):
            for premises, facts in facts_about(atom.term):
                self._add(premises, facts)
        if atom.term.head == "sin" and atom.kind == "plain":
            self._add((), conditions("sin(x)**2 + cos(x)**2 == 1", x=atom.term.argument))

    def _add_exponential_facts(self) -> None:
        """`exp` lies above its tangents, at 0 and at each other exponent."""
        field, points = self.forms.field, [(self.forms.field.zero, self.forms.field.one)]
        for index, stride in self._strides().items():
            atom = self.forms.atoms[index]
            if atom.kind == "exp" and atom.inner is not None:
                points.append((atom.inner * stride / field.grains[index], field.generator(index, stride)))
        for (a, exp_a), (b, exp_b) in permutations(points, 2):
            if len(points) <= _MAX_PAIRED or a.is_zero or b.is_zero:
                self.tangents.append((exp_a - exp_b * (1 + a - b), ">="))

    def _add_logarithm_facts(self) -> None:
        """`log` lies below its tangents, at each other argument."""
        atoms = ((self.forms.field.generator(index), self.forms.atoms[index]) for index in self._strides())
        points = [(atom.inner, value) for value, atom in atoms if atom.kind == "log" and atom.inner is not None]
        for (a, log_a), (b, log_b) in permutations(points, 2) if len(points) <= _MAX_PAIRED else ():
            self.tangents.append(((log_a - log_b) * b - (a - b), "<="))

    def stated(self) -> Iterator[Comparison]:
        """What the clauses say under no condition."""
        return (fact for premises, facts in self.clauses if not premises for fact in facts)

    def variable(self, index: int) -> Element:
        return self.forms.field.generator(index, self.strides[index])

    def interval(self, index: int) -> Interval:
        """In which a variable lies."""
        return self.context.ranges.of(self.forms.term(self.variable(index)))

    def bounds(self) -> Iterator[Comparison]:
        """Of the variables, by numbers."""
        for index in self.strides:
            variable, interval, kind = self.variable(index), self.interval(index), self.forms.atoms[index].kind
            for end, op in ((interval.low, ">"), (interval.high, "<")):
                if not end.infinite:
                    yield variable - end.value, op if end.open else op + "="
            if kind in ("exp", "root"):
                yield variable, ">" if kind == "exp" else ">="
