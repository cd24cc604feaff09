"""From a claim about an order of growth to its proof, its refutation, or an account of why there is neither."""

from contextlib import suppress
from dataclasses import replace
from itertools import product

from asymptotix.display.culprits import culprits
from asymptotix.errors import InputError, NoAnswer
from asymptotix.search.asymptotics.workspace import Workspace
from asymptotix.search.budget import OutOfBudget, is_limited, share_of_work
from asymptotix.search.orders.bounding import Bounder
from asymptotix.search.orders.facts import Bound, chained, direct, proved, scaled
from asymptotix.search.orders.guesses import guessed_constants
from asymptotix.search.orders.known import comparisons, has_negative_part
from asymptotix.search.orders.monomials import Reader
from asymptotix.search.orders.paths import PathSearch
from asymptotix.search.orders.sums import bounds_needed, is_plain
from asymptotix.trusted.arithmetic.balls import rounded_up
from asymptotix.trusted.kernel.rules import logic, uniform_orders
from asymptotix.trusted.kernel.statements import Asymptotic, BigO, Fails
from asymptotix.trusted.kernel.theorems import Theorem
from asymptotix.trusted.language.conditions import Relation
from asymptotix.trusted.language.terms import (
    INFINITY,
    ONE,
    Term,
    make,
    number,
    outer_binders,
    symbol,
)
from asymptotix.trusted.language.terms import replace as replaced

_MAX_GUESSED_SYMBOLS = 3
_START = 16


def settle_order(space: Workspace, claim: BigO) -> tuple[Theorem | str, str]:
    """A theorem or else a status, and a remark."""
    if INFINITY in (*claim.function.factors, *claim.order.factors):
        raise InputError("the formula and its order must be finite; oo is not a number")
    paths = PathSearch(space, claim)
    if paths.soon_grows() and (found := paths.along_a_path()):
        return found, ""
    try:
        with share_of_work(0.6):
            return _concluded(space, claim, *explicit_bound(space, claim, paths)), ""
    except (NoAnswer, OutOfBudget) as error:
        obstacle = str(error)
    if found := paths.at_a_point() or paths.along_a_path():
        return found, "" if is_limited() else _remedy(space, claim, found)
    is_estimated = paths.relaxed is not None  # which cancellation would mislead
    if paths.suspect and not is_estimated:
        place = ", ".join(f"{name} = {value}" for name, value in sorted(paths.suspect.items()))
        return "undecided", f"The ratio seems unbounded along {place} as {paths.t} grows, but no rule certifies that."
    is_small = len(paths.symbols) <= (1 if outer_binders(claim.function) else _MAX_GUESSED_SYMBOLS)
    for constant in guessed_constants(space, make("Abs", claim.function), claim.order) if is_small else ():
        with suppress(NoAnswer):
            return _concluded(space, claim, constant, proved(space, claim.inequality(constant))), ""
    if not paths.passed or outer_binders(paths.ratio) or is_estimated:
        # Balls see a sum only on the paths that keep it short.
        return "undecided", f"No proof was found: {obstacle}. The ratio could not be evaluated at extreme values."
    trial = f"The ratio stays bounded, in ball arithmetic, on {paths.passed} allowed paths to extreme values."
    return "tested", f"No proof was found: {obstacle}. {trial}"


def _concluded(space: Workspace, claim: BigO, constant: Term, inequality: Theorem) -> Theorem:
    space.search.renew()
    return space.apply(uniform_orders.explicit_constant, claim, constant, offered=[inequality])


def _planned(space: Workspace, claim: BigO, paths: PathSearch) -> tuple[Reader, Bound]:
    space.search.renew(thorough=True)
    reader = Reader(space, frozenset(name.name for name in claim.depends_on))
    if not reader.has_sign(claim.order, ">="):
        raise NoAnswer(f"cannot show that the order {claim.order} is defined and nonnegative")
    bounder = Bounder(reader, paths)
    size, relaxed = make("Abs", claim.function), paths.relaxed
    found = bounder.compare(relaxed or size, claim.order)
    if found and relaxed:
        found = Bound(
            found.constant, chained(direct(size, claim.function), direct(claim.function, relaxed), found.fact)
        )
    if found is None and bounder.allowance <= 0:
        raise NoAnswer("the search reached its limit of work")
    if found is None:
        raise NoAnswer(f"no bound on {bounder.stuck or claim.function} was found that stays within the order")
    return reader, _uniform(reader, claim, found)


def explicit_bound(space: Workspace, claim: BigO, paths: PathSearch | None = None) -> tuple[Term, Theorem]:
    """A constant, and the claim's inequality with it."""
    paths = paths or PathSearch(space, claim)
    with suppress(NoAnswer):
        if bound := _by_bounds_on_sums(space, claim, paths):
            return bound
    return _by_parts(space, claim, paths)


