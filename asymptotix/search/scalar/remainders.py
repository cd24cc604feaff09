"""An explicit constant for an expansion's remainder: numbers propose it, and it is then proved as an inequality."""

from contextlib import suppress
from dataclasses import dataclass, replace

from flint import arb, fmpq

from asymptotix.errors import InputError, NoAnswer
from asymptotix.search.asymptotics.expansions import ExpansionSearch
from asymptotix.search.asymptotics.plans import BITS
from asymptotix.search.asymptotics.workspace import Workspace, rewrite_of
from asymptotix.search.scalar.enclosing import bounds_of, enclosed, value_by_enclosure
from asymptotix.search.scalar.probing import in_closed_form, scattered
from asymptotix.trusted.analysis.enclosure import enclose, precision
from asymptotix.trusted.arithmetic.balls import rounded_up
from asymptotix.trusted.kernel.rules import estimates, logic
from asymptotix.trusted.kernel.statements import Asymptotic, Estimate
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language import terms
from asymptotix.trusted.language.conditions import Approach, Conditions, Relation
from asymptotix.trusted.language.terms import INFINITY, Term, at, is_infinite, make, outer_binders

_SLACKS = (fmpq(11, 10), fmpq(2), fmpq(16))
_STEPS = [fmpq(j, 8) for j in range(8)] + [fmpq(j) for j in range(1, 12)] + [fmpq(2) ** j for j in range(4, 44, 3)]
_PARAMETER_POINTS = 12
_EARLY_CASES = 8
_WORTHWHILE_GAIN = 2


def from_start(approach: Approach, start: Term) -> Conditions:
    """The points from the start to the limit. At a two-sided limit the start is a distance."""
    x, point, side = approach.variable, approach.point, approach.side
    if side == 0:
        upper, lower = (start, -start) if point == terms.ZERO else (point + start, point - start)
        return Relation(x, ">=", lower), Relation(x, "<=", upper), Relation(x, "!=", point)
    return Relation(x, "<=" if side > 0 else ">=", start), *(() if is_infinite(point) else approach.near)


@dataclass
class _Side:
    """What is known on one side of the limit."""

    search: ExpansionSearch
    rewrites: tuple[Theorem, ...] = ()
    known: tuple[Theorem, ...] = ()
    unevaluated: tuple[Term, ...] = ()

    @property
    def estimates(self) -> list[Estimate]:
        return [theorem.statement for theorem in self.known if isinstance(theorem.statement, Estimate)]

    def prove(self, space: Workspace, claim: Estimate) -> Theorem:
        facts = tuple(dict.fromkeys(h for step in self.rewrites for h in step.hypotheses if h not in space.hypotheses))
        proof = space.assuming(*facts).apply(
            estimates.within_estimates, claim, self.rewrites, self.known, self.unevaluated
        )
        return space.apply(logic.using, claim.relation, facts, offered=[proof]) if facts else proof


def _side(space: Workspace, bound: Asymptotic, spare: int = 0) -> _Side:
    """The estimates go `spare` powers further than the expansion."""
    search = ExpansionSearch(space, bound.approach, bound.function, near=())
    if not search.has_binders:
        return _Side(search)
    search.to_order(bound.function, bound.order)
    findings, known = search.planner.gather([bound.function], search.extent), []
    wanted, further = search.extent
    for binder, (method, plan) in findings.plans.items():
        if plan.leaves and plan.estimate is None:
            raise NoAnswer(f"{binder} is expanded by {method.title}, whose theorem gives no constant")
        known += plan.estimate(wanted, further + spare) if plan.estimate else []
    side = _Side(search, tuple(findings.rewrites), tuple(known))
    constants = [c for e in side.estimates for c in outer_binders(e.main) if not c.has(bound.approach.variable)]
    closed = search.closed_constants(constants)
    return replace(side, unevaluated=tuple(dict.fromkeys(c for c in constants if c not in closed)))


def _worst_ratio(side: _Side, bound: Asymptotic, start: Term) -> arb:
    """The largest error over the order that is seen, with each estimate at each of its ends."""
    setting, x = side.search.setting, bound.approach.variable
    function = estimates.rewritten(bound.function, tuple(map(rewrite_of, side.rewrites)))

    def error(lowered: int | None) -> Term:
        """With the estimate in one place at its lower end, and the others at their upper ends."""
        values = {e.function: e.main + e.error * (-1 if j == lowered else 1) for j, e in enumerate(side.estimates)}
        difference = terms.replace(function, values) - bound.main
        if not outer_binders(difference):
            return difference
        scratch = Workspace(setting.space.hypotheses, setting.space.search)
        for constant in side.unevaluated:
            scratch.context.take_as_defined(constant)
        difference = scratch.context.simplify(difference)
        left = {c: bounds_of(enclosed(scratch, c, 0)).upper for c in outer_binders(difference)}
        return terms.replace(difference, left)

    errors = [error(lowered) for lowered in (None, *range(len(side.known)))]
    others = (bound.free | setting.space.taken) - x.free
    samples = [setting.sample, *scattered(setting.fixed.hypotheses, others, _PARAMETER_POINTS)] if others else [{}]
    worst, whole = arb(0), x in setting.space.context.integer_symbols
    with precision(BITS):
        for step in (step for step in _STEPS if step.q == 1 or not whole):
            place = bound.approach.onward(start, step)
            for sample in samples:
                values = {**sample, x.name: setting.value(make("ceiling", place) if whole else place, **sample)}
                ratios = [abs(setting.value(term, **values)) for term in errors]
                ratio = sum((abs(r - ratios[0]) / 2 for r in ratios[2:]), arb(max(r.mid() for r in ratios)))
                ratio /= abs(setting.value(bound.order, **values))
                if not step and not ratio.is_finite():
                    raise NoAnswer(
                        f"at the start, the order {bound.order} is 0 or a term is undefined; start nearer the limit"
                    )
                worst = (
                    worst.max(ratio.mid()) if ratio.is_finite() and ratio.rad() < 1e-3 * (1 + ratio.mid()) else worst
                )
    return worst


