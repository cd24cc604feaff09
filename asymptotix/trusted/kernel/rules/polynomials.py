"""Relations that Z3 settles. It sees polynomials only: every other atom is a variable, with true facts about it."""

from __future__ import annotations

from collections.abc import Iterator
from operator import eq, ge, gt, le, lt, ne
from typing import Any

from asymptotix.errors import InputError, NoAnswer, NotShown
from asymptotix.support.work import charge, ticks_left
from asymptotix.trusted.analysis.context import Context
from asymptotix.trusted.arithmetic.rational import Element
from asymptotix.trusted.kernel.systems import System
from asymptotix.trusted.kernel.theorems import Scope, rule
from asymptotix.trusted.language.conditions import COMPARISONS, Conditions, Relation

WORK_LIMIT = 400_000
# Another release of Z3 may need more work for the same question, and must still accept its certificate.
REPLAY_FACTOR = 100
_OLDEST_Z3 = (4, 15)  # 4.13 is known to answer `unsat` wrongly
_MAX_DEGREE = 64
_MAX_BITS = 1 << 17  # Z3 reads a number in quadratic time, which its work limit does not count
_STEPS_PER_TICK, _PARTS = 3, 6
_OPERATORS = {"==": eq, "!=": ne, "<": lt, "<=": le, ">": gt, ">=": ge}


class Query(System):
    """A system as a problem for Z3. Since it leaves things out, `unsat` is conclusive and `sat` is only a hint."""

    def __init__(self, context: Context, further: Conditions, *, integers: bool, patience: int = 1) -> None:
        import z3  # slow to load, and most proofs do without it

        if z3.get_version()[:2] < _OLDEST_Z3:
            raise InputError(
                f"Z3 {z3.get_version_string()} can give wrong answers; "
                f"install z3-solver {'.'.join(map(str, _OLDEST_Z3))} or later"
            )
        System.__init__(self, context, further)  # with super(), the checks here could not be mutated
        self.z3 = z3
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
        for premises, facts in (*self.clauses, *(([], [tangent]) for tangent in self.tangents)):
            holds = [self._comparison(*comparison) for comparison in facts]
            yield z3.Or(*(z3.Not(self._comparison(*c)) for c in premises), z3.And(*holds, self.session), self.session)
            yield from (self._polynomial(e.denominator) != 0 for e, _ in premises + facts if not e.is_polynomial)
        for index, variable in self.variables.items():
            if index in field.relations:
                order, value = field.relations[index]
                if order > _MAX_DEGREE * self.strides[index]:
                    raise NoAnswer("the degree is too high for Z3")
                yield z3.Product([variable] * (order // self.strides[index])) == self._polynomial(value)
            interval = self.interval(index)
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


class Solvable(NotShown):
    """Z3 has a solution of the query, at which the search may look."""

    def __init__(self, message: str, query: Query) -> None:
        super().__init__(message)
        self.query = query


@rule
def real_algebra(scope: Scope, goal: Relation, integers: bool) -> Relation:
    """A comparison holds if its opposite, the hypotheses, and facts about their atoms have no common real solution.

    With `integers`, the symbols that are integers are so for Z3 too.
    """
    if goal.op not in COMPARISONS:
        raise NoAnswer(f"{goal} is not a comparison")
    scope.require(*(Relation(side, "<=", side) for side in (goal.left, goal.right)), purpose="for the sides to be real")
    patience = REPLAY_FACTOR if scope.is_replay else 1
    query = Query(scope, (goal.opposite(),), integers=integers, patience=patience)
    if (answer := query.check()) != "unsat":
        message = f"Z3 does not settle {goal}"
        raise Solvable(message, query) if answer == "sat" else NotShown(message)
    scope.say(
        "The opposite, with any function value as a bounded unknown, is a polynomial system with no solution (Z3)."
    )
    return goal