def from_uniform_bound(space: Workspace, bound: Asymptotic) -> Theorem | None:
    """An order at infinity for sums that have no expansion, from one that holds from a start on."""
    x, excess = bound.approach.variable, bound.function - bound.main
    if bound.approach.point != INFINITY or not outer_binders(excess + bound.order) or has_negative_part(excess):
        return None
    fixed = tuple(map(symbol, sorted((bound.free | space.taken) - x.free)))
    with suppress(NoAnswer):
        late = space.assuming(Relation(x, ">=", number(_START)))
        constant, theorem = explicit_bound(late, BigO(excess, make("Abs", bound.order), fixed))
        return space.apply(uniform_orders.from_a_start, bound, _START, constant, offered=[theorem])
    return None


def _by_bounds_on_sums(space: Workspace, claim: BigO, paths: PathSearch) -> tuple[Term, Theorem] | None:
    """Each sum is an unknown between bounds of its own order."""
    both = make("Tuple", claim.function, claim.order)
    totals = outer_binders(both)
    if not totals or any(total.head != "Sum" or outer_binders(total.body) for total in totals):
        return None
    if has_negative_part(claim.function) or (paths.relaxed and not outer_binders(claim.order) and is_plain(*totals)):
        return None
    names: dict[Term, Term] = {}
    for total in totals:
        names[total] = space.fresh("SUVW", both, *names.values())
    inner = replace(claim, function=replaced(claim.function, names), order=replaced(claim.order, names))
    for known in product(*(options for total in totals for options in bounds_needed(space, claim, total))):
        bounds = tuple(theorem.statement for theorem in known if isinstance(theorem.statement, Relation))
        there = space.assuming(*(Relation(names[bound.left], bound.op, bound.right) for bound in bounds))
        with suppress(NoAnswer):
            constant, theorem = _by_parts(there, inner, PathSearch(there, inner))
            goal, pairs = claim.inequality(constant), tuple(names.items())
            return constant, space.apply(logic.named_parts, goal, pairs, bounds, offered=[*known, theorem])
    return None


def _by_parts(space: Workspace, claim: BigO, paths: PathSearch) -> tuple[Term, Theorem]:
    reader, (constant, fact) = _planned(space, claim, paths)
    try:
        theorem = fact.proof(space)
    except NoAnswer:  # normal forms split a power or a logarithm only over factors whose signs are evident
        signs = tuple(sign for sign in reader.signs if sign not in space.hypotheses)
        if not signs:
            raise
        inner = fact.proof(space.assuming(*signs))
        space.search.renew(thorough=True)
        theorem = space.apply(logic.using, fact.relation, signs, offered=[inner])
    return constant, theorem


def _uniform(reader: Reader, claim: BigO, found: Bound) -> Bound:
    """The bound, with a constant that is free of the symbols that symbolic exponents have brought in."""
    constant, fact = found
    if constant.free <= reader.fixed:
        return found
    larger = reader.rounded(_majorant(reader, constant))
    step = scaled(direct(constant, larger), claim.order, constant * claim.order, larger * claim.order)
    return Bound(larger, chained(fact, step))


def _majorant(reader: Reader, term: Term) -> Term:
    if term.free <= reader.fixed:
        return term
    if not term.free & reader.fixed and (top := reader.context.ranges.of(term).upper) is not None:
        return number(rounded_up(top, 4))
    if term.head in ("add", "mul"):
        return term.with_args(_majorant(reader, part) for part in term.args)
    base, exponent = term, ONE
    while base.head == "pow" and not base.free <= reader.fixed:
        base, exponent = base.base, exponent * base.exponent
    span = reader.context.ranges.of(exponent)
    if base.free <= reader.fixed and span.lower is not None and span.upper is not None:
        return make("Max", base ** number(span.lower), base ** number(span.upper))
    if term != base and exponent.value is not None and exponent.value > 0:
        return _majorant(reader, base) ** exponent
    raise NoAnswer(f"the only constant found has the factor {term}, which depends on more than it may")


def _remedy(space: Workspace, claim: BigO, refutation: Theorem) -> str:
    """The symbols of the path that the constant need only depend on, for the search to find a bound."""
    assert isinstance(refutation.statement, Fails)
    varying, enough = claim.order.free - {name.name for name in claim.depends_on}, []
    unknown = {low.name for low, high in comparisons(space.hypotheses) if high.args} - claim.order.free
    for name in sorted(set(culprits(claim, space.hypotheses, refutation.statement.point)) - unknown):
        weaker = replace(claim, depends_on=(*claim.depends_on, symbol(name)))
        with suppress(NoAnswer):
            if varying - {name}:
                _planned(space, weaker, PathSearch(space, weaker))
                enough.append(name)
    # To depend on the larger of two symbols is to bound both, which says little.
    larger = {high.name for low, high in comparisons(space.hypotheses) if low.name in enough}
    names = " or ".join([name for name in enough if name not in larger] or enough)
    return f"Bounds on the parts suggest that the claim holds if the constant may depend on {names}." if names else ""