def _claim(space: Workspace, bound: Asymptotic, constant: arb) -> Estimate:
    size = bound.order if space.knows("r >= 0", r=bound.order) else make("Abs", bound.order)
    return Estimate(bound.function, bound.main, size * rounded_up(constant, 2))


def _ratio_at(space: Workspace, bound: Asymptotic, index: int) -> arb:
    """The error over the order at one integer, from enclosures of the infinite sums."""
    ratio = at(make("Abs", (bound.function - bound.main) / bound.order), bound.approach.variable, index)
    bare = Workspace((), space.search)
    ratio = in_closed_form(bare, Relation(ratio, ">=")).left
    if (ball := enclose(ratio, BITS)) is None:
        ball = value_by_enclosure(bare, ratio, level=1)
    if not isinstance(ball, fmpq | arb):
        raise NoAnswer(f"{ratio} could not be evaluated")
    return arb(ball).upper()


def _with_early_cases(space: Workspace, bound: Asymptotic, start: Term, worst: arb) -> Theorem | None:
    """An estimate of a sum is at its worst for the first few integers, which can be checked one by one instead. None
    unless that gains much."""
    n, first = bound.approach.variable, start.integer
    if n not in space.context.integer_symbols or first is None or bound.approach.point != INFINITY or bound.free:
        return None
    late = Relation(n, ">=", start + _EARLY_CASES)
    with suppress(NoAnswer):
        early = max(_ratio_at(space, bound, index) for index in range(first, first + _EARLY_CASES))
        if early * _WORTHWHILE_GAIN > worst:
            return None
        side = _side(space.assuming(late), bound, spare=1)
        better = max(early, _worst_ratio(side, bound, late.right).mid())
        if better * _WORTHWHILE_GAIN > worst:
            return None
        claim = _claim(space, bound, better * _SLACKS[0])
        space.search.renew(thorough=True)
        return space.apply(logic.cases, claim.relation, late, offered=[side.prove(space.assuming(late), claim)])
    return None


def _by_closed_form(space: Workspace, bound: Asymptotic, start: Term) -> Theorem | None:
    """That gives a sharp constant, and one for methods whose theorem has none."""
    space.search.renew()
    if outer_binders(in_closed_form(space, Relation(bound.function, "==")).left):
        return None
    side = _Side(ExpansionSearch(space, bound.approach, bound.function, near=()))
    claim = _claim(space, bound, _worst_ratio(side, bound, start) * _SLACKS[0])
    space.search.renew()
    return side.prove(space, claim)


def explicit_remainder(space: Workspace, bounds: list[Asymptotic], start: Term) -> Theorem:
    """A proof of `Abs(function - main) <= C*order`. `space` holds the range, and `bounds` each side of the limit."""
    first, *_ = bounds
    x, point = first.approach.variable, first.approach.point
    ends = [start] if len(bounds) == 1 else [point + start * bound.approach.side for bound in bounds]
    if not is_infinite(point) and not space.without(x).knows("d > 0", d=(ends[0] - point) * first.approach.side):
        raise InputError(f"the start {start} is not on the side from which {first.approach}")
    with suppress(NoAnswer):
        if len(bounds) == 1 and outer_binders(first.function) and (theorem := _by_closed_form(space, first, start)):
            return theorem
    space.search.renew(thorough=True)
    halves = [Relation(x, ">", point), Relation(x, "<=", point)]
    spaces = [space] if len(bounds) == 1 else [space.assuming(half) for half in halves]
    try:
        sides = [_side(half, bound) for half, bound in zip(spaces, bounds, strict=True)]
    except NoAnswer:
        if theorem := _with_early_cases(space, first, start, arb.pos_inf()):
            return theorem
        raise
    worst = max(_worst_ratio(*each).mid() for each in zip(sides, bounds, ends, strict=True))
    if sides[0].known and (theorem := _with_early_cases(space, first, start, worst)):
        return theorem
    for slack in _SLACKS:
        claim = _claim(space, first, worst * slack)
        space.search.renew(thorough=True)
        try:
            proofs = [side.prove(half, claim) for half, side in zip(spaces, sides, strict=True)]
            return (
                proofs[0] if len(proofs) == 1 else space.apply(logic.cases, claim.relation, halves[0], offered=proofs)
            )
        except NoAnswer as error:
            failure = error
    hint = "; it may depend on the other symbols, so bound them" if first.free else ""
    raise NoAnswer(f"no constant could be proved for the remainder ({failure}){hint}")
