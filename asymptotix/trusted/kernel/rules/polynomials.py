"""Relations that Z3 settles. It sees polynomials only: every other atom is a variable, with true facts about it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import permutations
from math import gcd
from operator import eq, ge, gt, le, lt, ne
from typing import Any

from asymptotix.errors import InputError, NoAnswer, NotShown
from asymptotix.support.work import charge, ticks_left
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.analysis.language import conditions
from asymptotix.trusted.analysis.ranges import facts_about
from asymptotix.trusted.arithmetic.rational import Element
from asymptotix.trusted.kernel.theorems import Scope, rule
from asymptotix.trusted.language.conditions import COMPARISONS, Conditions, Relation

WORK_LIMIT = 400_000
# Another release of Z3 may need more work for the same question, and must still accept its certificate.
REPLAY_FACTOR = 100
_OLDEST_Z3 = (4, 15)  # 4.13 is known to answer `unsat` wrongly
_MAX_DEGREE = 64
_MAX_BITS = 1 << 17  # Z3 reads a number in quadratic time, which its work limit does not count
_MAX_PAIRED = 4
_STEPS_PER_TICK, _PARTS = 3, 6
_OPERATORS = {"==": eq, "!=": ne, "<": lt, "<=": le, ">": gt, ">=": ge}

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


class Query:
    """The hypotheses and some further relations between defined terms, as a problem for Z3.

    Anything that cannot be translated is left out, so `unsat` is conclusive and `sat` is only a hint.
    """

    def __init__(self, context: Context, further: Conditions, *, integers: bool, patience: int = 1) -> None:
        import z3  # slow to load, and most proofs do without it

        if z3.get_version()[:2] < _OLDEST_Z3:
            raise InputError(
                f"Z3 {z3.get_version_string()} can give wrong answers; "
                f"install z3-solver {'.'.join(map(str, _OLDEST_Z3))} or later"
            )
        self.z3, self.context, self.forms = z3, context, context.forms
        self.clauses: list[Implication] = []
        for relation in (*context.usable, *further):
            self._add((), (relation,))
        for index in self._strides():
            self._add_facts(index)
        self._add_exponential_facts()
        self._add_logarithm_facts()
        self.strides = self._strides()
        self.session = z3.Context()
        self.variables = {index: self._declare(index, integers) for index in self.strides}
        self._reals = {index: z3.ToReal(each) if each.is_int() else each for index, each in self.variables.items()}
        self._numbers: dict[str, Any] = {}
        nonlinear_real = not any(map(z3.is_int, self.variables.values()))
        self.solver = z3.SolverFor("QF_NRA", self.session) if nonlinear_real else z3.Solver(ctx=self.session)
        algebraic = all(self.forms.atoms[i].kind == "root" or not self.forms.atoms[i].term.args for i in self.strides)
        self.limit = patience * (WORK_LIMIT if algebraic else WORK_LIMIT // 8)
        charge(1200)
        self.solver.add(*self._constraints())

    def _add(self, premises: Conditions, facts: Conditions) -> None:
        if all(relation.op in COMPARISONS for relation in (*premises, *facts)):
            try:
                given, then = ([(self.forms.of(r.difference), r.op) for r in side] for side in (premises, facts))
            except NoAnswer:
                return
            if all(self.forms.is_real(element) for element, _ in given + then):
                self.clauses.append((given, then))

    def _strides(self) -> dict[int, int]:
        return strides_of(element for clause in self.clauses for side in clause for element, _ in side)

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
                self.clauses.append(([], [(exp_a - exp_b * (1 + a - b), ">=")]))

    def _add_logarithm_facts(self) -> None:
        """`log` lies below its tangents, at each other argument."""
        atoms = ((self.forms.field.generator(index), self.forms.atoms[index]) for index in self._strides())
        points = [(atom.inner, value) for value, atom in atoms if atom.kind == "log" and atom.inner is not None]
        for (a, log_a), (b, log_b) in permutations(points, 2) if len(points) <= _MAX_PAIRED else ():
            self.clauses.append(([], [((log_a - log_b) * b - (a - b), "<=")]))

    def _declare(self, index: int, integers: bool) -> Any:
        whole = integers and self.context.is_integer(self.forms.field.generator(index))
        return (self.z3.Int if whole else self.z3.Real)(f"g{index}", self.session)

    def _number(self, value: object) -> Any:
        if (text := str(value)) not in self._numbers:
            self._numbers[text] = self.z3.RealVal(text, self.session)
        return self._numbers[text]

    def _combined(self, operation: Any, reals: list[Any]) -> Any:
        """As `z3.Sum` or `z3.Product`, which spend most of their time on finding the sorts."""
        operands = (self.z3.Ast * len(reals))(*(each.ast for each in reals))
        return self.z3.ArithRef(operation(self.session.ref(), len(reals), operands), self.session)

    def _polynomial(self, element: Element) -> Any:
        summands = [self._number(0)]
        for coefficient, monomial in element.monomials():
            if coefficient.height_bits() > _MAX_BITS:
                raise NoAnswer("a coefficient is too long for Z3")
            charge(150)
            factors = [self._number(coefficient)]
            for index, count in monomial.items():
                if count > _MAX_DEGREE * self.strides[index]:
                    raise NoAnswer("the degree is too high for Z3")
                factors += [self._reals[index]] * (count // self.strides[index])
            summands.append(self._combined(self.z3.Z3_mk_mul, factors))
        return self._combined(self.z3.Z3_mk_add, summands)

    def _comparison(self, element: Element, op: str) -> Any:
        product = self._polynomial(element.numerator)
        if not element.is_polynomial and op not in ("==", "!="):
            product *= self._polynomial(element.denominator)
        return _OPERATORS[op](product, self._number(0))

    def _constraints(self) -> Iterator[Any]:
        z3, field = self.z3, self.forms.field
        for premises, facts in self.clauses:
            holds = [self._comparison(*comparison) for comparison in facts]
            yield z3.Or(*(z3.Not(self._comparison(*c)) for c in premises), z3.And(*holds, self.session), self.session)
            yield from (self._polynomial(e.denominator) != 0 for e, _ in premises + facts if not e.is_polynomial)
        for index, variable in self.variables.items():
            power = field.generator(index, self.strides[index])
            if index in field.relations:
                order, value = field.relations[index]
                if order > _MAX_DEGREE * self.strides[index]:
                    raise NoAnswer("the degree is too high for Z3")
                yield z3.Product([variable] * (order // self.strides[index])) == self._polynomial(value)
            interval = self.context.ranges.of(self.forms.term(power))
            for end, weak, strict in ((interval.low, ge, gt), (interval.high, le, lt)):
                if not end.infinite:
                    yield (strict if end.open else weak)(variable, self._number(end.value))
            if self.forms.atoms[index].kind in ("exp", "root"):
                yield variable > 0 if self.forms.atoms[index].kind == "exp" else variable >= 0

    def check(self) -> str:
        """One of `sat`, `unsat` and `unknown`. Under a limit of work, one question gets only a part of what is left."""
        self.solver.set("rlimit", int(min(self.limit, 1 + ticks_left() * _STEPS_PER_TICK / _PARTS)))
        answer = str(self.solver.check())
        charge(self.solver.statistics().get_key_value("rlimit count") // _STEPS_PER_TICK)
        return answer


@rule
def real_algebra(scope: Scope, goal: Relation, integers: bool) -> Relation:
    """A comparison holds if its opposite, the hypotheses, and facts about their atoms have no common real solution.

    With `integers`, the symbols that are integers are so for Z3 too.
    """
    if goal.op not in COMPARISONS:
        raise NoAnswer(f"{goal} is not a comparison")
    scope.require(*(Relation(side, "<=", side) for side in (goal.left, goal.right)), purpose="for the sides to be real")
    patience = REPLAY_FACTOR if scope.is_replay else 1
    if Query(scope, (goal.opposite(),), integers=integers, patience=patience).check() != "unsat":
        raise NotShown(f"Z3 does not settle {goal}")
    scope.say(
        "The opposite, with any function value as a bounded unknown, is a polynomial system with no solution (Z3)."
    )
    return goal
